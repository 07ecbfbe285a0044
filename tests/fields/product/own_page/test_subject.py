import json
from decimal import Decimal

import pytest

RELATED = "<h2>You may also like</h2>" + "".join(
    f"<li><a href='/p/{n}'><h3>Spare Wick {n}</h3></a><p>${n}.00</p></li>" for n in (3, 4, 5)
)


def json_ld(**item):
    return f'<script type="application/ld+json">{json.dumps({"@type": "Product"} | item)}</script>'


def test_json_ld(mine):
    offer = {"price": 45.5, "priceCurrency": "CAD", "availability": "https://schema.org/InStock"}
    markup = json_ld(name="Storm Lantern", sku="SL-9", gtin13="2000000000008", brand={"name": "Lumo"}, offers=offer)
    lantern, *others = mine(RELATED + "<h1>Storm Lantern</h1><p>$45.50</p>" + markup)
    assert (lantern.name, lantern.price, lantern.currency) == ("Storm Lantern", Decimal("45.5"), "CAD")
    assert (lantern.sku, lantern.gtin, lantern.brand, lantern.availability) == (
        "SL-9",
        "2000000000008",
        "Lumo",
        "InStock",
    )
    assert [(other.price, other.currency) for other in others] == [(3, "CAD"), (4, "CAD"), (5, "CAD")]


def test_microdata_and_open_graph(offers):
    microdata = """<div itemscope itemtype="https://schema.org/Product"><h1 itemprop=name>Storm Lantern</h1>
        <p itemprop=offers itemscope itemtype="https://schema.org/Offer"><b itemprop=price>$1,045.00</b></p></div>"""
    graph = '<meta property=og:title content="Storm Lantern"><meta property=product:price:amount content=1045.00>'
    assert offers(microdata) == offers(graph) == [("Storm Lantern", "1045.00")]


def test_markup_uses_a_point_whatever_the_country(offers):
    assert offers(json_ld(name="Prego", offers={"price": "3.350"}), country="BR") == [("Prego", "3.350")]


def test_a_discount_on_the_page_beats_the_list_price_in_markup(mine):
    html = json_ld(name="Storm Lantern", offers={"price": "60"}) + "<h1>Storm Lantern</h1><p><del>$60</del> $45</p>"
    [lantern] = mine(html)
    assert (lantern.price, lantern.old_price) == (45, 60)


def test_a_related_products_price_is_not_taken(mine):
    products = mine(json_ld(name="Storm Lantern") + "<h1>Storm Lantern</h1><p>Call for a quote</p>" + RELATED)
    assert (products[0].name, products[0].price) == ("Storm Lantern", None)


def test_variants_give_the_lowest_price_in_stock(mine):
    variants = [{"price": "20", "availability": "OutOfStock"}, {"price": "25"}, {"price": "30"}]
    [lantern] = mine(json_ld(name="Storm Lantern", offers=variants))
    assert (lantern.price, lantern.from_price) == (25, True)


def test_a_page_with_no_markup(mine):
    html = """<title>Storm Lantern | Lumo</title><p>Free delivery over $80</p>
        <h1>Storm Lantern</h1><p>Item #: 4471-B</p>
        <p>Was $60.00</p><p>Now $45.00</p><button>Add to basket</button><dl><dt>EAN<dd>2000000000008</dl>"""
    lantern = mine(html + RELATED)[0]
    assert (lantern.name, lantern.price, lantern.old_price) == ("Storm Lantern", 45, 60)
    assert (lantern.sku, lantern.gtin) == ("4471-B", "2000000000008")


def test_a_category_is_no_product(offers):
    html = "<title>Wicks</title><meta property=og:type content=product><h1>Wicks</h1>" + RELATED
    assert [name for name, _ in offers(html)] == ["Spare Wick 3", "Spare Wick 4", "Spare Wick 5"]


@pytest.mark.parametrize("price", ["NaN", "-5", "1e999", "", "call us", "9" * 400, None, [], {"a": 1}, 0])
def test_a_bad_price_in_markup_is_no_price(mine, price):
    [lantern] = mine(json_ld(name="Storm Lantern", gtin13="2000000000001", offers={"price": price}))
    assert (lantern.price, lantern.gtin) == (None, None)
