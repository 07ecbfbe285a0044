import html
import json

import pytest

TEAS = [("Assam Leaf 250 g", "9.50"), ("Sencha 100 g", "11.00")]


def script(document):
    return f'<script type="application/json">{json.dumps(document)}</script>'


def cents(price):
    return int(price.replace(".", ""))


@pytest.mark.parametrize(
    "shape",
    [
        lambda name, price: {"title": name, "price": {"amount": price, "currencyCode": "USD"}},
        lambda name, price: {"productName": name, "sale_price": f"${price}"},
        lambda name, price: {"name": name, "slug": "t", "price_cents": cents(price)},
        lambda name, price: {"name": name, "price": {"centAmount": cents(price), "currencyCode": "USD"}},
        lambda name, price: {"name": name, "price": {"value": cents(price), "formatted": f"${price}"}},
        lambda name, price: {
            "node": {"title": name, "handle": "t", "priceRange": {"minVariantPrice": {"amount": price}}}
        },
        lambda name, price: {"nome": name, "preco": price, "sku": name[:3]},
    ],
)
def test_products_are_known_by_their_shape(offers, shape):
    assert offers(script({"props": {"list": [shape(*tea) for tea in TEAS]}})) == TEAS


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: f"<script>window.__STATE__ = {text};</script>",
        lambda text: f"<script>window.s = JSON.parse({json.dumps(text.replace('{', '{ '))})</script>",
        lambda text: f"<script>self.__next_f.push([1,{json.dumps('2a:' + text)}])</script>",
        lambda text: f'<div data-props="{html.escape(text)}"></div>',
    ],
)
def test_wherever_the_data_lies(offers, wrap):
    teas = [{"title": name, "price": price, "currency": "USD"} for name, price in TEAS]
    assert offers(wrap(json.dumps({"teas": teas}))) == TEAS


def test_what_has_a_name_and_a_price_and_is_not_for_sale(offers):
    rate = {"name": "Express", "price": "12.00", "currency": "USD"}
    assert offers(script({"shippingMethods": [rate], "cart": {"items": [rate]}})) == []


def test_a_page_that_shows_its_prices_is_read_as_shown(offers):
    cards = "".join(f"<li><h3>Teapot {n}</h3><p>${n}.00</p>" for n in (3, 4, 5))
    assert len(offers(cards + script([{"name": "Promoted Mug", "price": "$7.00"}]))) == 3


@pytest.mark.parametrize(
    "odd", [None, True, [], {}, [[1]], "x" * 5000, -1, 10**400, "²", {"price": {"price": {"price": {}}}}, [None, {}]]
)
def test_odd_values_cost_nothing_else(offers, odd):
    keys = "name price variants options sku currency fractionDigits available url brand handle optionPrices".split()
    broken = [{"title": "Odd", "price": 0, "variants": [{"price": 0, key: odd}], key: odd} for key in keys]
    found = offers(script([*broken, {"title": "Sencha", "price": "$11.00"}]))
    assert ("Sencha", "11.00") in found
