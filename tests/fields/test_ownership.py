import json

import pytest

OWN = "<p>Call (714) 555-0142</p>"
MAIN = "+17145550142"


@pytest.mark.parametrize(
    "html",
    [
        "<p>Site by Pixel Forge (212) 555-0199</p>",
        "<p>Web design: Pixel Forge, (212) 555-0199</p>",
        "<p>Desenvolvido por <a href='https://wa.me/12125550199'>Pixel Forge</a></p>",
        "<p>Desenvolvido por <a href='https://wa.me/12125550199'><img src=p.png></a></p>",
        "<p>The Pier parking garage<br>12 Pier St<br>(212) 555-0199</p>",
        "<section><h2>Our clients</h2><div><h3>Pier Hotel</h3><p>Phone (212) 555-0199</p></div></section>",
    ],
)
def test_other_peoples_numbers_are_dropped(found, html):
    assert found("phones", OWN + html) == [MAIN]


@pytest.mark.parametrize(
    "html",
    [
        "<p>© Harbor Tire, (714) 555-0142. Site by Pixel Forge, (212) 555-0199</p>",
        "<p>Our clients love us.</p><p>(714) 555-0142</p>",
        "<h2>Our clients</h2><p>Pier Hotel</p><div class=footer>(714) 555-0142</div>",
        "<h2>Our clients</h2><p>Pier Hotel</p><p>Call us: (714) 555-0142</p>",
        "<footer><h4>Useful links</h4><p>Tires</p><p>(714) 555-0142</p></footer>",
        "<p>Tables designed by hand. Call (714) 555-0142</p>",
        "<p>Powered by WordPress | Phone: (714) 555-0142</p>",
        "<p>For web design ring (714) 555-0142</p>",
        "<title>Pier Parking</title><p>Our parking garage: (714) 555-0142</p>",
    ],
)
def test_the_companys_number_is_kept_near_such_words(found, html):
    assert found("phones", html) == [MAIN]


def test_the_host_and_the_regulator_on_a_privacy_page(found):
    privacy = """<h2>Verantwortliche Stelle</h2><p>Telefon: 07121 945561<br>post@reifen.example</p>
        <h2>Hosting</h2><p>Wolke GmbH<br>Ringstraße 4<br>10115 Berlin<br>Telefon: 030 23125441</p>
        <h2>Beschwerde</h2><p>Der Landesbeauftragte für den Datenschutz<br>
        Kontakt: 0711 23125410, amt@land.example</p>"""
    assert found("phones", "<p>Reifen</p>", "DE", "reifen.example", datenschutz=privacy) == ["+497121945561"]
    assert found("emails", "<p>Reifen</p>", "DE", "reifen.example", datenschutz=privacy) == ["post@reifen.example"]


def test_the_agencys_mail_link(found):
    html = "<p>tires82@gmail.com</p><p>Website by <a href='mailto:hi@pixelforge.example'>Pixel Forge</a></p>"
    assert found("emails", html) == ["tires82@gmail.com"]


def test_the_agencys_markup(found):
    html = """<script type=application/ld+json>[
        {"@type": "Store", "url": "http://harbortire.example", "telephone": "714-555-0142"},
        {"@type": "Organization", "url": "http://pixelforge.example", "telephone": "212-555-0199"}]</script>"""
    assert found("phones", html) == [MAIN]


def test_the_last_of_thousands_of_organizations_is_read(found):
    stores = [{"@type": "Store"}] * 3000 + [{"@type": "Store", "telephone": "714-555-0142"}]
    assert found("phones", f"<script type=application/ld+json>{json.dumps(stores)}</script>") == [MAIN]


@pytest.mark.parametrize(("employer", "expected"), [("Harbor Tire", [MAIN]), ("Pixel Forge", [])])
def test_staff_in_markup(found, employer, expected):
    html = f"""<script type=application/ld+json>[{{"@type": "Store", "name": "Harbor Tire"}},
        {{"@type": "Person", "worksFor": {{"name": "{employer}"}}, "telephone": "714-555-0142"}}]</script>"""
    assert found("phones", html) == expected


def test_an_address_that_a_theme_left_behind_an_icon(found):
    html = "<p>info@harbortire.example</p><ul><li><a href='mailto:ann@velvetbox.example'><i></i></a></ul>"
    assert found("emails", html) == ["info@harbortire.example"]
