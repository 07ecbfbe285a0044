import html
import json

import pytest

TOP = "<title>Olive Oil | Sedge</title><h1>Olive Oil</h1><p>$4.00</p>"
BUY = "<button>Add to cart</button>"
SIZES = [("Olive Oil 250 ml", "4.00"), ("Olive Oil 1.5 l", "18.00")]


def select(*options):
    return "<select>" + "".join(f"<option {attributes}>{text}" for attributes, text in options) + "</select>"


def script(document):
    return f"<script>var state = {json.dumps(document)};</script>"


WOO = [
    {"attributes": {"attribute_pa_size": s}, "display_price": p} for s, p in (("250-ml", "4.00"), ("1-5-l", "18.00"))
]
THEME = [{"id": n, "public_title": s, "price": p} for n, s, p in ((1, "250 ml", 400), (2, "1.5 l", 1800))]
INDEXED = {
    "attributes": {"93": {"options": [{"label": "250 ml", "products": ["7"]}, {"label": "1.5 l", "products": ["8"]}]}},
    "optionPrices": {"7": {"finalPrice": {"amount": "4.00"}}, "8": {"finalPrice": {"amount": "18.00"}}},
}


@pytest.mark.parametrize(
    "choice",
    [
        select(('value=""', "Choose a size"), ("", "250 ml - $4.00"), ("", "1.5 l - $18.00")),
        select(("", "Please select"), ("", "250 ml"), ("", "1.5 l (+$14.00)")),
        select(("data-price=4.00", "250 ml"), ("data-price=18.00", "1.5 l")),
        select(("data-price=400", "250 ml"), ("data-price=1800", "1.5 l")),
        "<label><input type=radio name=s>250 ml $4.00</label><label><input type=radio name=s>1.5 l $18.00</label>",
        "<div><button data-price=4.00>250 ml</button><button data-price=18.00>1.5 l</button></div>",
        "<div><button><b>250 ml</b><b>$4.00</b></button><button><b>1.5 l</b><b>$18.00</b></button></div>",
        "<ul><li data-price=4.00>250 ml<li data-price=18.00>1.5 l</ul>",
        "<table><tr><th>Size<th>Price<tr><td>250 ml<td>$4.00<tr><td>1.5 l<td>$18.00</table>",
        f'<form data-v="{html.escape(json.dumps(WOO))}">'
        + select(("value=250-ml", "250 ml"), ("value=1-5-l", "1.5 l"))
        + "</form>",
        script({"product": {"title": "Olive Oil", "variants": THEME}}),
        script({"product": {"handle": "page", "variants": THEME}}),
        script({"config": INDEXED}),
    ],
)
def test_each_way_to_offer_sizes(mine, choice):
    found = mine(TOP + choice + BUY)
    assert [(each.name, str(each.price)) for each in found if each.name] == SIZES
    assert {each.group for each in found if each.name} == {"Olive Oil"}


def test_a_drop_down_with_stock_and_no_other_price(mine):
    options = select(("", "250 ml – 4,00 €"), ("disabled", "1,5 l – 18,00 € – ausverkauft"))
    found = mine(f"<title>Olivenöl</title><h1>Olivenöl</h1>{options}<button>In den Warenkorb</button>", country="DE")
    assert [(each.name, each.price, each.currency, each.availability) for each in found if each.name] == [
        ("Olivenöl 250 ml", 4, "EUR", "InStock"),
        ("Olivenöl 1,5 l", 18, "EUR", "OutOfStock"),
    ]


@pytest.mark.parametrize(
    "other",
    [
        select(("", "No gift wrap"), ("", "Gift wrap (+$2.00)")),
        select(("", "One time $4.00"), ("", "Subscribe $3.60")),
        select(("", "1"), ("", "2"), ("", "3")),
        script({"related": [{"title": "Olive Oil Soap", "variants": THEME}]}),
    ],
)
def test_other_choices_are_no_variants(offers, other):
    assert offers(TOP + other + BUY) == [("Olive Oil", "4.00")]


def test_the_variant_that_the_page_opens_with_comes_first(offers):
    data = script({"title": "Olive Oil", "variants": THEME})
    assert offers(TOP.replace("4.00", "18.00") + data + BUY) == SIZES[::-1]


def test_names_come_from_data_where_markup_has_only_codes(offers):
    marked = {
        "@type": "Product",
        "name": "Olive Oil",
        "offers": [{"sku": "A1", "price": "4.00"}, {"sku": "A2", "price": "18.00"}],
    }
    data = script({"a": {"sku": "A1", "size": "250 ml", "price": 4}, "b": {"sku": "A2", "size": "1.5 l", "price": 18}})
    assert offers(f'{TOP}<script type="application/ld+json">{json.dumps(marked)}</script>{data}') == SIZES


def test_a_page_that_its_scripts_draw(offers):
    data = script([{"title": "Linseed Oil", "variants": THEME[::-1]}, {"title": "Olive Oil", "variants": THEME}])
    assert offers(f"<title>Olive Oil | Sedge</title>{data}") == SIZES


def test_drop_downs_on_a_page_of_several_products(offers):
    cards = "".join(
        f"<div><h3>{name}</h3>{select(('', f'250 g - ${n}.00'), ('', f'1 kg - from ${3 * n}.00'))}{BUY}</div>"
        for name, n in (("Assam", 4), ("Sencha", 5), ("Oolong", 6))
    )
    bands = "<h3>Filter</h3>" + select(("", "Under $10"), ("", "Over $10"))
    found = offers(f"<title>Teas</title><h1>Teas</h1>{bands}{cards}")
    assert (len(found), found[2:4]) == (6, [("Sencha 250 g", "5.00"), ("Sencha 1 kg", "15.00")])
