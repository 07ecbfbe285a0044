import pytest

from minerador.page.site import Status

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
