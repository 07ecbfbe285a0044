import time
from email.utils import formatdate
from itertools import pairwise
from threading import Barrier

import pytest

from minerador.page.site import Status
from minerador.sources.crawler.answers import retry_after


def with_robots(web, robots):
    return {"/robots.txt": robots, "/": web.page("Home", "/open", "/closed"), "*": lambda r: web.page(r.path)}


def gaps(requests):
    return [later.arrived - earlier.arrived for earlier, later in pairwise(requests)]


@pytest.mark.parametrize(
    "robots",
    [
        b"User-agent: *\nDisallow: /closed",
        b"\xef\xbb\xbfUser-agent: *\r\nDisallow: /closed",
        "User-agent: *\nDisallow: /closed".encode("utf-16"),
        b"User-agent: *\nDisallow: /\n\nUser-agent: minerador\nDisallow: /closed",
        b"User-agent: Minerador/0.1.0 (company-data crawler)\nDisallow: /closed",
        b"User-agent: Miner\nUser-agent: ado\nDisallow: /\n\nUser-agent: *\nDisallow: /closed",
        b"User-agent: *\nDisallow: /\nAllow: /$\nAllow: /op*n",
        b"User-agent: *\nDisallow: /closed\n" + b"# padding\n" * 100_000,
    ],
    ids=[
        "plain",
        "byte-order mark",
        "utf-16",
        "our own group",
        "from a log",
        "others' names",
        "longest match",
        "over the size limit",
    ],
)
def test_a_forbidden_page_is_never_asked_for(web, robots):
    assert web.crawl(with_robots(web, (200, robots))).status == Status.OK
    assert web.asked() == ["/", "/open"]


def test_a_forbidden_site_is_refused(web):
    site = web.crawl(with_robots(web, "User-agent: *\nDisallow: /"))
    assert (site.status, site.temporary) == (Status.REFUSED, False)
    assert [request.path for request in web.log] == ["/robots.txt"]


@pytest.mark.parametrize("status", [401, 403, 404, 410])
def test_robots_4xx_allows_all(web, status):
    web.crawl(with_robots(web, (status, "User-agent: *\nDisallow: /")))
    assert web.asked() == ["/", "/open", "/closed"]


@pytest.mark.parametrize("status", [500, 503, 508])
def test_robots_5xx_forbids_all_for_now(web, status):
    site = web.crawl(with_robots(web, (status, "", {"Retry-After": 0})))
    assert (site.status, site.temporary, web.asked()) == (Status.REFUSED, True, [])


def test_robots_is_followed_through_a_redirect(web):
    web.sites["files.example"] = {"/rules": "User-agent: *\nDisallow: /closed"}
    web.crawl(with_robots(web, web.redirect("http://files.example/rules")))
    assert web.asked("acme.example") == ["/", "/open"]


def test_a_redirect_does_not_get_round_robots(web):
    web.crawl(with_robots(web, "User-agent: *\nDisallow: /closed") | {"/open": web.redirect("/closed/deep")})
    assert web.asked() == ["/", "/open"]


def test_forbidden_pages_cost_no_budget(web):
    web.crawl(with_robots(web, "User-agent: *\nDisallow: /open"), max_pages=2)
    assert web.asked() == ["/", "/closed"]


def test_crawl_delay_is_kept(web):
    web.crawl(with_robots(web, "User-agent: *\nCrawl-delay: 0.15"))
    assert len(web.log) == 5
    assert min(gaps(web.log)) >= 0.15


def test_our_delay_is_kept(web):
    web.crawl(with_robots(web, (404, "")), delay=0.1)
    assert min(gaps(web.log)) >= 0.1


def test_a_crawl_delay_of_an_hour_gives_one_page(web):
    site = web.crawl(with_robots(web, "User-agent: *\nCrawl-delay: 3600"))
    assert (site.status, web.asked()) == (Status.OK, ["/"])
    assert "3600 seconds" in site.notes[0]


@pytest.mark.parametrize("path", ["/", "/open"])
def test_retry_after_is_kept(web, path):
    routes = with_robots(web, (404, ""))
    routes[path] = web.in_turn((429, "", {"Retry-After": 1}), routes.get(path, web.page("Open")))
    assert len(web.crawl(routes).pages) == 3
    first = [request.path for request in web.log].index(path)
    assert gaps(web.log)[first] >= 1


def test_a_long_retry_after_ends_the_visit(web):
    site = web.crawl({"/": (503, "", {"Retry-After": 86400})})
    assert (site.status, site.temporary, site.retry_after, web.asked()) == (Status.UNREACHABLE, True, 86400, ["/"])
    assert "86400 seconds" in site.reason


def test_retry_after_may_be_a_date():
    assert retry_after(formatdate(time.time() + 1000, usegmt=True)) == pytest.approx(1000, abs=60)
    assert [retry_after(text) for text in ("soon", "-1", "nan", "²")] == [None] * 4


def test_one_request_at_a_time_even_for_two_sites_that_land_on_one_host(web):
    being_served, most = [], []

    def slowly(request):
        being_served.append(request)
        time.sleep(0.02)
        most.append(len(being_served))
        being_served.pop()
        return web.page(request.path, "/a", "/b", "/c")

    web.sites = {"acme.example": {"*": slowly}, "old.example": {"/": web.redirect("http://acme.example/")}}
    web.crawl_all(["acme.example", "old.example"])
    assert (len(most), max(most)) == (8, 1)


def test_many_hosts_are_crawled_at_once(web):
    all_here = Barrier(10, timeout=20)
    web.sites = {f"s{n}.example": {"/": lambda _: web.page(f"Firm {all_here.wait()}")} for n in range(10)}
    assert {site.status for site in web.crawl_all(list(web.sites))} == {Status.OK}


def test_the_user_agent_says_who_we_are(web):
    web.crawl({"/": web.page("Home")})
    assert all(request.headers["User-Agent"].startswith("Minerador/") for request in web.log)


def test_a_site_that_starts_to_refuse_is_left_alone(web):
    site = web.crawl({"/": web.page("Home", *(f"/p{n}" for n in range(15))), "*": (403, "")})
    assert (site.status, len(web.asked())) == (Status.OK, 4)
    assert "3 pages in a row failed" in site.notes[0]


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
@pytest.mark.parametrize("status", [429, 430, 503, 530])
def test_a_failure_that_may_pass_says_when_to_come_back(web, path, status):
    site = web.crawl({"/": web.page("Home"), path: (status, "", {"Retry-After": 600})})
    assert (site.pages, site.temporary, site.retry_after) == ((), True, 600)


def test_the_shops_of_one_platform_slow_down_together(web):
    shopify = {"powered-by": "Shopify"}

    def robots_after_the_refusal(_):
        while not web.asked("busy.example"):
            time.sleep(0.01)
        time.sleep(0.3)
        return 404, "", shopify

    web.sites = {
        "busy.example": {"/": web.in_turn((429, "", {"Retry-After": 1, **shopify}), web.page("Busy"))},
        "other.example": {"/robots.txt": robots_after_the_refusal, "/": web.page("Other")},
    }
    assert {site.status for site in web.crawl_all(list(web.sites), max_pages=1)} == {Status.OK}
    first = {request.host: request.arrived for request in reversed(web.log) if request.path == "/"}
    assert first["other.example"] - first["busy.example"] >= 1
