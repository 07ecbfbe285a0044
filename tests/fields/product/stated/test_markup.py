import json
from decimal import Decimal

import pytest

from minerador.fields.product.stated.markup import marked_offers
from minerador.page.page import Page


def ld(*items):
    return f'<script type="application/ld+json">{json.dumps({"@graph": list(items)})}</script>'


def kettle(offers, **more):
    return ld({"@type": "Product", "name": "Tin Kettle", "offers": offers} | more)


def spec(price, **more):
    return {"@type": "UnitPriceSpecification", "price": price, "priceCurrency": "USD"} | more


def size(name, price, sku, **more):
    return {"@type": "Product", "name": f"Olive Oil - {name}", "sku": sku, "offers": {"price": price}} | more


@pytest.mark.parametrize(
    "other",
    [
        spec("4.95") | {"@type": "DeliveryChargeSpecification"},
        spec("3.00", priceComponentType="https://schema.org/Installment"),
        spec("4.00", referenceQuantity={"value": 100, "unitCode": "MLT"}),
        spec("24.00", validForMemberTier={"@id": "#gold"}),
        spec("21.00", eligibleQuantity={"minValue": 10}),
        spec("36.00", priceType="https://schema.org/StrikethroughPrice"),
    ],
)
def test_the_price_is_the_specification_that_anyone_pays(offers, other):
    assert offers(kettle({"priceSpecification": [other, spec("30.00")]})) == [("Tin Kettle", "30.00")]


def test_the_other_specifications_are_kept_for_what_they_are(mine):
    by_measure = spec("4.00", referenceQuantity={"value": 100, "unitCode": "MLT"})
    prices = [spec("30", priceType="RegularPrice"), by_measure, spec("24", priceType="SalePrice")]
    [found] = mine(kettle({"priceSpecification": prices}))
    assert (found.price, found.old_price, found.unit_price, found.unit) == (24, 30, 4, "100 ml")


def test_tax(mine):
    net, gross = spec("10", valueAddedTaxIncluded=False), spec("12", valueAddedTaxIncluded=True)
    [both], [only_net] = (mine(kettle({"priceSpecification": prices})) for prices in ([net, gross], net))
    assert (both.price, both.tax, both.net_price) == (12, "included", 10)
    assert (only_net.price, only_net.tax, only_net.net_price) == (10, "excluded", None)


@pytest.mark.parametrize(
    "unlike",
    [
        {"priceCurrency": "GBP"},
        {"businessFunction": "http://purl.org/goodrelations/v1#LeaseOut"},
        {"itemCondition": "https://schema.org/UsedCondition"},
        {"availability": "https://schema.org/Discontinued"},
        {"eligibleQuantity": {"minValue": 500}},
    ],
)
def test_a_lower_offer_of_another_kind_does_not_win(mine, unlike):
    [found] = mine(kettle([{"price": "12", "priceCurrency": "USD"} | unlike, {"price": "30", "priceCurrency": "USD"}]))
    assert (found.price, found.currency, found.from_price) == (30, "USD", False)


def test_aggregates(mine):
    whole = {"@type": "AggregateOffer", "lowPrice": 12, "highPrice": 30}
    parts = [{"price": 12, "availability": "OutOfStock"}, {"price": 30, "availability": "InStock"}]
    [summed] = mine(kettle(whole | {"offers": parts}))
    [on_sale] = mine(kettle(whole | {"priceSpecification": spec(12, priceType="SalePrice")}))
    assert (summed.price, summed.availability, on_sale.price, on_sale.from_price) == (30, "InStock", 12, True)


def test_each_offer_keeps_its_own_codes(mine):
    found = mine(kettle([{"price": "45", "sku": "TK9", "gtin13": "2000000000008"}, {"price": "30", "sku": "TK6"}]))
    assert [(each.name, each.price, each.sku, each.gtin, each.group) for each in found] == [
        ("Tin Kettle TK6", 30, "TK6", None, "Tin Kettle"),
        ("Tin Kettle TK9", 45, "TK9", "2000000000008", "Tin Kettle"),
    ]


GROUP = {"@type": "ProductGroup", "@id": "#oil", "name": "Olive Oil", "productGroupID": "G1", "brand": "Sedge"}
SIZES = [size("250 ml", "4.00", "O-25"), size("2 l", "18.00", "O-200")]


@pytest.mark.parametrize(
    "items",
    [
        [GROUP | {"hasVariant": SIZES}],
        [GROUP | {"hasVariant": [{"@id": "#0"}, {"@id": "#1"}]}, *(s | {"@id": f"#{n}"} for n, s in enumerate(SIZES))],
        [GROUP, *(each | {"isVariantOf": {"@id": "#oil"}} for each in SIZES)],
        [*(each | {"inProductGroupWithID": "G1"} for each in SIZES), GROUP],
        [GROUP | {"hasVariant": [each | {"name": "Olive Oil", "size": each["name"][12:]} for each in SIZES]}],
    ],
)
def test_a_group_however_it_is_tied_to_its_variants(mine, items):
    assert [(each.name, each.price, each.sku, each.group, each.brand) for each in mine(ld(*items))] == [
        ("Olive Oil 250 ml", 4, "O-25", "Olive Oil", "Sedge"),
        ("Olive Oil 2 l", 18, "O-200", "Olive Oil", "Sedge"),
    ]


def test_many_alike_variants_share_a_row_and_lose_no_code(mine):
    flavours = [size(f"500 ml / {name}", "8", name[:3].upper()) for name in ("Lemon", "Basil", "Chilli", "Garlic")]
    gone = size("500 ml / Truffle", "8", "TRU", offers={"price": "8", "availability": "OutOfStock"})
    shared, truffle, large = mine(ld(GROUP | {"hasVariant": [*flavours, gone, size("1 l", "8", "BIG")]}))[:3]
    rows = {each.name: each for each in (shared, truffle, large)}
    assert rows["Olive Oil 500 ml"].features == "Lemon (LEM), Basil (BAS), Chilli (CHI), Garlic (GAR)"
    assert rows["Olive Oil 500 ml / Truffle"].availability == "OutOfStock"
    assert rows["Olive Oil 1 l"].sku == "BIG"


def test_references_are_followed(mine):
    html = ld(
        {"@type": "Product", "name": "Ash Stool", "mpn": "A4", "brand": {"@id": "#b"}, "offers": [{"@id": "#o"}]},
        {"@type": "Brand", "@id": "#b", "name": "Sedge Works"},
        {"@type": "Offer", "@id": "#o", "priceSpecification": {"@id": "#p"}},
        spec("58.00") | {"@id": "#p"},
    )
    [stool] = mine(html + "<h1>Ash Stool</h1>")
    assert (stool.price, stool.brand, stool.mpn) == (58, "Sedge Works", "A4")


@pytest.mark.parametrize(
    ("written", "state"),
    [
        ("schema:OutOfStock", "OutOfStock"),
        ({"@id": "https://schema.org/InStock"}, "InStock"),
        ("https://schema.org/MadeToOrder", "MadeToOrder"),
        ("Reserved", "Reserved"),
        ("ask us", None),
    ],
)
def test_stock(mine, written, state):
    assert mine(kettle({"price": 5, "availability": written}))[0].availability == state


def test_rarer_forms(offers):
    rdfa = """<div vocab="https://schema.org/" typeof=Product><b property=name>Tin Kettle</b>
        <i property=offers typeof=Offer><meta property=price content=30></i></div>"""
    compound = {"@type": "CompoundPriceSpecification", "priceComponent": [spec("30")]}
    alias = ld({"type": "Product", "name": "Tin Kettle", "offers": {"type": "Offer", "price": "30"}})
    assert offers(rdfa) == offers(kettle({"priceSpecification": compound})) == offers(alias) == [("Tin Kettle", "30")]
    assert offers(kettle({"price": "1.25E7"})) == [("Tin Kettle", "12500000")]


@pytest.mark.parametrize(("until", "expired"), [("2019-12-31", True), ("2026-12-01", False), ("soon", False)])
def test_a_price_past_its_last_day_is_marked(until, expired):
    html = kettle({"price": 5, "priceValidUntil": until})
    page = Page("http://shop.example/", html.encode(), fetched_at="2026-12-01T09:30:00Z")
    [offer] = marked_offers(page, "US")
    assert ("price_expired" in offer.signs(), offer.product.price) == (expired, Decimal(5))


def test_groups_that_hold_each_other_end(mine):
    one, other = ({"@id": f"#{n}", "name": "Olive Oil", "hasVariant": {"@id": f"#{1 - n}"}} for n in (0, 1))
    assert not [each for each in mine(ld(GROUP | one, GROUP | other)) if each.price]
