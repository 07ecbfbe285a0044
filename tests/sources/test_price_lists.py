import pytest
from made_pdfs import make_pdf

from minerador.page.site import Status
from minerador.store.archive import pack

PRICE_LIST = make_pdf([(50, 50, "Price list of the Acme anvil works"), (50, 80, "Farrier Anvil"), (300, 80, "$349.00")])
DAMAGED = (200, b"%PDF-1.4 and no more", {"Content-Type": "application/pdf"})


@pytest.mark.parametrize(
    "html",
    [
        '<a href="/files/2026/03/Preisliste_2026.pdf">Download</a>',
        '<a href="/files/2026/03/a1.pdf">See the full list of our prices for this year</a>',
        '<p>Notre grille tarifaire : <a href="/files/2026/03/a1.PDF?v=2">télécharger</a></p>',
        '<embed src="/files/2026/03/cardapio.pdf">',
        '<a href="/files/download?id=3">Price list</a>',
    ],
)
def test_a_pdf_that_promises_prices_is_fetched_and_noted_if_unreadable(web, html):
    others = [("/terms.pdf", "Terms"), ("/manual.pdf", "Manual"), ("http://maker.example/prices.pdf", "Prices")]
    site = web.crawl({"/": web.page("Home", *others) + html, "*": DAMAGED})
    [_, path] = web.asked()
    assert (site.status, len(site.pages), path[:7]) == (Status.OK, 1, "/files/")
    assert site.notes[0].startswith(f"{path} is ")


def test_any_pdf_on_a_page_of_prices_is_fetched_but_its_terms(web):
    web.crawl({"/": web.page("Home", "/prices"), "/prices": web.page("Prices", "/2026.pdf", "/terms.pdf")})
    assert web.asked() == ["/", "/prices", "/2026.pdf"]


def test_a_price_list_may_lie_with_the_sites_builder(web):
    web.sites["cdn.shopify.com"] = web.sites["files.example"] = {"*": DAMAGED}
    home = web.page("Home", "http://cdn.shopify.com/rates.pdf", "/s/menu.pdf")
    web.crawl({"/": home, "/s/menu.pdf": web.redirect("http://files.example/1")})
    assert (web.asked("cdn.shopify.com"), web.asked("files.example")) == (["/rates.pdf"], ["/1"])


@pytest.mark.parametrize("content_type", ["application/pdf", "application/octet-stream"])
def test_a_price_list_is_a_page_whether_crawled_archived_or_saved(web, load, tmp_path, content_type):
    home = web.page("Home", "/prices.pdf")
    crawled = web.crawl({"/": home, "/prices.pdf": (200, PRICE_LIST, {"Content-Type": content_type})})
    (tmp_path / "a.warc.gz").write_bytes(pack(crawled.pages))
    (folder := tmp_path / "acme.example").mkdir()
    (folder / "index.html").write_text(home)
    (folder / "prices.pdf").write_bytes(PRICE_LIST)
    for site in (crawled, *load(tmp_path / "a.warc.gz").values(), *load(folder).values()):
        assert [("Farrier Anvil" in page.text, page.url) for page in site.pages] == [
            (False, "http://acme.example/"),
            (True, "http://acme.example/prices.pdf"),
        ]
