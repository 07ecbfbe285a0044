"""What stands around a shop's products, and looks like more of them."""

import json

import pytest

from minerador.money.amounts import find_prices


def own_page(body, name="Fell Kettle", offers=None):
    offers = offers or {"@type": "Offer", "price": "40", "priceCurrency": "USD"}
    markup = json.dumps({"@type": "Product", "name": name, "offers": offers})
    return (
        f"<title>{name}</title><script type=application/ld+json>{markup}</script>"
        f"<main><h1>{name}</h1><p class=price>$40</p><button>Add to cart</button>{body}</main>"
    )


def sizes(*names):
    return [{"@type": "Offer", "name": name, "price": 40 + 5 * step} for step, name in enumerate(names)]


def entries(*texts):
    return "<ul>" + "".join(f"<li>{text}</li>" for text in texts) + "</ul>"


def cards(*texts):
    return "".join("<div class=c><h3>{}</h3><p>{}</p></div>".format(*text.split("|", 1)) for text in texts)


CLUTTER = {
    "its price under another caption": "<p>Steel.<p>Light.<div><h2>Built To Last</h2><p class=price>$40</p></div>",
    "other sellers": "<p>Steel.<p>Light.<div><h2>Other Sellers</h2><p class=price>$37</p></div>",
    "identifiers": "<p>Steel.<p>Light.<dl><dt>bulk_rate_1<dd>$38<dt>bulk_rate_2<dd>$35</dl>",
    "surcharges": entries("<a href=/a>Copper Lid</a>+$6", "<a href=/b>Long Spout</a>+$9"),
    "a promotion": entries("<a href=/r>Tell A Friend To Earn $5 Off Your Next Purchase Of $30+</a>"),
    "two order values": "<p><a href=/s>Parcels Leave Daily</a></p>"
    + entries("Free shipping for orders over $300 (Trade) and $90 (Retail)"),
}


@pytest.mark.parametrize("case", CLUTTER)
def test_a_products_page_gives_that_product_alone(offers, case):
    assert offers(own_page(CLUTTER[case])) == [("Fell Kettle", "40")]


def test_unlinked_cards_beside_it_stay_even_at_its_price(offers):
    page = own_page("<h2>Related products</h2>" + cards("Fell Pan|$40", "Fell Mug|$12"))
    assert offers(page) == [("Fell Kettle", "40"), ("Fell Pan", "40"), ("Fell Mug", "12")]


def test_words_for_screen_readers_are_no_part_of_an_option(offers):
    buttons = "".join(
        f"<input type=radio name=finish id={name} value={name} data-price={price}>"
        f"<label for={name}>{name}<span class=visually-hidden>Choice is not on sale</span></label>"
        for name, price in (("Matt", 40), ("Polished", 45))
    )
    assert offers(own_page(buttons + "<p>Steel.")) == [("Fell Kettle Matt", "40"), ("Fell Kettle Polished", "45")]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("Tarn 2L Kettle", ("Red / 2L", "Blue / 2L"), ["Tarn 2L Kettle Red", "Tarn 2L Kettle Blue"]),
        ("Tarn K2 Camp Kettle", ("Tarn K2 (Red) Camp Kettle", "Tarn K3 Camp Kettle"), None),
    ],
)
def test_a_variants_name_says_nothing_twice(offers, name, options, expected):
    assert [found for found, _ in offers(own_page("", name, sizes(*options)))] == (expected or list(options))


LISTS = {
    "currencies": cards("Oak Tray|$20", "Ash Bowl|$30") + entries("CAD: $27", "AUD: $31", "KWD: $6.150"),
    "add-ons": entries("Oak Tray $20", "Add handles $4", "Ash Bowl $30", "With Lid $1", "Elm Board $25"),
    "badges": cards("In 20+ people's carts Oak Tray|$20", "Ash Bowl|$30"),
    "subscriptions": cards("Oak Tray|$20<p>or $19 (5% off) with Auto-Delivery", "Ash Bowl|$30"),
    "names in two parts": "".join(
        f"<div class=c><p><span class=range-name>{wood}</span> <span class=model-name>{thing}</span><p>${price}</div>"
        for wood, thing, price in (("Oak", "Tray", 20), ("Ash", "Bowl", 30))
    ),
}


@pytest.mark.parametrize("case", LISTS)
def test_a_list_gives_its_products_alone(offers, case):
    assert [each for each in offers(LISTS[case]) if each[0] != "Elm Board"] == [("Oak Tray", "20"), ("Ash Bowl", "30")]


def test_one_name_like_a_surcharge_or_a_currency_stays(offers):
    assert len(offers(entries("Stream+ $8", "CUP $4", "Ash Bowl $30"))) == 3


def test_a_page_headed_as_delivery_charges_sells_nothing(offers):
    assert offers("<h1>Versandkosten</h1><h2>Inland</h2><h3>Eilig</h3>" + entries("Früh 18 €", "Mittags 15 €")) == []


def test_pence(offers):
    assert offers(entries("Bread Roll 50p", "Rye Loaf £3.20"), country="GB") == [
        ("Bread Roll", "0.50"),
        ("Rye Loaf", "3.20"),
    ]


@pytest.mark.parametrize(("text", "country"), [("720p", "GB"), ("until 10p.m.", "GB"), ("XR-50p", "GB"), ("50p", "US")])
def test_what_is_not_pence(text, country):
    assert find_prices(text, country) == []


def test_a_size_under_its_price_is_no_caption_of_the_next(offers):
    page = "<h1>Coffee beans</h1>" + cards("$9|250g", "$16|500g", "$30|1kg")
    assert offers(page) == [("Coffee beans 250g", "9"), ("Coffee beans 500g", "16"), ("Coffee beans 1kg", "30")]


def test_a_price_is_no_heading_for_a_name(offers):
    page = "<h1>Massage</h1>" + "".join(f"<div><h2>${n + 15}</h2><h4>{n} minutes</h4></div>" for n in (30, 60, 90))
    assert offers(page)[0] == ("Massage 30 minutes", "45")


@pytest.mark.parametrize(
    "table",
    [
        "<tr><td>11<td>Rye<td>8,50<td>€<tr><td>12<td>Spelt<td>9,50<td>€<tr><td>13<td>Oat<td>7,50<td>€",
        "<tr><th>Code<th>Name<th>Price €<tr><td>11<td>Rye<td>8,50<tr><td>12<td>Spelt<td>9,50<tr><td>13<td>Oat<td>7,50",
    ],
)
def test_a_sign_does_not_join_the_next_rows_number(offers, table):
    assert offers(f"<title>Menu</title><table>{table}</table>", country="DE") == [
        ("Rye", "8.50"),
        ("Spelt", "9.50"),
        ("Oat", "7.50"),
    ]


def test_the_menu_is_no_column_of_names(offers):
    menu = "<nav>" + entries("<a href=/>Home</a>", "<a href=/i>Info</a>", "<a href=/c>Staff</a>") + "</nav>"
    found = offers(f"{menu}<main><h1>Rates</h1><p>$30 for a haircut<p>$15 for a trim<p>$35 for a shave</main>")
    assert not {"Home", "Info", "Staff"}.intersection(name for name, _ in found)
