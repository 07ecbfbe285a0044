"""Addresses in markup, tables and map links, and how the claims of a whole site are settled."""

import json

import pytest

DOCK = {"streetAddress": "410 Dock Ave", "addressLocality": "Midway City", "addressRegion": "CA", "postalCode": "92655"}
CEDAR = {"streetAddress": "18 Cedar Ave", "addressLocality": "Tulsa", "addressRegion": "OK", "postalCode": "74103"}
WHOLE = "410 Dock Ave, Midway City, CA, 92655, US"
FOOTER = "<footer>410 Dock Ave, Midway City, CA 92655</footer>"


def json_ld(*things):
    return "".join(f'<script type="application/ld+json">{json.dumps(thing)}</script>' for thing in things)


def texts(claims):
    return [str(claim.value) for claim in claims]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        (DOCK, WHOLE),
        (DOCK | {"addressRegion": "California", "addressCountry": {"name": "United States"}}, WHOLE),
        (DOCK | {"streetAddress": "410 Dock Ave Suite 4"}, "410 Dock Ave, Suite 4, Midway City, CA, 92655, US"),
        (DOCK | {"streetAddress": "410 Dock Ave, Midway City, CA 92655"}, WHOLE),
        ({"streetAddress": "410 Dock Ave, Midway City, CA 92655"}, WHOLE),
        ("410 Dock Ave, Midway City, CA 92655", WHOLE),
        (DOCK | {"streetAddress": "Quarry Farm"}, "Quarry Farm, Midway City, CA, 92655, US"),
        (DOCK | {"streetAddress": "", "postOfficeBoxNumber": "7"}, "PO Box 7, Midway City, CA, 92655, US"),
        (
            {"streetAddress": "Rua dos Ipês, 90 - Centro", "addressLocality": "Itu", "postalCode": "13300000"},
            "Rua dos Ipês, 90, Centro, Itu, 13300-000, BR",
        ),
        ({"addressLocality": "Midway City", "addressRegion": "CA"}, None),
        (DOCK | {"streetAddress": "Midway City"}, None),
        (DOCK | {"streetAddress": "Online"}, None),
        (DOCK | {"streetAddress": "[Address 1]"}, None),
        (DOCK | {"streetAddress": "Your Street 1"}, None),
    ],
)
def test_json_ld(settled, address, expected):
    assert texts(settled(json_ld({"@type": "TireShop", "address": address}))) == ([expected] if expected else [])


def test_microdata(settled):
    parts = "".join(f'<meta itemprop="{name}" content="{value}">' for name, value in DOCK.items())
    (claim,) = settled(f'<div itemscope itemtype="https://schema.org/PostalAddress">{parts}</div>')
    assert (str(claim.value), claim.method) == (WHOLE, "microdata")


def test_meta_tags(settled):
    names = ("street_address", "locality", "region", "postal_code")
    tags = zip(names, DOCK.values(), strict=True)
    html = "".join(f'<meta property="business:contact_data:{name}" content="{value}">' for name, value in tags)
    assert texts(settled(html)) == [WHOLE]


@pytest.mark.parametrize(
    "other",
    [
        {"@type": "MusicEvent", "location": {"@type": "Place", "address": CEDAR}},
        {"@type": "WebSite", "creator": {"@type": "Organization", "address": CEDAR}},
        {"@type": "Organization", "url": "https://pixel.example/", "address": CEDAR},
        {"@type": "SingleFamilyResidence", "address": CEDAR},
    ],
)
def test_markup_about_others(settled, other):
    own = {"@type": "TireShop", "url": "https://harbortire.example/", "address": DOCK}
    assert texts(settled(json_ld(own, other))) == [WHOLE]


@pytest.mark.parametrize(
    "html",
    [
        '<a href="https://www.google.com/maps/search/?api=1&amp;query=410%20Dock%20Ave%20Midway%20City%20CA%2092655">M</a>',
        '<a href="https://www.google.com/maps/place/410+Dock+Ave,+Midway+City,+CA+92655/@33.7,-117.9,17z">Map</a>',
        '<a href="https://maps.apple.com/?address=410+Dock+Ave,+Midway+City,+CA+92655">Map</a>',
        '<iframe src="https://www.google.com/maps/embed?pb=!1m2!2s410+Dock+Ave%2C+Midway+City%2C+CA+92655!5e0"></iframe>',
        "<title>Harbor Tire | 410 Dock Ave, Midway City, CA 92655</title>",
        "<table><tr><td>410 Dock Ave<td>Midway City<td>CA<td>92655</table>",
        "<table><tr><td>410 Dock Ave<td>Phone: 714-555-0142<tr><td>Midway City, CA 92655<td>Fax: 714-555-0143</table>",
        "<p><b>410</b> Dock&nbsp;Ave<br><span>Midway City</span>, <span>CA</span> <span>92655</span></p>",
        "<p>410 Dock Ave 92655</p>",
    ],
)
def test_other_sources(settled, html):
    assert texts(settled(html)) == [WHOLE]


def test_a_name_with_a_town_is_no_address(settled):
    assert settled("<title>Harbor Market, Dallas, TX 75209</title>") == []


def test_a_map_fills_gaps_but_adds_no_branch(settled):
    maps = ("410+Dock+Avenue,+Midway+City,+CA+92655", "18+Cedar+Ave,+Tulsa,+OK+74103")
    links = "".join(f'<a href="https://maps.google.com/?q={query}">Map</a>' for query in maps)
    assert texts(settled(f"<p>410 Dock Ave, Midway City</p>{links}")) == [WHOLE]


def test_three_spellings_are_one_address_and_surer_than_one(settled):
    (alone,) = settled(FOOTER)
    (merged,) = settled(
        FOOTER + json_ld({"@type": "Store", "address": DOCK}),
        contact="<p>410 DOCK AVENUE, Unit J<br>Midway City, California</p>",
    )
    assert str(merged.value) == "410 Dock Ave, Unit J, Midway City, CA, 92655, US"
    assert merged.confidence > alone.confidence


def test_the_same_street_in_two_towns_is_two_branches(settled):
    html = "<p>12 Main St, Ames, IA</p><p>12 Main St, Boone, IA</p><p>12 Main St</p>"
    assert [claim.value.city for claim in settled(html)] == ["Ames", "Boone"]


def test_confidence_falls_with_each_missing_part(settled):
    spellings = ("18 Cedar Ave, Tulsa, OK 74103", "18 Cedar Ave, Tulsa, OK", "18 Cedar Ave, Tulsa", "18 Cedar Ave")
    confidences = [settled(f"<p>{text}</p>")[0].confidence for text in spellings]
    assert confidences == sorted(set(confidences), reverse=True)


def test_evidence_shows_the_address_in_a_long_line(settled):
    (claim,) = settled(f"<p>{'we sell tyres ' * 40}at 410 Dock Ave, Midway City, CA 92655.</p>")
    assert "410 Dock Ave, Midway City, CA 92655" in claim.evidence().snippet


@pytest.mark.parametrize(
    ("page", "html"),
    [
        ("privacy", "<p>Our hosting provider is Cloudberry, 18 Cedar Ave, Tulsa, OK 74103.</p>"),
        ("privacy", "<p>Cloudberry GmbH, Lindenstraße 4, 80331 München, Germany</p>"),
        ("visit", "<p>The nearest parking garage is at 18 Cedar Ave, Tulsa, OK 74103.</p>"),
        ("work", "<section><h2>Our clients</h2><p>18 Cedar Ave, Tulsa, OK 74103</p></section>"),
        ("events/fair", "<p>18 Cedar Ave, Tulsa, OK 74103</p>"),
        ("credits", "<p>Site by Pixel, 18 Cedar Ave, Tulsa, OK 74103</p>"),
    ],
)
def test_other_peoples_addresses(settled, page, html):
    assert texts(settled(FOOTER, **{page: html + FOOTER})) == [WHOLE]


def test_a_branch_with_a_page_of_its_own_is_kept(settled):
    assert len(settled(FOOTER, tulsa="<p>18 Cedar Ave, Tulsa, OK 74103</p>" + FOOTER)) == 2


def test_a_site_of_unknown_country(settled):
    assert texts(settled("<p>14 Tanner Street, Leeds LS1 6JL</p>", None)) == ["14 Tanner Street, Leeds, LS1 6JL, GB"]
