import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.errors import MineradorError
from minerador.places.distance import distance_km
from minerador.places.gazetteer import candidates
from minerador.search.overview import overview
from minerador.search.query import Facet, Order, Query
from minerador.search.searching import Search


def counts(search, facet):
    return {each.value: each.count for each in search.facets()[facet]}


def test_everyone_comes_in_order_of_name_whatever_the_accents(found):
    assert found() == ["alder", "birch", "dogwood", "cedro", "zinnia"]


@pytest.mark.parametrize("word", ["tire", "TYRES", "pneu", "Pneus"])
def test_a_kind_is_found_by_any_name_and_its_sellers_come_first(found, word):
    *sellers, last = found(word)
    assert (sorted(sellers), last) == (["alder", "birch", "cedro"], "dogwood")


@pytest.mark.parametrize(
    ("words", "sites"),
    [
        ("edson", ["cedro"]),
        ("battery", ["birch"]),
        ("155/80 R13 pasadena", ["alder"]),
        ("tyre 195/80R13", []),
        ("alimentação", ["dogwood"]),
        ("quillon", ["birch"]),
        ("zinnia.example", ["zinnia"]),
        ("dogw", ["dogwood"]),
        ("alder OR birch", []),
        ('"*', []),
    ],
)
def test_words(found, words, sites):
    assert found(words) == sites


@settings(max_examples=60)
@given(st.text(st.sampled_from(list('"*():^-+{}, \0aé中1')) | st.characters(), max_size=25))
def test_no_text_is_taken_for_syntax(found, text):
    assert set(found(text)) <= set(found())


def test_too_many_words_are_refused(found):
    with pytest.raises(MineradorError, match="at most 30 words"):
        found("word " * 31)


def test_a_hit_lists_only_the_matching_products_cheapest_first(index):
    (hit,) = Search(index, Query("tyre pasadena")).hits()
    assert [product.name for product in hit.products] == ["Roll 155/80R13", "Grip 195/65R15", "Snow tyres"]


def test_the_ceiling_applies_to_the_product_that_matched(found):
    # Alder Tire has the word in its name, and a valve cap for 2.
    assert found("tire", max_price=35) == ["birch"]
    assert found("tire", max_price=40.90, order=Order.PRICE) == ["birch", "alder"]
    assert found(max_price=2) == ["alder"]


def test_prices_are_compared_in_one_currency(index, found):
    assert Search(index, Query("tire")).currencies == {"USD": 3, "BRL": 1}
    assert found("tire", order=Order.PRICE) == ["birch", "alder", "dogwood", "cedro"]
    assert found("tire", max_price=100, currency="brl") == ["cedro"]
    assert found("tire", max_price=100, near="Campinas, SP") == ["cedro"]


def test_distance_is_to_the_nearest_branch(index, found):
    nearest = next(Search(index, Query(near="Los Angeles, CA")).hits())
    expected = distance_km(candidates("Los Angeles, CA")[0], candidates("Pasadena, CA")[0])
    assert (nearest.address.city, nearest.km) == ("Pasadena", round(expected, 1))
    assert found(near="San Diego, CA") == ["birch", "alder", "dogwood", "cedro", "zinnia"]
    assert found(near="San Diego, CA", within=0) == ["birch"]


def test_an_ambiguous_place_names_the_others(index):
    origin = Search(index, Query(near="Pasadena")).origin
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


def test_values_of_a_facet_are_alternatives_and_facets_narrow_one_another(index, found):
    chosen = {Facet.ACTIVITY: ["manufacturer", "wholesaler"], Facet.COUNTRY: ["BR"]}
    assert found(chosen=chosen) == ["dogwood", "cedro"]
    search = Search(index, Query(chosen=chosen))
    assert counts(search, Facet.COUNTRY) == {"BR": 2, "US": 1}
    assert counts(search, Facet.TOWN) == {"São Paulo, SP, BR": 2}


def test_a_chosen_value_that_nobody_has_stays_in_its_facet(index):
    search = Search(index, Query(chosen={Facet.INDUSTRY: ["legal"]}))
    assert (search.total, counts(search, Facet.INDUSTRY)) == (0, {"automotive": 3, "food": 1, "legal": 0})


def test_pages_follow_one_another(index):
    search = Search(index, Query())
    assert [*search.hits(0, 2), *search.hits(2, 9)] == list(search.hits())


def test_the_overview(index):
    numbers = overview(index)
    assert (numbers.companies, numbers.products, numbers.statuses) == (5, 7, {"ok": 5})
    assert {"name": 4, "products": 3, "phones": 0}.items() <= {e.value: e.count for e in numbers.filled}.items()
    assert [(each.label, each.count) for each in numbers.facets[Facet.REGION]] == [
        ("California, US", 2),
        ("São Paulo, BR", 2),
        ("Ohio, US", 1),
    ]
