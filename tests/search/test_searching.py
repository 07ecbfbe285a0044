import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.answers.costs import Basis
from minerador.answers.filters import Filters
from minerador.errors import MineradorError
from minerador.places.distance import distance_km
from minerador.places.gazetteer import candidates
from minerador.record.company import Address, Company
from minerador.search.facets import MOST_VALUES
from minerador.search.overview import overview
from minerador.search.query import Facet, Order


def counts(result, facet):
    return {each.value: each.count for each in result.facets()[facet]}


def test_everyone_comes_in_order_of_name_whatever_the_accents(found):
    assert found() == ["alder", "birch", "dogwood", "cedro", "zinnia"]


def test_a_kind_is_found_by_any_name_and_its_sellers_come_first(found):
    for word in ("tire", "TYRES", "pneu", "Pneus"):
        assert found(word) == ["birch", "alder", "cedro", "dogwood"]


def test_words(found):
    wanted = {
        "edson": ["cedro"],
        "battery": ["birch"],
        "155/80 R13 pasadena": ["alder"],
        "birch 155/80R13": ["birch"],
        "tyre 195/80R13": [],
        "alimentação": ["dogwood"],
        "quillon": ["birch"],
        "zinnia.example": ["zinnia"],
        "https://www.zinnia.example/contact": ["zinnia"],
        "dogw": ["dogwood"],
        "alder OR birch": [],
        '"*': [],
    }
    assert {words: found(words) for words in wanted} == wanted


def test_a_phone_is_found_however_it_is_written(found):
    for number in ("937-555-0142", "+1 937-555-0142", "(937) 555 0142", "9375550142", "555.0142", "alder 626-555-0177"):
        assert found(number) == ["alder"], number
    assert found("937-555-0143") == found("714-555-0142") == []


def test_a_branchs_phone_finds_that_branch(search):
    assert next(search("626-555-0177").hits()).company.addresses[0].city == "Pasadena"


def test_a_faulty_background_file_hides_the_products_but_not_the_companies(base, search, found):
    base.add_background("broken.pl", b"freight(", program=True)
    assert (found("edson"), "broken.pl" in search("edson").warnings[0]) == (["cedro"], True)
    with pytest.raises(MineradorError, match=r"broken\.pl"):
        found("tire", max_price=50)


def test_trade_hours_and_year(search, found):
    for filters in (Filters(naics="4413"), Filters(founded_before=2000), Filters(open_at="sat 9:30")):
        assert found(filters=filters) == found("tire", filters=filters) == ["alder"]
    assert found(filters=Filters(open_at="sunday")) == []
    assert "stating no founding year" in search(filters=Filters(founded_before=2000)).warnings[0]
    assert [(each.label, each.count) for each in search().facets()[Facet.TRADE]] == [("Tire Dealers", 1)]


def test_one_and_the_same_branch_meets_the_town_and_the_distance(search, found):
    dayton = {Facet.TOWN: ["Dayton, OH, US"]}
    (hit,) = search(chosen=dayton, near="Pasadena, CA").hits()
    assert (hit.company.addresses[0].city, hit.km > 3000) == ("Dayton", True)
    assert (
        found(chosen=dayton, near="Pasadena, CA", within=50) == found(chosen=dayton | {Facet.REGION: ["CA, US"]}) == []
    )
    assert counts(search(near="Pasadena, CA", within=50), Facet.TOWN) == {"Pasadena, CA, US": 1}
    assert next(search("alder pasadena").hits()).company.addresses[0].city == "Pasadena"


def test_a_facet_gives_all_its_values_when_asked(store, index, search):
    store.save_record(Company("chain.example", addresses=tuple(Address(city=f"Nowhere {n}") for n in range(40))))
    index.refresh()
    assert len(search().facets()[Facet.TOWN]) == MOST_VALUES
    assert len(search().facets(whole=Facet.TOWN)[Facet.TOWN]) == 44


def test_a_postcode_beyond_the_us_is_a_place(search):
    assert search(near="LS1 4AP").origin.place.name == "Leeds"


@settings(max_examples=30)
@given(st.text(st.sampled_from(list('"*():^-+{}, \0aé中1')) | st.characters(), max_size=25))
def test_no_text_is_taken_for_syntax(found, text):
    assert set(found(text)) <= set(found())


def test_too_many_words_are_refused(found):
    with pytest.raises(MineradorError, match="at most 30 words"):
        found("word " * 31)


def test_a_hit_lists_only_the_matching_products_cheapest_first(search):
    (hit,) = search("tyre pasadena").hits()
    assert [row["product"] for row in hit.offers] == ["Touring 155/80R13", "Allseason 195/65R15", "Snow tyres"]


def test_the_ceiling_applies_to_the_product_that_matched(found):
    # Alder Tire has the word in its name, and a valve cap for 2.
    assert found("tire", max_price=35) == ["birch"]
    assert found("tire", max_price=40.90, order=Order.PRICE) == ["birch", "alder"]
    assert found(max_price=2) == ["alder"]


def test_prices_are_compared_in_one_currency(search, found):
    assert search("tire").offers.finder.costs.currency == "USD"
    assert found("tire", order=Order.PRICE) == ["birch", "alder", "cedro", "dogwood"]
    assert found("tire", max_price=100, basis=Basis(currency="brl")) == ["cedro"]
    assert found("tire", max_price=100, chosen={Facet.COUNTRY: ["BR"]}) == ["cedro"]
    assert found("tire", max_price=100, near="Campinas, SP") == ["cedro"]


def test_distance_is_to_the_nearest_branch(search, found):
    nearest = next(search(near="Los Angeles, CA").hits())
    expected = distance_km(candidates("Los Angeles, CA")[0], candidates("Pasadena, CA")[0])
    assert (nearest.company.addresses[0].city, nearest.km) == ("Pasadena", round(expected, 1))
    assert found(near="San Diego, CA") == ["birch", "alder", "dogwood", "cedro", "zinnia"]
    assert found(near="San Diego, CA", within=0) == ["birch"]


def test_an_ambiguous_place_names_the_others(search):
    origin = search(near="Pasadena").origin
    assert {"Pasadena, CA, US", "Pasadena, TX, US"} <= {str(place) for place in (origin.place, *origin.namesakes)}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"near": "Qqxzton"}, "no place is called"),
        ({"within": 5}, "needs a place"),
        ({"order": Order.DISTANCE}, "needs"),
    ],
)
def test_a_distance_needs_a_known_place(found, query, message):
    with pytest.raises(MineradorError, match=message):
        found(**query)


def test_values_of_a_facet_are_alternatives_and_facets_narrow_one_another(search, found):
    chosen = {Facet.ACTIVITY: ["manufacturer", "wholesaler"], Facet.COUNTRY: ["BR"]}
    assert found(chosen=chosen) == ["dogwood", "cedro"]
    result = search(chosen=chosen)
    assert counts(result, Facet.COUNTRY) == {"BR": 2, "US": 1}
    assert counts(result, Facet.TOWN) == {"São Paulo, SP, BR": 2}


def test_a_chosen_value_that_nobody_has_stays_in_its_facet(search):
    result = search(chosen={Facet.INDUSTRY: ["legal"]})
    assert (result.total, counts(result, Facet.INDUSTRY)) == (0, {"automotive": 3, "food": 1, "legal": 0})


def test_pages_follow_one_another(search):
    result = search()
    assert [*result.hits(0, 2), *result.hits(2, 9)] == list(result.hits())


def test_the_overview(index):
    numbers = overview(index)
    assert (numbers.companies, numbers.products, numbers.statuses) == (5, 7, {"ok": 5})
    assert {"name": 4, "products": 3, "phones": 1, "faxes": 0}.items() <= {
        e.value: e.count for e in numbers.filled
    }.items()
    assert [(each.label, each.count) for each in numbers.facets[Facet.REGION]] == [
        ("California, US", 2),
        ("São Paulo, BR", 2),
        ("Ohio, US", 1),
    ]
