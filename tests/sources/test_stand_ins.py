import pytest

from minerador.page.site import Status

STAND_INS = [
    (Status.PARKED, "<title>acme.example</title><h1>acme.example is for sale!</h1><p>Call 1-800-555-0100</p>"),
    (Status.PARKED, "<p>Este domínio está à venda.</p>"),
    (Status.PARKED, '<script>window.onload=function(){window.location.href="/lander"}</script>'),
    (Status.PARKED, "<title>Welcome to nginx!</title><p>If you see this page, the web server is working.</p>"),
    (Status.PARKED, "<h1>Site em construção</h1>"),
    (Status.BLOCKED, "<title>Just a moment...</title><script>run()</script>"),
    (Status.BLOCKED, "<title>acme.example</title><p>Please verify you are human to go on.</p>"),
    (Status.UNREACHABLE, "<title>404 - Page Not Found | Acme</title><p>Call us: (714) 555-0100</p>"),
    (Status.UNREACHABLE, "<title>Acme</title><h1>Ops! Página não encontrada.</h1>"),
    (Status.NEEDS_JAVASCRIPT, '<noscript>You need to enable JavaScript.</noscript><div id="a"></div><script src=a>'),
    (Status.NEEDS_JAVASCRIPT, '<title>Acme</title><app-root>Loading...</app-root><script src="main.js"></script>'),
    (Status.NEEDS_JAVASCRIPT, '<div id="a"></div><script>var words = [{"name": "Name", "price": "Price"}]</script>'),
]
REAL_PAGES = [
    '<div id="map"></div><script>var stores = [{"name": "Dayton", "address": "410 Dock Ave"}]</script>',
    '<div id="a"></div><script type="application/json">{"tea": {"title": "Assam", "price": {"amount": 9}}}</script>',
    "<title>Studio 404 | Design</title><h1>Studio 404</h1>",
    "<title>Acme Realty</title><p>This house is for sale.</p>",
    "<title>Acme</title><p>New site coming soon. Call (714) 555-0100.</p>",
    '<title>Acme</title><p>Call (714) 555-0100</p><div id="map"></div><script src="map.js"></script>',
    '<p>Acme makes anvils.</p><script>shop.onclick = () => location.href = "/shop"</script>',
    "<title>Maintenance | Acme</title><p>We service boilers.</p>",
    "<title>Forbidden Fruit Bakery</title><p>Cakes.</p>",
    "<title>Acme Hosting</title><p>Buy this domain from us.</p>" + "<p>We host sites on fast servers.</p>" * 90,
    '<title>Acme</title><h1>Acme Anvils</h1><script src="statistics.js"></script>',
    '<script type="application/ld+json">{"@type": "Organization", "name": "Acme"}</script>',
]


@pytest.mark.parametrize(("status", "html"), STAND_INS + [(Status.OK, html) for html in REAL_PAGES])
def test_crawled_and_saved_pages_get_the_same_status(web, load, tmp_path, status, html):
    (tmp_path / "acme.example").mkdir()
    (tmp_path / "acme.example" / "index.html").write_text(html, encoding="utf-8")
    for site in (web.crawl({"/": html}), load(tmp_path / "acme.example")["acme.example"]):
        assert (site.status, len(site.pages)) == (status, status == Status.OK)


def test_a_parked_pages_links_are_not_followed(web):
    web.crawl({"*": '<p>Buy this domain</p><a href="/loans">Loans</a>'})
    assert [request.path for request in web.log] == ["/robots.txt", "/"]


def test_not_found_pages_that_answer_200_are_left_out(web):
    site = web.crawl({"/": web.page("Home", "/a", "/b"), "/a": web.page("Page not found"), "/b": web.page("B")})
    assert [page.title for page in site.pages] == ["Home", "B"]


def test_a_site_that_answers_every_path_with_its_home_page_has_one_page(web):
    assert len(web.crawl({"*": web.page("Home", "a/", "b/")}).pages) == 1
    assert len(web.asked()) == 3
