import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.wrapper.alignment import Aligner, Token, learn_slots


def test_optional_values_leave_gaps(card, shop, values):
    found = values(shop([card(0), card(1, badge="<em>New</em>"), card(2, old="<del>$40.00</del>"), card(3)]))
    assert found[:3] == [
        [None, "Oak Reading Lamp", "SKU: FH-0", None, "$20.50", "Add to cart"],
        ["New", "Brushed Steel Reading Lamp", "SKU: FH-1", None, "$21.50", "Add to cart"],
        [None, "Copper Reading Lamp", "SKU: FH-2", "$40.00", "$22.50", "Add to cart"],
    ]


def test_fields_have_roles_and_no_constants(card, shop, fields):
    assert fields(shop([card(0, old="<del>$40.00</del>"), card(1), card(2)]))[0] == {
        "name": "Oak Reading Lamp",
        "sku": "FH-0",
        "old_price": "$40.00",
        "price": "$20.50",
        "url": "https://fernhill.example/shop/item-0",
        "image": "https://fernhill.example/img/0.jpg",
    }


@pytest.fixture
def listed(names, fields):
    """The fields of six records, each with a name and what the function gives for its number."""
    return lambda more: fields("".join(f"<li><h3><a href=/{n}>{names[n]}</a></h3>{more(n)}</li>" for n in range(6)))


@pytest.mark.parametrize(
    ("html", "price"),
    [
        ("$<!-- -->49", "$49"),
        ("2 149€<sup>95</sup>", "2 149€95"),
        ("<span>$</span><span>49</span><sup>99</sup>", "$49.99"),
        ("<span>R$</span> <span>1.299</span><span>,90</span>", "R$ 1.299,90"),
        ("<span>12,50</span> <span>€</span>", "12,50 €"),
        ('<span class="sr-only">Costs $5.00</span><span aria-hidden="true">$5.00</span>', "$5.00"),
    ],
)
def test_split_prices_are_whole_and_equal_ones_all_stay(html, price, listed):
    assert [each["price"] for each in listed(lambda n: f"<p>{html}</p>")] == [price] * 6


@pytest.mark.parametrize("leader", [" " + "." * 60 + " ", " . . . . ", "……", " – "])
def test_a_menu_line_has_a_name_and_a_price(leader, names, fields):
    first = fields("".join(f"<p>{names[n]}{leader}R$ {n + 4},50</p>" for n in range(5)))[0]
    assert (first["name"], first["price"]) == (names[0], "R$ 4,50")


def test_a_range_of_prices_is_one_value(listed):
    assert listed(lambda n: f"<p>$1{n} - $2{n}</p>")[0]["price"] == "$10 - $20"


def test_labels_name_their_columns_and_keep_them_apart(listed):
    found = listed(lambda n: f"<p><b>Colour:</b> tone {n}</p>" * (n != 2) + f"<p><b>Size:</b> step {n}</p>")
    assert [(each["colour"], each["size"]) for each in found[1:3]] == [("tone 1", "step 1"), (None, "step 2")]


def test_the_higher_of_two_bare_prices_is_the_old_one(listed):
    found = listed(lambda n: f'<p class="a">${n + 30}</p>' + f'<p class="b">${n + 10}</p>' * (n < 4))
    assert [(each["price"], each["old_price"]) for each in found[3:5]] == [("$13", "$33"), ("$34", None)]


def test_dates_and_shown_urls(listed):
    first = listed(lambda n: f"<time>{n + 1} de março de 2024</time><cite>www.a.example/{n}</cite>")[0]
    assert (first["date"], first["shown_url"]) == ("1 de março de 2024", "www.a.example/0")


def test_a_varying_number_of_tags_is_one_field(listed):
    found = listed(lambda n: "<p>" + ", ".join(f"<a href=/t>tag {n}{k}</a>" for k in range(1 + n % 3)) + "</p>")
    assert [each["column_2"] for each in found[:3]] == ["tag 00", "tag 10; tag 11", "tag 20; tag 21; tag 22"]


def test_highlights_stay_in_their_sentence(listed):
    found = listed(lambda n: f"<p>Model {n} is a <b>lamp</b> for desks.{' A fine <b>lamp</b>.' * (n % 2)}</p>")
    assert found[1]["column_2"] == "Model 1 is a lamp for desks. A fine lamp."


def test_late_images_and_dead_links(listed):
    first = listed(lambda n: f'<img src="data:," data-src="/{n}.png"><a href="javascript:go()">Go</a>')[0]
    assert (first["url"], first["image"]) == ("https://fernhill.example/0", "https://fernhill.example/0.png")


def test_headings_name_the_columns_of_a_table(names, fields):
    rows = "".join(f"<tr><td>{names[n]}<td>{'' if n == 1 else f'Bay {n}'}<td>Lot {n}<td>{n}9.00</tr>" for n in range(5))
    second = fields(f"<table><tr><th>Product<th>Shelf<th>Batch<th>Price</tr>{rows}</table>")[1]
    assert second == {"name": names[1], "shelf": None, "batch": "Lot 1", "price": "19.00", "url": None, "image": None}


def test_values_past_the_limit_are_kept(listed):
    first = listed(lambda n: "".join(f"<p>v{n}x{k}</p>" for k in range(100)))[0]
    assert first["other"] == " ".join(f"v0x{k}" for k in range(79, 100))


TOKENS = st.builds(Token, st.sampled_from(["/li/p", "/li/p/b", "/li/h3", "/li/p.x"]), st.sampled_from(["words", "url"]))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(TOKENS, max_size=7).map(tuple), min_size=1, max_size=8))
def test_alignment_places_every_value_in_order(sequences):
    aligner = Aligner(learn_slots(sequences))
    for sequence in sequences:
        columns = aligner.positions(sequence)
        assert None not in columns
        assert columns == sorted(set(columns))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sets(st.integers(0, 7)), max_size=8))
def test_a_field_keeps_one_column_whichever_others_are_missing(subsets):
    sequences = [tuple(Token(f"/li/p.f{n}", "words") for n in sorted(each)) for each in [set(range(8)), *subsets]]
    aligner = Aligner(learn_slots(sequences[:1] * 100 + sequences))
    assert [aligner.positions(sequence) for sequence in sequences[1:]] == [sorted(each) for each in subsets]
