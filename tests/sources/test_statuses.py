import asyncio
import gzip
import socket
import threading
import time

import pytest

import minerador
from minerador.demo import serve_sites
from minerador.errors import MineradorError
from minerador.page.site import Status
from minerador.resources import resource
from minerador.sources.crawler import harvest, resolving
from minerador.sources.loading import NetworkDown
from minerador.sources.options import CrawlOptions
from minerador.sources.pages import load_pages

CHALLENGE = '<div id="challenge"></div><script src="/challenge.js"></script>'
HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def endless(piece, pause=0):
    yield HEAD + b"\r\n"
    while True:
        yield piece
        time.sleep(pause)


def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return unused.getsockname()[1]


MISBEHAVIOURS = {
    "not found": ((404, ""), Status.UNREACHABLE, "HTTP 404", False),
    "forbidden": ((403, ""), Status.BLOCKED, "HTTP 403", False),
    "server error": ((500, "", {"Retry-After": 0}), Status.UNREACHABLE, "HTTP 500", True),
    "too many requests": ((429, "", {"Retry-After": 0}), Status.BLOCKED, "HTTP 429", True),
    "wall with 503": ((503, "<title>Just a moment...</title>"), Status.BLOCKED, "bot wall", False),
    "AWS challenge": ((202, CHALLENGE, {"x-amzn-waf-action": "challenge"}), Status.BLOCKED, "bot wall", False),
    "AWS captcha": ((405, "", {"x-amzn-waf-action": "captcha"}), Status.BLOCKED, "bot wall", False),
    "Sucuri": ((307, "<script>sucuri_cloudproxy_js=''</script>"), Status.BLOCKED, "bot wall", False),
    "unpaid shop": ((402, ""), Status.PARKED, "closed", False),
    "closed shop": ('<p>Soon<input name="form_type" value="storefront_password">', Status.PARKED, "password", False),
    "maintenance": ("<h1>Briefly unavailable for scheduled maintenance.</h1>", Status.UNREACHABLE, "down", True),
    "cut gzip": ((200, gzip.compress(b"<p>Saw $1,299.00" * 9, 0)[:-14]), Status.UNREACHABLE, "broke", True),
    "redirect loop": ((302, "", {"Location": "/"}), Status.UNREACHABLE, "10 redirects", False),
    "redirect to a file": ((302, "", {"Location": "file:///anvils"}), Status.UNREACHABLE, "not a web address", False),
    "redirect to nowhere": ((302, ""), Status.UNREACHABLE, "HTTP 302", False),
    "to a platform": ((301, "", {"Location": "http://facebook.com/acme"}), Status.NOT_A_SITE, "facebook", False),
    "to a domain market": ((301, "", {"Location": "http://sedo.com/x"}), Status.PARKED, "sedo.com", False),
    "hangs up": ([], Status.UNREACHABLE, "broke", True),
    "cut body": ([HEAD + b"Content-Length: 900\r\n\r\n<p>Acme"], Status.UNREACHABLE, "broke", True),
    "not HTTP": ([b"220 mail ready\r\n\r\n"], Status.UNREACHABLE, "", None),
    "endless body": (lambda _: endless(b"<p>anvil</p>" * 9000), Status.EMPTY, "larger than 10 MB", False),
    "compression bomb": (
        lambda _: (200, gzip.compress(b"a" * 30_000_000, 1), {"Content-Encoding": "gzip"}),
        Status.EMPTY,
        "larger than 10 MB",
        False,
    ),
    "bad gzip": ((200, b"\x1f\x8bxxxxxxxxx", {"Content-Encoding": "gzip"}), Status.UNREACHABLE, "damaged", False),
    "a download": ((200, b"%PDF-1.4", {"Content-Type": "application/pdf"}), Status.EMPTY, "application/pdf", False),
    "binary": ((200, bytes(range(256))), Status.EMPTY, "not text", False),
    "empty": ("", Status.EMPTY, "empty", False),
}


@pytest.mark.parametrize("name", MISBEHAVIOURS)
def test_a_misbehaving_home_page_gets_a_status_and_a_reason(web, name):
    reply, status, reason, temporary = MISBEHAVIOURS[name]
    site = web.crawl({"/": reply})
    assert (site.status, site.pages) == (status, ())
    assert site.reason and reason in site.reason
    assert temporary in (None, site.temporary)
    assert {request.host for request in web.log} <= {"acme.example", "www.acme.example"}


@pytest.mark.parametrize("name", MISBEHAVIOURS)
def test_a_misbehaving_inner_page_costs_only_itself(web, name):
    routes = {"/": web.page("Home", "/contact", "/last"), "/contact": MISBEHAVIOURS[name][0], "/last": web.page("Last")}
    site = web.crawl(routes)
    assert (site.status, [page.title for page in site.pages]) == (Status.OK, ["Home", "Last"])


def test_a_dripping_answer_runs_out_of_time(web):
    site = web.crawl({"/": lambda _: endless(b"a", 0.05)}, request_seconds=1)
    assert (site.status, site.temporary, web.asked()) == (Status.UNREACHABLE, True, ["/"])


def test_a_site_out_of_time_keeps_what_was_read(web):
    site = web.crawl({"/": web.page("Home", "/products"), "*": lambda _: endless(b"a", 0.05)}, seconds=2)
    assert (site.status, len(site.pages), site.catalogue_cut) == (Status.OK, 1, True)
    assert "seconds ran out" in site.notes[0]


def test_a_passing_failure_is_retried(web):
    site = web.crawl({"/": web.in_turn((503, ""), web.page("Home"))})
    assert (site.status, web.asked()) == (Status.OK, ["/", "/"])


def test_a_cookie_check_is_passed(web):
    def home(request):
        return web.page("Home") if "Cookie" in request.headers else (302, "", {"Location": "/", "Set-Cookie": "a=b"})

    assert web.crawl({"/": home}).status == Status.OK


def test_a_bare_domain_falls_back_to_http_and_www(web):
    web.sites["www.acme.example"] = {"/": web.page("Home")}
    site = web.crawl()
    assert (site.name, site.status, site.pages[0].url) == ("acme.example", Status.OK, "http://www.acme.example/")


def test_an_international_name_is_asked_for_in_ascii(web):
    web.sites["xn--aa-4iaz.example"] = {"/": web.page("Home", "/pre\xe7os"), "/pre%C3%A7os": web.page("Prices")}
    site = web.crawl(address="Açaí.example")
    assert (site.name, site.status, len(site.pages)) == ("açaí.example", Status.OK, 2)


@pytest.mark.parametrize(
    "forward",
    [
        (301, "", {"Location": "http://www.new.example/"}),
        '<meta http-equiv="Refresh" content="0; URL=http://www.new.example/">',
        '<script>window.location.href = "http://www.new.example/";</script>',
        '<frameset rows="100%,*"><frame src="http://www.new.example/"></frameset>',
    ],
)
def test_a_moved_site_keeps_its_name_and_obeys_the_new_robots(web, forward):
    web.sites["www.new.example"] = {
        "/robots.txt": "User-agent: *\nDisallow: /closed",
        "/": web.page("New", "/open", "/closed"),
        "/open": web.page("Open"),
    }
    site = web.crawl({"/": forward})
    assert (site.name, site.status, site.aliases) == ("acme.example", Status.MOVED, ("new.example",))
    assert web.asked("www.new.example") == ["/", "/open"]


def test_a_later_redirect_does_not_move_the_site(web):
    site = web.crawl({"/": web.page("Home", "/shop"), "/shop": web.redirect("http://other.example/")})
    assert (site.status, site.aliases, {request.host for request in web.log}) == (Status.OK, (), {"acme.example"})


def test_a_platform_page_is_not_fetched(web):
    site = web.crawl(address="https://www.facebook.com/AcmeAnvils/")
    assert (site.name, site.status, web.log) == ("facebook.com/AcmeAnvils", Status.NOT_A_SITE, [])


def test_a_fault_in_our_code_costs_one_site(web, monkeypatch):
    monkeypatch.setattr(harvest, "assemble", lambda *_: 1 / 0)
    site = web.crawl({"/": web.page("Home")})
    assert (site.status, site.reason) == (Status.FAILED, "ZeroDivisionError: division by zero")


def test_without_a_proxy(web):
    site = web.crawl({"/": web.page("Home", "/a"), "/a": web.page("A")}, web.address, proxy=None)
    assert (site.name, len(site.pages)) == (web.address, 2)


def test_a_closed_port_and_an_unknown_name_may_pass(web):
    refused, unknown = web.crawl_all([f"127.0.0.1:{closed_port()}", "gone.example"], proxy=None)
    assert (refused.reason, refused.temporary) == ("the connection was refused", True)
    assert (unknown.reason, unknown.temporary) == ("the name gone.example is not known", True)


def test_name_lookups_are_bounded(web, names):
    waiting, most = set(), []

    def slowly():
        waiting.add(threading.get_ident())
        time.sleep(0.02)
        most.append(len(waiting))
        waiting.remove(threading.get_ident())
        return socket.EAI_NONAME

    names["*"] = slowly
    sites = web.crawl_all([f"s{n}.example" for n in range(60)], proxy=None)
    assert {site.status for site in sites} == {Status.UNREACHABLE}
    assert 1 < max(most) <= resolving.MAX_LOOKUPS_AT_ONCE


def test_a_silent_name_server_is_our_outage(web, names):
    names["*"] = socket.EAI_AGAIN
    with pytest.raises(NetworkDown, match="network seems to be down"):
        web.crawl_all([f"s{n}.example" for n in range(25)], proxy=None)


@pytest.mark.parametrize("is_down", [True, False])
def test_a_run_of_dead_sites_is_checked_against_one_that_answered(web, names, is_down):
    def unknown_once_the_first_is_done():
        while not web.asked():
            time.sleep(0.01)
        time.sleep(0.2)
        return socket.EAI_NONAME

    answers = iter(["127.0.0.1", socket.EAI_NONAME if is_down else "127.0.0.1"])
    names.update({"acme.example": lambda: next(answers), "*": unknown_once_the_first_is_done})
    web.sites[f"acme.example:{web.port}"] = {"/": web.page("Home")}
    addresses = [*web.sites, *(f"s{n}.example:{web.port}" for n in range(30))]
    if is_down:
        with pytest.raises(NetworkDown):
            web.crawl_all(addresses, proxy=None, max_pages=1)
    else:
        assert len(web.crawl_all(addresses, proxy=None, max_pages=1)) == 31


def test_a_dead_proxy_is_our_outage(web):
    with pytest.raises(NetworkDown, match="proxy"):
        web.crawl(proxy=f"127.0.0.1:{closed_port()}")


def test_a_proxy_that_wants_a_password_is_our_outage(web):
    with pytest.raises(NetworkDown, match="password"):
        web.crawl({"/robots.txt": (407, "")})


def test_single_pages_come_in_the_order_given(web, tmp_path):
    web.sites[web.address] = {"/a": web.page("Fetched")}
    (tmp_path / "b.html").write_text(web.page("Saved"))
    pages = load_pages([f"http://{web.address}/a", str(tmp_path / "b.html")])
    assert [page.title for page in pages] == ["Fetched", "Saved"]


def test_single_pages_load_inside_an_event_loop(web):
    async def as_in_a_notebook():
        return load_pages([f"http://{web.address}/"], CrawlOptions(delay=0))

    web.sites[web.address] = {"/": web.page("Fetched")}
    assert asyncio.run(as_in_a_notebook())[0].title == "Fetched"


def test_single_pages_obey_robots(web):
    web.sites[web.address] = {"/robots.txt": "User-agent: *\nDisallow: /a"}
    with pytest.raises(MineradorError, match="forbids /a"):
        load_pages([f"http://{web.address}/a"])
    with pytest.raises(MineradorError, match="cannot read"):
        load_pages(["missing.html"])
    assert web.asked() == []


def test_single_pages_go_through_a_proxy(command):
    with serve_sites(resource("examples", "sites")) as proxy:
        url = "http://harbortire.example/prices.html"
        assert "155/80R13" in command("products", url, "--proxy", proxy).stdout
        assert "155/80R13" in command("records", url, "--proxy", proxy).stdout
        assert "155/80R13" in str(minerador.find_products(url, proxy=proxy))
        assert "155/80R13" in str(minerador.find_records(url, proxy=proxy).by_page)
