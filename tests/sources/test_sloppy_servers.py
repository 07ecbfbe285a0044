"""What a browser would show, we read."""

import gzip

import pytest

from minerador.page.site import Status

BODY = b"<html><title>Home</title><p>Acme makes anvils.</p><a href=/a>A</a></html>"
OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
LENGTH = b"Content-Length: %d\r\n" % len(BODY)
CHUNKS = b"%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)
GZIP = OK + b"Content-Encoding: gzip\r\n\r\n"

SLOPPY = {
    "140 headers": OK + b"".join(b"X-%d: a\r\n" % n for n in range(140)) + LENGTH + b"\r\n" + BODY,
    "space before the colon": OK + b"X-Frame-Options : DENY\r\n" + LENGTH + b"\r\n" + BODY,
    "spaces in a name": OK + b"X Powered By: a\r\n" + LENGTH + b"\r\n" + BODY,
    "no colon": OK + b"Cached by us\r\n" + LENGTH + b"\r\n" + BODY,
    "control character": OK + b"X-Note: a\x00b\r\n" + LENGTH + b"\r\n" + BODY,
    "length twice": OK + LENGTH + LENGTH + b"\r\n" + BODY,
    "length in words": OK + b"Content-Length: unknown\r\n\r\n" + BODY,
    "length with chunks": OK + LENGTH + b"Transfer-Encoding: chunked\r\n\r\n" + CHUNKS,
    "bytes after the body": OK + LENGTH + b"\r\n" + BODY + b"<!-- cached -->",
    "bytes after the chunks": OK + b"Transfer-Encoding: chunked\r\n\r\n" + CHUNKS + b"<!-- cached -->",
    "bare line feeds": b"\nHTTP/1.0 200\nContent-Type: text/html\n\n" + BODY,
    "early hints": b"HTTP/1.1 103 Early Hints\r\nLink : </a.css>\r\n\r\n" + OK + LENGTH + LENGTH + b"\r\n" + BODY,
    "two gzip members": GZIP + gzip.compress(BODY[:30]) + gzip.compress(BODY[30:]),
    "gzip without its checksum": GZIP + gzip.compress(BODY)[:-8],
    "bytes after the gzip": GZIP + gzip.compress(BODY) + b"<!-- cached -->",
}


@pytest.mark.parametrize("name", SLOPPY)
@pytest.mark.parametrize("size", [10_000, 7], ids=["at once", "in pieces"])
def test_a_sloppy_answer_is_read(web, name, size):
    pieces = [SLOPPY[name][start : start + size] for start in range(0, len(SLOPPY[name]), size)]
    site = web.crawl({"/": pieces, "/a": web.page("A")})
    assert [page.title for page in site.pages] == ["Home", "A"]
    assert site.pages[0].body == BODY


@pytest.mark.parametrize(
    ("location", "path"),
    [("/caf%C3%A9%2C%28bar%29",) * 2, ("/home?next=%2Fa%3Ab",) * 2, ("/in\xedcio", "/in%EDcio"), ("/a b", "/a%20b")],
)
def test_a_location_is_asked_for_as_it_was_spelt(web, location, path):
    site = web.crawl({path: web.page("Home"), "*": web.redirect(location)})
    assert (site.status, web.asked()) == (Status.OK, ["/", path])


@pytest.mark.parametrize(
    ("href", "path"),
    [("/a%2Cb?c=%2F",) * 2, ("pages\\a.html", "/pages/a.html"), ("/con\ntact", "/contact"), ("/a  b", "/a%20%20b")],
)
def test_a_link_is_asked_for_as_a_browser_would(web, href, path):
    web.crawl({"/": web.page("Home", href)})
    assert web.asked() == ["/", path]


@pytest.mark.parametrize(("encoding", "query"), [("latin-1", "S%E3o%20Jo%E3o"), ("utf-8", "S%C3%A3o%20Jo%C3%A3o")])
def test_a_links_query_is_sent_in_the_pages_encoding(web, encoding, query):
    web.crawl({"/": (200, f'<meta charset="{encoding}"><a href="/ação?loja=São João">Loja</a>'.encode(encoding))})
    assert web.asked() == ["/", f"/a%C3%A7%C3%A3o?loja={query}"]


def test_a_refresh_header_is_followed(web):
    site = web.crawl({"/": (200, "", {"Refresh": "0; url=/en/"}), "/en/": web.page("Home")})
    assert [page.title for page in site.pages] == ["Home"]


@pytest.mark.parametrize("by_way_of", ["/contact", "/check"])
def test_an_inner_page_may_set_a_cookie_and_send_us_back(web, by_way_of):
    def contact(request):
        is_back = "Cookie" in request.headers
        return web.page("Contact") if is_back else (302, "", {"Location": by_way_of, "Set-Cookie": "a=b"})

    site = web.crawl({"/": web.page("Home", "/contact"), "/contact": contact, "/check": web.redirect("/contact")})
    assert [page.title for page in site.pages] == ["Home", "Contact"]


@pytest.mark.parametrize(
    "bare",
    [
        {"*": (404, "")},
        {"/": (500, "", {"Retry-After": 0})},
        {"/robots.txt": (501, "")},
        {"/": "<title>It works!"},
        {"/": ""},
        {"/": (200, "OK", {"Content-Type": "text/plain"})},
        {"/": (301, "", {"Location": "/"})},
    ],
    ids=["404", "500", "robots.txt fails", "default page", "empty page", "no page", "redirect loop"],
)
def test_www_is_tried_when_the_bare_domain_fails(web, bare):
    web.sites["www.acme.example"] = {"/": web.page("Home")}
    assert [page.url for page in web.crawl(bare).pages] == ["http://www.acme.example/"]


@pytest.mark.parametrize("bare", [{"/": (403, "")}, {"/robots.txt": "User-agent: *\nDisallow: /"}])
def test_www_is_no_way_round_a_refusal(web, bare):
    web.sites["www.acme.example"] = {"/": web.page("Home")}
    assert (web.crawl(bare).pages, web.asked("www.acme.example")) == ((), [])
