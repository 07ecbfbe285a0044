import pytest

ABOUT = "Harbor Tire has sold and fitted tires for cars, vans and trucks in Midway City since 1982, seven days a week."


@pytest.mark.parametrize(
    ("country", "text", "number"),
    [
        ("BR", "45.723.174/0001-10", "45723174000110"),
        ("BR", "CNPJ: 45723174000110", "45723174000110"),
        ("BR", "CNPJ 12.ABC.345/01DE-35", "12ABC34501DE35"),
        ("DE", "Umsatzsteuer-Identifikationsnummer gemäß § 27 a Umsatzsteuergesetz:<br>DE 136 695 976", "DE136695976"),
        ("GB", "Company no. 01234987. VAT No: 980 7806 84", "GB980780684"),
        ("IT", "P.IVA 00743110157 - Tel. 0171 445566", "00743110157"),
        ("PT", "NIF 501 964 843", "501964843"),
        ("PT", "VAT PT501964843", "501964843"),
        ("ES", "CIF: B-58378431", "B58378431"),
        ("FR", "SIRET : 732 829 320 00074", "73282932000074"),
        ("FR", "TVA FR 40 303 265 045", "FR40303265045"),
        ("AU", "ABN 83 914 571 673", "83914571673"),
        ("IN", "GSTIN: 27AAPFU0939F1ZV", "27AAPFU0939F1ZV"),
    ],
)
def test_tax_numbers(found, country, text, number):
    assert found("tax_ids", f"<p>{text}</p>", country) == [number]


@pytest.mark.parametrize("text", ["CNPJ 45.723.174/0001-11", "CNPJ 00.000.000/0000-00", "Pedido 45723174000110"])
def test_a_tax_number_needs_its_check_digits_and_a_label(found, text):
    assert found("tax_ids", f"<p>{text}</p>", "BR") == []


@pytest.mark.parametrize(
    ("href", "profiles"),
    [
        ("http://pt-br.facebook.com/HarborTire/?ref=hl", ["https://www.facebook.com/harbortire"]),
        ("https://facebook.com/pages/Harbor-Tire/10442200", ["https://www.facebook.com/profile.php?id=10442200"]),
        ("//twitter.com/#!/@HarborTire", ["https://x.com/harbortire"]),
        ("https://br.linkedin.com/company/harbor-tire/about/", ["https://www.linkedin.com/company/harbor-tire"]),
        ("https://youtube.com/channel/UCaB3x", ["https://www.youtube.com/channel/UCaB3x"]),
        ("https://www.facebook.com/sharer/sharer.php?u=x", []),
        ("https://twitter.com/intent/tweet?text=x", []),
        ("https://www.instagram.com/p/Cx12/", []),
        ("https://www.instagram.com/", []),
        ("https://www.facebook.com/wix", []),
        ("https://twitter.com/ShinyThemes", []),
        ("https://notfacebook.com/harbortire", []),
    ],
)
def test_social_profiles(found, href, profiles):
    assert found("social_profiles", f"<a href='{href}'><img src=i.png></a>") == profiles


def test_the_account_named_like_the_site_beats_a_suppliers(found):
    html = "<a href=//instagram.com/gripwell>Gripwell</a> <a href=//instagram.com/harbor.tire>Us</a>"
    assert found("social_profiles", html) == ["https://www.instagram.com/harbor.tire"]


@pytest.mark.parametrize(
    "html",
    [
        f"<meta name=description content='{ABOUT}'>",
        f"<meta name=description content='tires, wheels, brakes, oil, shocks, mufflers'><p>{ABOUT}</p>",
        f"<meta name=description content='A free Bootstrap template for shops'><p>{ABOUT}</p>",
        f"<meta name=description content='Contact Harbor Tire by phone or by mail'><p>{ABOUT}</p>",
        f"<p>“{ABOUT}” said a driver.</p><p>{ABOUT}</p>",
        f"<p>This site uses cookies. {ABOUT}</p><p>{ABOUT}</p>",
    ],
)
def test_the_description(found, html):
    assert found("description", html) == [ABOUT]


def test_a_long_description_ends_with_a_sentence(found):
    assert found("description", f"<p>{' '.join([ABOUT] * 9)}</p>") == [" ".join([ABOUT] * 4)]


def test_sources_that_agree_raise_the_confidence_and_repeats_do_not(settled):
    text = "<p>714-555-0142</p>"
    once, repeated, linked = (
        settled(html)[0].confidence for html in (text, text * 5, f"{text}<a href=tel:7145550142>")
    )
    assert once == repeated < linked < 1


def test_evidence_names_the_page_and_the_words(settled):
    (claim,) = settled("<p>Tires</p>", contact="<p>Call us: (714) 555-0142</p>")
    evidence = claim.evidence()
    assert (evidence.page, evidence.snippet) == ("http://harbortire.example/contact.html", "Call us: (714) 555-0142")
