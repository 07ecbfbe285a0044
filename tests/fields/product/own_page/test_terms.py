import json

import pytest

BUY = "<button>Add to cart</button>"
RELATED = "<h2>You may also like</h2>" + "".join(
    f"<li><a href='/p/{n}'><h3>Spare Strap {n}</h3></a><p>SKU: S-90{n}</p><p>${n}.00</p><p>Sold out</p>"
    for n in (3, 4, 5)
)


def page(body, sku=None, **offer):
    item = {"@type": "Product", "name": "Head Torch", "sku": sku, "offers": {"priceCurrency": "USD"} | offer}
    markup = f'<script type="application/ld+json">{json.dumps(item)}</script>' if offer else ""
    return f"<title>Head Torch</title>{markup}<h1>Head Torch</h1>{body}"


@pytest.mark.parametrize(
    ("body", "price"),
    [
        ("<p>$29.00</p>", 29),
        ("<p>$29.00 each</p>", 29),
        ("<p>Club members: $34.00</p><p>$39.00</p>", 39),
        ("<p>Add a case for $9.00</p>", 34),
        ("<p>$9.00</p><p>Spare lens</p><p>Yours for</p><p>$34.00</p>", 34),
        ("<p>€31.00</p>", 34),
        ("<p>Loading</p>" + RELATED, 34),
    ],
)
def test_a_plainly_shown_price_beats_the_markup(mine, body, price):
    assert mine(page(body, price="34.00"))[0].price == price


def test_a_count_marked_up_as_a_price(offers):
    markup = json.dumps({"@type": "Product", "name": "Samosa", "offers": {"price": "2"}})
    menu = "<h1>Menu</h1><ul><li>Samosa(2) $5.49<li>Dal plate $11.99<li>Garlic naan $3.25</ul>"
    found = offers(f'<title>Menu</title><script type="application/ld+json">{markup}</script>{menu}')
    assert [price for _, price in found] == ["5.49", "11.99", "3.25"]


@pytest.mark.parametrize(
    ("body", "marked", "state"),
    [
        ("<button disabled>Sold out</button>", "InStock", "OutOfStock"),
        ("<p>Niet op voorraad</p><button disabled>In winkelwagen</button>", "InStock", "OutOfStock"),
        ("<p>Sorry, this item is currently out of stock.</p>", "InStock", "OutOfStock"),
        ("<p>We will write to you if it is sold out.</p>", "InStock", "InStock"),
        ("<p>XL - sold out</p>", "InStock", "InStock"),
        ("<div><b>Sale</b> <b>Sold out</b></div>", "InStock", "InStock"),
        ("<span>Derzeit nicht verfügbar</span><button disabled>In den Warenkorb</button>", "InStock", "OutOfStock"),
        ("<p>Rupture de stock</p>", "InStock", "OutOfStock"),
        ("<p>Nicht auf Lager</p>", "InStock", "OutOfStock"),
        ("<p>Non disponibile</p>", None, "OutOfStock"),
        ("<input type=submit value='Agotado' disabled>", "InStock", "OutOfStock"),
        ("<p>In stock</p>" + BUY, "OutOfStock", "InStock"),
        (BUY, "OutOfStock", "OutOfStock"),
        ("<div style='display:none'>Sold out</div><p>In stock</p>" + BUY, None, "InStock"),
        ("<div><span class=hidden>Sold out</span></div>", "InStock", "InStock"),
        ("<div>Sold out</div>" + BUY, "InStock", "InStock"),
        ("<ul><li><p>XL</p><p>Sold out</p></ul>", "InStock", "InStock"),
        ("<form><input type=submit value='Adicionar ao carrinho'></form>", None, "InStock"),
        (RELATED, "InStock", "InStock"),
        ("<p>A bright lamp.</p>", None, None),
    ],
)
def test_stock(mine, body, marked, state):
    assert mine(page(f"<p>$34.00</p>{body}", price="34.00", availability=marked))[0].availability == state


@pytest.mark.parametrize(
    ("body", "marked", "path", "sku"),
    [
        ("<p>Artikelnummer: HT-400</p>", "9917", "torch", "HT-400"),
        (RELATED, "9917", "torch", "9917"),
        (RELATED, None, "torch", None),
        ("<p>Black - 4410/220</p>", "88-1", "torch-p04410220.html", "4410/220"),
        ("<p>Tuote: 7712345</p><input type=hidden name=product_id value=7712345>", None, "torch", "7712345"),
        ("<div data-product-id=7712345></div>", None, "torch-7712345", "7712345"),
        ("<p>Lumens: 12000</p>", None, "torch-12000-lumen", None),
        ("<p>Use code SAVE20</p>", None, "torch", None),
    ],
)
def test_sku(mine, body, marked, path, sku):
    assert mine(page(f"<p>$34.00</p>{body}", marked, price="34.00"), path=path)[0].sku == sku
