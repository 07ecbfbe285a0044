"""A shop on loopback, mined from the command line."""

import json
from urllib.parse import parse_qs

import pytest
from sources.conftest import Web

SHOPIFY = '<script>Shopify.currency = {"active":"CAD","rate":"1.0"};</script>'
WOO = '<link rel="stylesheet" href="/wp-content/plugins/woocommerce/a.css">'
CARDS = "".join(
    f'<li><a href="/collections/all/products/oil-{n}"><h3>Oil No {n}</h3></a>From ${n}.00' for n in (1, 2, 3)
)


def shopify_product(n):
    sizes = [("250 ml", f"{n}.00", True), ("1 l", f"{3 * n}.50", False)]
    variants = [
        {"id": 10 * n + i, "title": size, "option1": size, "sku": f"O{n}-{i}", "price": price, "available": available}
        for i, (size, price, available) in enumerate(sizes)
    ]
    return {"id": n, "title": f"Oil No {n}", "handle": f"oil-{n}", "vendor": "Sedge", "variants": variants}


def woo(number, price, **more):
    prices = {"price": price, "regular_price": price, "sale_price": price, "currency_code": "EUR"}
    return {"id": number, "prices": prices | {"currency_minor_unit": 2}, "is_in_stock": True} | more


def feed(rows):
    return 200, json.dumps(rows), {"Content-Type": "application/json"}


@pytest.fixture
def web():
    web = Web()
    yield web
    web.close()


@pytest.fixture
def crawl(web, command):
    def run(home, reply, pages):
        web.sites[web.address] = {"/": f"<title>Sedge Oils</title><h1>Sedge Oils</h1>{home}", "*": reply}
        return command("mine", f"http://{web.address}/", "--delay", "0", "--max-pages", str(pages))

    return run


def products(command):
    return [each for each in json.loads(command("export", "--format", "jsonl").stdout)["products"] if each["name"]]


def shopify(request):
    if "products.json" in request.path:
        start = (int(parse_qs(request.path.partition("?")[2])["page"][0]) - 1) * 250
        return feed({"products": [shopify_product(n) for n in range(1, 601)[start : start + 250]]})
    n = int(request.path.rpartition("-")[2])
    offer = {"price": f"{n}.00", "sku": f"O{n}-0", "gtin13": "2000000000008"}
    markup = json.dumps({"@type": "Product", "name": f"Oil No {n}", "offers": offer})
    return f'<script type="application/ld+json">{markup}</script><h1>Oil No {n}</h1><p>${n}.00'


def test_a_whole_shopify_catalogue(web, crawl, command):
    done = crawl(SHOPIFY + CARDS, shopify, pages=5)
    found = products(command)
    assert sum("products.json" in path for path in web.asked()) == 3
    assert (len(found), len({each["group"] for each in found}), {each["currency"] for each in found}) == (
        1200,
        600,
        {"CAD"},
    )
    large = next(each for each in found if each["sku"] == "O7-1")
    assert (large["name"], large["price"], large["availability"]) == ("Oil No 7 1 l", "21.50", "OutOfStock")
    assert (large["brand"], large["url"]) == ("Sedge", f"http://{web.address}/products/oil-7")
    assert [each["sku"] for each in found if each["gtin"]] == ["O1-0"]
    assert "cut" not in done.stdout + done.stderr

    asked = len(web.log)
    command("reextract")
    assert (products(command), len(web.log)) == (found, asked)


def test_a_cut_catalogue_is_said(crawl, command):
    done = crawl(SHOPIFY, shopify, pages=2)
    assert len(products(command)) == 500
    assert "cut short" in done.stdout + done.stderr


def test_woocommerce_joins_its_two_feeds(crawl, command):
    def reply(request):
        if "type=variation" in request.path:
            sizes = [(11, "450", "Size: 250 ml, Taste: Mild"), (12, "1105", "Size: 1,5 l, Taste: Mild")]
            return feed(
                [woo(n, price, type="variation", parent=1, name="Oil", variation=text) for n, price, text in sizes]
            )
        soap = woo(2, "300", type="simple", name="Salt &amp; Soap", sku="S-2", permalink="http://shop.example/p/soap/")
        soap["prices"]["regular_price"], soap["on_sale"] = "400", True
        jug = woo(4, "900", type="simple", name="Jug", permalink="http://shop.example/p/jug/", on_sale=False)
        jug["prices"] |= {"sale_price": "700", "regular_price": "950"}
        oil = woo(1, "450", type="variable", name="Oil", variations=[{"id": 11}, {"id": 12}])
        return feed([oil, soap, jug, woo(3, "0", type="simple", name="Press Hire")])

    crawl(WOO + "<h3>Salt &amp; Soap</h3><p>3,00 €</p>", reply, pages=5)
    assert sorted((p["name"], p["price"], p["currency"], p["old_price"], p["group"]) for p in products(command)) == [
        ("Jug", "9.00", "EUR", None, None),
        ("Oil 1,5 l / Mild", "11.05", "EUR", None, "Oil"),
        ("Oil 250 ml / Mild", "4.50", "EUR", None, "Oil"),
        ("Press Hire", None, None, None, None),
        ("Salt & Soap", "3.00", "EUR", "4.00", None),
    ]
