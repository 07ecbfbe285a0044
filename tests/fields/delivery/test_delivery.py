import pytest

from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.record.loading import load_ontology

RATES = """<h1>Getting your order to you</h1><table><tr><th>Service</th><th>Price</th></tr>
<tr><td>Standard (3-5 days)</td><td>£6.95</td></tr><tr><td>Next working day</td><td>£12.50</td></tr>
<tr><td>Highlands and Islands</td><td>£24.00</td></tr></table><p>Standard is free on orders over £75.</p>"""


def terms(country, html, path=""):
    page = Page(f"http://oxlip.example/{path}", html.encode())
    return [
        str(claim.value) for claim in Reading("oxlip.example", (page,), load_ontology(), country).kept("delivery_terms")
    ]


@pytest.mark.parametrize(
    ("country", "text", "expected"),
    [
        ("US", "Free shipping on orders $60+", "free over 60 USD, in US"),
        ("US", "<b>Free shipping</b><p>On orders of $60 or more", "free over 60 USD, in US"),
        ("US", "Free shipping on every order", "0 USD, in US"),
        ("US", "Flat rate shipping $8 | Express shipping $20", "8 USD, in US"),
        (
            "GB",
            "Orders under £40 have a £3.95 delivery charge, and are free over £40",
            "3.95 GBP, free over 40 GBP, in GB",
        ),
        ("GB", "Spend £50 for free UK delivery", "free over 50 GBP, in GB"),
        ("GB", "Free delivery when you spend £50", "free over 50 GBP, in GB"),
        ("BR", "Frete grátis para compras acima de R$ 199,90", "free over 199.90 BRL, in BR"),
        ("DE", "Versandkosten 4,95 €, ab 49 € versandkostenfrei", "4.95 EUR, free over 49 EUR, in DE"),
        ("FR", "Livraison offerte dès 60 € d'achat", "free over 60 EUR, in FR"),
        ("ES", "Envío gratis en pedidos superiores a 45 €", "free over 45 EUR, in ES"),
        ("IT", "Spedizione gratuita sopra i 59 €. Spese di spedizione: 6,90 €", "6.90 EUR, free over 59 EUR, in IT"),
        ("NL", "Gratis verzending vanaf € 35,-", "free over 35 EUR, in NL"),
    ],
)
def test_banners(country, text, expected):
    assert terms(country, f"<p>{text}") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Members get free shipping on all orders",
        "Oak Stool $58.00 Free shipping",
        "Return shipping costs $7",
        "Free international shipping over $300",
        "Sign up for free delivery on your first order over $30",
    ],
)
def test_what_is_not_the_ordinary_terms(text):
    assert terms("US", f"<p>{text}") == []


@pytest.mark.parametrize("path", ["delivery", "page-7"])
def test_a_table_of_rates(path):
    assert terms("GB", RATES, path) == ["6.95 GBP, free over 75 GBP, in GB"]


def test_other_countries_follow_the_shops_own():
    html = "<h1>Versand</h1><table><tr><td>Österreich<td>9,90 €<tr><td>Deutschland<td>4,90 €</table>"
    assert terms("DE", html) == ["4.90 EUR, in DE", "9.90 EUR, in AT"]


@pytest.mark.parametrize(
    ("country", "html", "expected"),
    [
        (
            "US",
            "<h1>Shipping</h1><table><tr><th>Order<th>Overnight<th>Standard<tr><td>$0 - $49.99<td>$24.99<td>$6.99"
            "<tr><td>$50 and up<td>$19.99<td>FREE</table>",
            "6.99 USD, free over 50 USD, in US",
        ),
        ("US", "<p>$3 shipping on orders $35-$58.99<p>$7 shipping on orders under $35", "7 USD, in US"),
        ("US", "<h3>Shipping</h3><p>Standard (4-7 days): $6, free over $80", "6 USD, free over 80 USD, in US"),
        ("US", "<p>Free shipping on orders over $50, otherwise $4.99", "4.99 USD, free over 50 USD, in US"),
        ("US", "<p>You're $75 away from free shipping", "free over 75 USD, in US"),
        ("US", "<h1>Shipping</h1><p>Shipping from $4.50", "4.50 USD, in US"),
        ("GB", "<h1>Delivery</h1><p>Minimum order value is £20. Delivery costs £4.50.", "4.50 GBP, in GB"),
        ("GB", "<h1>Delivery</h1><p>All orders are sent free within the UK. Next day is £5.", "0 GBP, in GB"),
        (
            "FR",
            "<p>Les frais de livraison sont de 5,90 € pour une commande inférieure à 49 €. Au-delà, port offert.",
            "5.90 EUR, free over 49 EUR, in FR",
        ),
    ],
)
def test_order_values_are_told_from_fees(country, html, expected):
    assert terms(country, html) == [expected]


def test_a_florists_prices_are_no_fees():
    assert terms("US", "<h1>Flower delivery</h1><img src=a.jpg><p>Spring posy<p>$30.00") == []


def test_of_two_order_values_the_publics_counts():
    assert terms("US", "<p>Free shipping over $300 (Trade) and $90 (Retail)") == ["free over 90 USD, in US"]


def test_terms_in_another_countrys_money_are_that_countrys():
    html = "<p>Free shipping over $60<p>Canada shipping is free over CA$90<p>USA shipping is free over $60"
    assert sorted(terms("GB", html)) == ["free over 60 USD, in US", "free over 90 CAD, in CA"]


def test_plus_tax_is_no_lowest_order_value():
    assert terms("GB", "<h1>Delivery</h1><p>Standard delivery is £6.00 + VAT.") == ["6.00 GBP, in GB"]


def test_a_column_of_order_values_for_free_delivery():
    head = "<h1>Delivery</h1><table><tr><th>Country<th>Delivery charge<th>Free delivery over"
    rows = "<tr><td>United Kingdom<td>£4.90<td>£50<tr><td>Ireland<td>£14.90<td>£100"
    assert terms("GB", head + rows) == ["4.90 GBP, free over 50 GBP, in GB", "14.90 GBP, free over 100 GBP, in IE"]


def test_each_country_of_a_list_has_the_terms():
    html = "<h1>Delivery</h1><p>Delivery to the UK and Ireland is £5.95.<p>Austria, Belgium: £12.90"
    assert terms("GB", html) == ["5.95 GBP, in GB", "5.95 GBP, in IE", "12.90 GBP, in AT", "12.90 GBP, in BE"]
