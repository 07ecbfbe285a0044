from itertools import islice

import pytest

from minerador.places.distance import distance_km
from minerador.places.gazetteer import all_places, candidates, place_of


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Los Angeles, CA", "Los Angeles, CA, US"),
        ("Dayton OH", "Dayton, OH, US"),
        ("dayton, ohio, usa", "Dayton, OH, US"),
        ("92655", "Midway City, CA, US"),
        ("Midway City, CA 92655-1234", "Midway City, CA, US"),
        ("Porto, Portugal", "Porto, Porto, PT"),
        ("São Paulo - SP", "São Paulo, SP, BR"),
        ("campinas/sp", "Campinas, SP, BR"),
        ("Toronto, ON, Canada", "Toronto, ON, CA"),
        ("Newcastle NSW", "Newcastle, NSW, AU"),
        ("Saint Louis, MO", "St. Louis, MO, US"),
        ("München", "Munich, Bayern, DE"),
        ("New York, NY", "New York City, NY, US"),
    ],
)
def test_a_typed_place_has_one_candidate(text, place):
    assert list(map(str, candidates(text))) == [place]


def test_a_shared_name_gives_every_candidate_largest_first():
    found = candidates("Springfield")
    assert {"IL", "MA", "MO", "OR"} <= {place.region for place in found}
    assert [place.population for place in found] == sorted((place.population for place in found), reverse=True)
    assert str(candidates("sao paulo")[0]) == "São Paulo, SP, BR"


@pytest.mark.parametrize(
    "text", ["", " , ", "Xyzzyville", "Dayton, Brazil", "00000", "'; DROP TABLE towns", "a " * 999]
)
def test_an_unknown_place_has_no_candidate(text):
    assert candidates(text) == []


def test_a_foreign_postcode_is_not_read_as_a_zip_code():
    assert candidates("10115 Berlin")[0].country == "DE"
    assert place_of("Berlin", None, "10115", None).country == "DE"


def test_a_place_is_found_again_by_its_own_text():
    for place in islice(all_places(), 0, None, 997):
        assert place in candidates(str(place))


@pytest.mark.parametrize(
    ("parts", "place"),
    [
        (("Springfield", "IL", None, "US"), "Springfield, IL, US"),
        (("Springfield", None, "62701", None), "Springfield, IL, US"),
        (("Sprngfield", "IL", "62701", "US"), "Springfield, IL, US"),
        (("Springfield", "OR", "62701", "US"), "Springfield, OR, US"),
        (("Bom Jesus", None, "64900-000", "BR"), "Bom Jesus, PI, BR"),
        (("Reading", "Berkshire", "RG1 7SB", "GB"), "Reading, England, GB"),
        (("Milano", "MI", "20121", "IT"), "Milan, Lombardia, IT"),
        (("Springfield", None, None, "US"), "None"),
        (("Bom Jesus", None, None, "BR"), "None"),
        ((None, "CA", None, "US"), "None"),
    ],
)
def test_place_of_an_address(parts, place):
    assert str(place_of(*parts)) == place


def test_distance():
    (london,), (paris,) = candidates("London, England"), candidates("Paris, France")
    assert distance_km(london, paris) == pytest.approx(344, abs=2)
    assert distance_km(paris, paris) == 0
