import pytest

from minerador.errors import MineradorError
from minerador.record.company import Address, Company


@pytest.mark.parametrize(
    ("served", "destination", "rank"),
    [
        ("California", "Los Angeles, CA", 3),
        ("CA", "California", 3),
        ("US-CA", "92655", 3),
        ("USA", "California", 4),
        ("US", "United States", 4),
        ("BR", "Brasil", 4),
        ("Brasil", "Campinas", 4),
        ("SP", "São Paulo", 3),
        ("GB", "LS1 4AP", 4),
        ("Leeds", "ls1 4ap", 2),
        ("US", "Dayton", 4),
        ("São Paulo", "Campinas", None),
        ("California", "USA", None),
        ("Los Angeles, CA", "California", None),
        ("Kent", "Leeds, UK", None),
        ("US", "Brazil", None),
    ],
)
def test_a_freight_covers_towns_postcodes_states_and_countries(shop, served, destination, rank):
    rows = shop.query("kb_fits(_S, _D, Rank)", _S=served, _D=destination, sandbox=True)
    assert rows == ([{"Rank": rank}] if rank else [])


def test_a_country_is_no_state_and_a_destination_is_not_guessed(shop):
    assert not shop.query("kb_fits(country('DE'), 'Wilmington, DE', _)")
    assert shop.query("kb_fits(country('DE'), 'Germany', _)")
    with pytest.raises(MineradorError, match="could be several places"):
        shop.query("kb_fits('CA', 'Pasadena', _)")


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("Los Angles", "Los Angeles, CA, US"),
        ("Pasedena, TX", "Pasadena, TX"),
        ("Califronia", "California"),
        ("Bayren", "Bayern"),
        ("2134", "02134"),
    ],
)
def test_a_place_that_is_nearly_right_gets_a_guess(shop, typed, guess):
    message = f"no place is called '{typed}'; did you mean '{guess}'?"
    assert shop.query("kb_unplaced(_P, M)", _P=typed) == [{"M": message}]
    with pytest.raises(MineradorError, match=guess):
        shop.query("near(_, P, _)", P=typed)
    assert not shop.query("kb_unplaced(_P, _)", _P=guess)


def test_a_misspelt_destination_gets_a_warning_though_some_deliver_anywhere(shop, file):
    table = file("freight.csv", "site,to,amount\nharbortire.example,California,30\nvalley.example,,5\n")
    answers = shop.query("freight_to(S, 'Los Angles', _A, _), _A > 4", consult=table)
    assert answers == [{"S": "valley.example"}]
    assert answers.warnings == ["no place is called 'Los Angles'; did you mean 'Los Angeles, CA, US'?"]
    assert shop.query("freight_to(S, 'Dayton, OH', _, _)", consult=table).warnings == []
    assert sum("no place" in each for each in shop.find("tire", to="Los Angles", consult=table).warnings) == 1


@pytest.mark.parametrize("area", ["Ohio", "Brazil", "USA"])
def test_a_distance_is_never_measured_from_the_namesake_of_a_state(shop, area):
    with pytest.raises(MineradorError, match="is a state or a country"):
        shop.query("near(_, P, _)", P=area)
    assert shop.query("near(_, 'Ohio, IL', _), near(_, 'Singapore', _), !")


def test_postcodes_beyond_the_us(new_kb):
    lyon = Address(city="Lyon", postcode="69002", country="FR")
    paris = Address(city="Paris", postcode="75001", country="FR")
    hamlet = Address(city="Nirgendhausen", postcode="10117", country="DE")
    kb = new_kb([Company("a.example", addresses=(lyon, paris, hamlet))])
    towns = {
        "69002": "Lyon",
        "75001": "Paris",
        "75001, France": "Paris",
        "75001, TX": "Addison",
        "10115": "Berlin",
        "10115 Germany": "Berlin",
        "M5V 2T6": "Toronto",
        "01310-100": "São Paulo",
        "EH1": "Edinburgh",
        "69003": "Lyon",
        "Leeds LS1 4AP": "Leeds",
        "1012 AB Amsterdam": "Amsterdam",
        "Passo Fundo - RS, 99010-000": "Passo Fundo",
        "20121, Italia": "Milan",
        "1012 DE": "Amsterdam",
        "1100-148": "Lisbon",
        "2000 Australia": "Sydney",
        "99025-120": "Passo Fundo",
    }
    assert {code: [row["T"] for row in kb.query("town(_C, T, _, _)", _C=code)] for code in towns} == {
        code: [town] for code, town in towns.items()
    }
    assert kb.query("near(_, '10115', Km)")[0]["Km"] < 3
    assert kb.query("town('2000', T, _, _)") == []


def test_a_postcode_that_two_of_the_companies_countries_share_is_not_guessed(new_kb):
    kb = new_kb([Company("a.example", country="BE"), Company("b.example", country="AU")])
    with pytest.raises(MineradorError, match=r"Sydney.*Antwerp"):
        kb.query("near(_, '2000', _)")
