import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.fields.address.text.reader import Reader
from minerador.fields.address.typed import parse_address
from minerador.fields.address.value import Address, complete
from minerador.places.countries import countries


@pytest.mark.parametrize(
    ("text", "country", "expected"),
    [
        ("410 Dock Ave, Unit J, Midway City, CA 92655", "US", "410 Dock Ave, Unit J, Midway City, CA, 92655, US"),
        ("410 Dock Ave\nMidway City, California 92655", None, "410 Dock Ave, Midway City, CA, 92655, US"),
        ("410 Dock Ave, Midway City, CA 92655", "BR", "410 Dock Ave, Midway City, CA, 92655, US"),
        ("410 Dock Ave, Smallbrook", "US", "410 Dock Ave, Smallbrook, US"),
        ("1 New Road, Newtown, CA 90001", "US", "1 New Road, Newtown, CA, 90001, US"),
        ("410 Dock Ave", "US", "410 Dock Ave, US"),
        ("410 Dock Ave", None, "410 Dock Ave"),
        ("Rua dos Ipês, 90 - Itu/SP - CEP 13300000", None, "Rua dos Ipês, 90, Itu, SP, 13300-000, BR"),
        ("Lindenstraße 4, 80331 München, Deutschland", "US", "Lindenstraße 4, München, 80331, DE"),
        ("Midway City, CA", "US", None),
        ("410 Dock Ave or else the yard behind the old mill", "US", None),
        ("", "US", None),
    ],
)
def test_a_typed_line(text, country, expected):
    address = parse_address(text, country)
    assert (address and str(address)) == expected


@pytest.mark.parametrize(
    "text", ["410 Dock Ave, Unit J, Dayton, OH 45402", "14 Tanner St, Leeds LS1 6JL", "Via Po 3, 20121 Milano MI"]
)
@pytest.mark.parametrize("country", ["US", "BR", None])
def test_an_address_as_shown_can_be_typed_back(text, country):
    address = parse_address(text, None)
    assert address.city
    assert parse_address(str(address), country) == address


@pytest.mark.parametrize(
    ("city", "region", "postcode", "country"),
    [
        ("Midway City", "CA", "92655", "US"),
        (None, "CA", "92655", "US"),
        ("Smallbrook", "CA", None, "US"),
        ("Joinville", "SC", None, "BR"),
        ("Columbia", "SC", None, "US"),
        (None, "SC", "89201-000", "BR"),
        ("Perth", "WA", None, "AU"),
        ("Smallbrook", "WA", "6000", "AU"),
        ("São Paulo", None, None, "BR"),
        ("London", None, "SE1 3LE", "GB"),
        ("Dayton", None, "45402", "US"),
        ("Berlin", None, "10115", "DE"),
        (None, None, "4050-174", "PT"),
        (None, None, "13010-000", "BR"),
        (None, None, "10115", None),
        (None, "WA", None, None),
        ("London", None, None, None),
        (None, None, None, None),
    ],
)
def test_a_missing_country_is_inferred(city, region, postcode, country):
    assert complete(Address("1 Dock Ave", None, None, city, region, postcode)).country == country


def test_a_given_country_becomes_its_code_or_stays():
    assert complete(Address(city="Dayton", country="Brasil")).country == "BR"
    assert complete(Address(country="Atlantis")).country == "Atlantis"


def test_every_country_has_working_rules():
    assert [code for code in countries() if not parse_address("410 Dock Street", code)] == []


FRAGMENTS = (
    "410|92655|13010-000|SE1 3LE|Dock Ave|Rua dos Ipês|Lindenstraße|rue du Lac|Suite 4|PO Box 7|Dayton|São Paulo|OH|SP|"
    "sp|Brasil|Address:|CEP|Tel:|(937) 555-0142|Tulsa Office|Kestrel House|in|de|s/n|İ|ß|ﬁ|²|٣|,|-|/|(|)|.|¶|¶|¶"
).split("|")


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14), st.sampled_from(["US", "BR", "GB", "IN", "DE", "FR", None]))
def test_whatever_is_found_has_a_street_from_the_text(fragments, country):
    lines = [" ".join(line.split()) for line in " ".join(fragments).split("¶") if line.strip()]
    for found in (found for number in range(len(lines)) for found in Reader(country).addresses_at(lines, number)):
        assert 0 < found.signs.confidence < 1
        assert found.address.street.split()[0].strip(",") in " ".join(lines[found.first_line : found.last_line + 1])
