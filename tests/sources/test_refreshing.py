"""A stored page goes only when it was really read again, or is gone for good."""

from dataclasses import replace

import pytest

import minerador
from minerador.page.site import Status

LONG_AGO = "2020-01-01T00:00:00Z"
BUSY = (503, "", {"Retry-After": 0})
MENU = '<a href="/">Home</a>' * 9
DATABASE_ERROR = "<title>Database Error</title><h1>Error establishing a database connection</h1>"


def in_unknown_words(request):
    return f"<title>Acme</title><p>Hetki vain, {request.path} palaa pian. Viite {id(request)}</p><a href=/>Acme</a>"


@pytest.fixture
def routes(web):
    return {
        "/": web.page("Home", "/contact", "/about"),
        "/contact": web.page("Contact", "/") + "<p>Phone: (714) 892-0000</p>",
        "/about": web.page("About", "/"),
    }


def refreshed(web, routes, changes, **options):
    stored = [replace(page, fetched_at=LONG_AGO) for page in web.crawl(routes).pages]
    web.log.clear()
    return web.crawl(routes | changes, previous=stored, **options)


def kept(site):
    return [page.title for page in site.pages if page.fetched_at == LONG_AGO]


def test_an_unchanged_page_is_not_sent_again(web, routes):
    def home(request):
        return (304, "") if request.headers.get("If-None-Match") == '"1"' else (200, routes["/"], {"ETag": '"1"'})

    site = refreshed(web, routes | {"/": home}, {})
    assert (len(site.pages), kept(site), site.notes) == (3, [], ())
    assert web.log[1].headers["If-None-Match"] == '"1"'


BAD_DAYS = {
    "busy": BUSY,
    "forbidden": (403, ""),
    "bad request": (400, ""),
    "hangs up": [],
    "empty": "",
    "database error": DATABASE_ERROR,
    "maintenance in German": "<p>Wegen Wartungsarbeiten geschlossen. Telefon: 030 123 4567</p>",
    "maintenance under the menu": MENU + "<p>This site is down for maintenance.</p>",
    "unknown words": "<title>Hups</title><p>Jokin meni pieleen.</p>",
    "sent to an error page": (302, "", {"Location": "/sorry"}),
    "sent to sign in": (302, "", {"Location": "/door"}),
    "sent to a missing page": (302, "", {"Location": "/missing"}),
    "sent home for now": (302, "", {"Location": "/"}),
    "sent to another site for now": (302, "", {"Location": "http://status.example/"}),
}


@pytest.mark.parametrize("name", BAD_DAYS)
def test_a_page_on_a_bad_day_is_kept_with_its_date(web, routes, name):
    door = "<title>Members</title><p>Who goes there?</p>" + MENU
    site = refreshed(web, routes, {"/contact": BAD_DAYS[name], "/sorry": DATABASE_ERROR, "/door": door})
    assert (len(site.pages) - (name == "sent to sign in"), kept(site), site.carried_over) == (3, ["Contact"], 1)
    assert site.notes[-1] == "/contact is kept from an earlier crawl"


GONE = {
    "404": (404, ""),
    "410": (410, ""),
    "says so": "<h1>Page not found</h1>",
    "joined to another page": (301, "", {"Location": "/about"}),
    "moved to another site": (301, "", {"Location": "http://other.example/"}),
}


@pytest.mark.parametrize("name", GONE)
@pytest.mark.parametrize("links", [("/contact", "/about"), ("/about",)], ids=["linked", "unlinked"])
def test_a_page_that_is_gone_goes(web, routes, name, links):
    site = refreshed(web, routes, {"/": web.page("Home", *links), "/contact": GONE[name]})
    assert ([page.title for page in site.pages], site.notes) == (["Home", "About"], ())


def test_a_banner_about_maintenance_is_no_outage(web, routes):
    banner = MENU + "<p>We are down for maintenance on Sunday.</p>"
    assert kept(refreshed(web, routes, {"/contact": banner + routes["/contact"]})) == []


def test_a_page_that_was_read_again_replaces_its_copy(web, routes):
    site = refreshed(web, routes, {"/contact": "<title>Contact</title><p>Write to us.</p>"})
    assert (len(site.pages), kept(site)) == (3, [])


@pytest.mark.parametrize("stand_in", [in_unknown_words, DATABASE_ERROR])
def test_a_site_whose_pages_all_turn_short_and_alike_is_down(web, routes, stand_in):
    site = refreshed(web, routes, dict.fromkeys(routes, stand_in))
    assert (site.status, site.temporary, site.pages) == (Status.UNREACHABLE, True, ())


def test_so_is_one_whose_pages_keep_only_their_headings(web):
    def site(*texts):
        pages = zip(("/", "/contact", "/about"), ("Home", "Contact", "About"), texts, strict=True)
        menu = '<a href="/contact">Contact</a> <a href="/about">About</a>'
        return {path: f"<title>{name}</title>{menu}<h1>{name}</h1><p>{text}</p>" for path, name, text in pages}

    before = site("We forge anvils for farriers.", "Phone us on (714) 892-0000.", "A family firm by the river.")
    assert refreshed(web, before, site(*["Hetki vain, palaamme pian."] * 3)).status == Status.UNREACHABLE


def test_a_server_that_has_lost_the_sites_files_is_down(web, routes):
    listing = '<title>Index of /</title><a href="cgi-bin/">cgi-bin/</a>'
    site = refreshed(web, routes, {"/": listing, "/contact": (404, ""), "/about": (404, "")})
    assert (site.status, site.temporary) == (Status.UNREACHABLE, True)


@pytest.mark.parametrize(
    ("code", "is_alike", "status"),
    [(302, False, Status.UNREACHABLE), (302, True, Status.MOVED), (301, False, Status.MOVED)],
)
def test_a_site_moves_only_for_good_or_to_its_like(web, routes, code, is_alike, status):
    web.sites["other.example"] = routes if is_alike else {"/": "<title>Hosting</title><p>Call (212) 555-0177</p>"}
    site = refreshed(web, routes, {"/": (code, "", {"Location": "http://other.example/"})})
    assert site.status == status


def test_a_site_that_comes_back_leaves_the_other_sites_pages_behind(web, routes):
    elsewhere = web.crawl({"/": web.page("Hosting")}, "other.example").pages
    assert "Hosting" not in [page.title for page in web.crawl(routes, previous=elsewhere).pages]


def test_pages_that_turn_alike_behind_a_cached_home_page_are_kept(web, routes):
    site = refreshed(web, routes, dict.fromkeys(["/contact", "/about"], in_unknown_words))
    assert (len(site.pages), kept(site)) == (3, ["About", "Contact"])


def test_pages_that_always_differed_only_in_numbers_may_change_together(web):
    def shop(words):
        return {f"/{n}": web.page(f"Anvil {n}") + f"<p>{words} ${n}9</p>" for n in (1, 2)}

    assert kept(refreshed(web, {"/": web.page("Home", "/1", "/2"), **shop("Price")}, shop("Now only"))) == []


@pytest.mark.parametrize("status", [200, 301, 302])
def test_removed_pages_that_all_give_the_home_page_are_gone(web, routes, status):
    home = (web.page("Home", "/a", "/b") if status == 302 else routes["/"]) + "<p>New!</p>"
    removed = home if status == 200 else (status, "", {"Location": "/"})
    site = refreshed(web, routes, {"/": home, "/contact": removed, "/about": removed})
    assert ([page.title for page in site.pages], kept(site)) == (["Home"], [])


def test_stored_pages_past_the_budget_take_turns(web):
    first = web.crawl({"/": web.page("Home", "/a", "/b", "/c"), "*": lambda request: web.page(request.path)})
    stored = [replace(page, fetched_at=LONG_AGO) for page in first.pages]
    once = web.crawl(previous=stored, max_pages=3)
    assert (kept(once), kept(web.crawl(previous=once.pages, max_pages=3))) == (["/c"], [])


def test_pages_that_only_a_failing_sitemap_lists_are_still_read(web, routes):
    routes |= {"/sitemap.xml": "<loc>http://acme.example/lone</loc>", "/lone": web.page("Lone")}
    site = refreshed(web, routes, {"/sitemap.xml": BUSY})
    assert (len(site.pages), kept(site)) == (4, [])
    assert site.notes == ("the sitemap /sitemap.xml was not read: HTTP 503",)


def test_a_failing_shop_subdomain_is_kept(web):
    web.sites["shop.acme.example"] = {"/": web.page("Shop", "/anvil"), "/anvil": web.page("Anvil")}
    first = web.crawl({"/": web.page("Home", "http://shop.acme.example/")})
    web.sites["shop.acme.example"] = {"/robots.txt": BUSY}
    site = web.crawl(previous=first.pages)
    assert (len(site.pages), site.carried_over, site.catalogue_cut) == (3, 2, False)


def test_new_links_do_not_crowd_out_stored_pages(web, routes):
    home = web.page("Home", *(f"/products/{n}" for n in range(9)))
    site = refreshed(web, routes, {"/": home, "*": lambda request: web.page(request.path)}, max_pages=4)
    assert (web.asked(), kept(site), site.catalogue_cut) == (["/", "/products/0", "/about", "/contact"], [], True)


def test_pages_that_the_wanted_fields_do_not_need_are_kept_without_a_word(web, routes):
    site = refreshed(web, routes, {}, only=("opening_hours",))
    assert (web.asked(), kept(site), site.carried_over, site.notes) == (["/", "/contact"], ["About"], 0, ())


def test_a_phone_outlasts_bad_days_and_goes_with_its_page(web, routes, tmp_path):
    def mine(changes):
        web.sites["acme.example"] = routes | changes
        kb = minerador.mine(["acme.example"], kb=tmp_path, proxy=web.address, delay=0, workers=1, refresh=True)
        [company], [status] = kb.companies(), kb.statuses()
        return company.phones, status.reason

    assert mine({}) == (("+17148920000",), None)
    for changes in ({"/contact": DATABASE_ERROR}, dict.fromkeys(routes, in_unknown_words)):
        phones, reason = mine(changes)
        assert (phones, "kept" in reason) == (("+17148920000",), True)
    assert mine({"/contact": (404, "")}) == ((), None)
