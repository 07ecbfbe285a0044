import gzip

import pytest

from minerador.page.site import Status


def any_page(web):
    return lambda request: web.page(request.path)


@pytest.mark.parametrize("kind", ["pages", "not found", "errors", "redirects"])
def test_the_budget_is_spent_when_a_request_starts(web, kind):
    reply = {
        "pages": any_page(web),
        "not found": (404, ""),
        "errors": (500, "", {"Retry-After": 0}),
        "redirects": lambda request: web.redirect(request.path + "x"),
    }[kind]
    web.crawl({"/": web.page("Home", *(f"/p{n}" for n in range(50))), "*": reply}, max_pages=5)
    assert len(web.asked()) == 5


@pytest.mark.parametrize("spelling", ["/about/", "/about?PHPSESSID=1"])
def test_a_redirect_to_another_spelling_is_the_same_page(web, spelling):
    routes = {"/": web.page("Home", "/about"), "/about": web.redirect(spelling), spelling: web.page("About")}
    assert len(web.crawl(routes, max_pages=2).pages) == 2


@pytest.mark.parametrize(
    "wanted",
    [
        ["/contact-us", "/about", "/products", "/pricing"],
        ["/faleconosco.php", "/quem-somos", "/produtos/", "/precos"],
        ["/kontakt", "/ueber-uns", "/produkte", "/preise"],
        [("/x1", "Contato"), ("/x2", "Sobre nós"), ("/x3", '<img alt="Catálogo">'), ("/x4", "Preços")],
    ],
)
def test_telling_pages_come_first(web, wanted):
    others = [f"/blog/about-our-products-{n}" for n in range(9)] + [f"/thing-{n}" for n in range(9)]
    web.crawl({"/": web.page("Home", *others, *wanted), "*": any_page(web)}, max_pages=5)
    assert set(web.asked()) == {"/", *(link[0] if isinstance(link, tuple) else link for link in wanted)}


def test_many_branches_leave_room_for_the_catalogue(web):
    links = [f"/locations/town-{n}" for n in range(50)]
    web.crawl({"/": web.page("Home", *links, "/contact", "/products"), "*": any_page(web)}, max_pages=4)
    assert {"/contact", "/products"} <= set(web.asked())


def catalogue(web, pages):
    routes = {"/": web.page("Home", *(f"/thing-{n}" for n in range(3)), "/products"), "*": any_page(web)}
    paths = ["/products", *(f"/list?n={n}" for n in range(2, pages + 1))]
    for path, following in zip(paths, [*paths[1:], "/products"], strict=True):
        routes[path] = web.page(path, (following, "Próxima »"))
    return routes


def test_next_links_are_followed_before_other_pages(web):
    site = web.crawl(catalogue(web, 4), max_pages=5)
    assert web.asked() == ["/", "/products", "/list?n=2", "/list?n=3", "/list?n=4"]
    assert not site.catalogue_cut


def test_a_cut_catalogue_is_marked(web):
    assert web.crawl(catalogue(web, 5), max_pages=5).catalogue_cut


def test_a_catalogue_page_that_failed_marks_it_as_cut(web):
    site = web.crawl(catalogue(web, 4) | {"/list?n=3": (503, "", {"Retry-After": 0})})
    assert site.catalogue_cut
    assert "/list?n=3: HTTP 503" in site.notes[0]


def test_focus_steers_to_a_product(web):
    shelves = [f"/products/shelf-{n}" for n in range(30)]
    routes = {"/": web.page("Home", "/products"), "/products": web.page("All", *shelves, ("/products/z", "Batteries"))}
    web.crawl(routes | {"*": any_page(web)}, max_pages=3, focus="battery")
    assert web.asked() == ["/", "/products", "/products/z"]


def test_frames_are_read(web):
    frames = '<frameset><frame src="menu.htm"><frame src="main.htm"></frameset>'
    routes = {"/": frames, "/menu.htm": web.page("Menu", "contact.htm"), "*": any_page(web)}
    assert len(web.crawl(routes).pages) == 3
    assert web.asked() == ["/", "/menu.htm", "/main.htm", "/contact.htm"]


def test_the_sitemap_gives_pages_that_no_link_does(web):
    urls = "<url><loc>http://acme.example/contact?a=1&amp;b=2</loc></url><url><loc>http://other.example/</loc></url>"
    routes = {
        "/robots.txt": "Sitemap: http://acme.example/sitemap-index.xml",
        "/sitemap-index.xml": "<sitemapindex><loc>http://acme.example/sitemap-1.xml.gz</loc></sitemapindex>",
        "/sitemap-1.xml.gz": (200, gzip.compress(f"<urlset>{urls}</urlset>".encode())),
        "/": web.page("Home", "/thing"),
        "*": any_page(web),
    }
    web.crawl(routes, max_pages=2)
    assert web.asked() == ["/", "/contact?a=1&b=2"]


def test_endless_sitemaps_are_not_all_read(web):
    def index(request):
        return f"<sitemapindex><loc>http://acme.example{request.path}x</loc></sitemapindex>"

    assert web.crawl({"/": web.page("Home"), "/sitemap.xml": index, "*": index}).status == Status.OK
    assert len(web.log) == 8


TRAPS = {
    "calendar": lambda n: f"/agenda?month={2000 + n}-01",
    "dated path": lambda n: f"/day/{2000 + n}/01/",
    "shop filter": lambda n: f"/products?color=c{n}&sort=s{n}",
    "session id": lambda n: f"/start?PHPSESSID={n:032}",
    "session id in the path": lambda n: f"/start;jsessionid={n:032}",
    "growing path": lambda _: "more/",
    "cart": lambda n: f"/?add-to-cart={n}",
}


@pytest.mark.parametrize("trap", TRAPS)
def test_a_trap_costs_few_pages(web, trap):
    web.crawl({"*": lambda _: web.page(f"Visit {len(web.log)}", TRAPS[trap](len(web.log)))}, max_pages=100)
    assert len(web.asked()) <= 4


def test_filters_without_known_names_are_bounded(web):
    def filtered(request):
        return web.page(request.path, *(f"{request.path}&f{n}=1" for n in range(12)))

    web.crawl({"/": web.page("Home", "/list?x=1"), "*": filtered}, max_pages=100)
    assert len(web.asked()) < 40


def test_each_page_is_asked_for_once_however_it_is_spelt(web):
    links = ["/a", "/a/", "/a#top", "a", "/a?utm_source=x", "http://www.acme.example/a", "/a/index.html", "/index.html"]
    web.crawl({"/": web.page("Home", *links), "*": any_page(web)})
    assert web.asked() == ["/", "/a"]


def test_links_are_asked_for_where_the_site_is_served(web):
    web.crawl({"/": web.page("Home", "https://www.acme.example/a?ref=12"), "*": any_page(web)})
    assert web.asked("acme.example") == ["/", "/a?ref=12"]


def test_only_the_sites_own_pages_are_asked_for(web):
    others = ["http://other.example/", "//acme.example.other.example/", "http://acme.example:81/", "/logo.png"]
    broken = [
        "http://[bad",
        "mailto:a@acme.example",
        "ftp://acme.example/",
        "http://acme.example:99999/",
        "//",
        "http:",
    ]
    web.sites["shop.acme.example"] = {"/": web.page("Shop")}
    site = web.crawl({"/": web.page("Home", *others, *broken, "/logout", "http://shop.acme.example/")})
    assert (len(site.pages), web.asked()) == (2, ["/", "/"])


def test_a_site_on_a_shared_host_stays_in_its_folder(web):
    routes = {"/~ana/": web.page("Ana", "contact", "/~bob/", "/"), "*": any_page(web)}
    assert web.crawl(routes, "hosting.example/~ana/").name == "hosting.example/~ana"
    assert web.asked() == ["/~ana/", "/~ana/contact"]


@pytest.mark.parametrize("given", ["/deep/page", "/gone"])
def test_a_deep_address_still_gives_the_home_page_first(web, given):
    site = web.crawl({"/": web.page("Home"), "/deep/page": web.page("Deep")}, f"acme.example{given}")
    assert site.pages[0].title == "Home"


def test_a_folder_of_a_numbered_server_needs_no_last_slash_and_a_page_there_is_no_folder(web):
    web.sites[web.address] = {
        "/": web.page("Root", "/contact"),
        "/contact": web.page("Contact"),
        "/start": web.page("Start", "/contact"),
        "/acme": web.redirect("/acme/"),
        "/acme/": web.page("Acme", "/contact"),
    }
    acme, start = web.crawl_all([f"{web.address}/acme", f"{web.address}/start"])
    assert (acme.name, len(acme.pages), len(start.pages)) == (f"{web.address}/acme", 1, 3)


def test_a_catalogue_whose_stored_pages_stand_in_is_not_cut(web):
    paths = [f"/products/{name}" for name in "abcde"]
    routes = {"/": web.page("Home", *paths)}
    first = web.crawl(routes | {path: web.page(path) for path in paths})
    again = web.crawl(routes | {"*": (503, "", {"Retry-After": 0})}, previous=first.pages)
    assert "stopped early" in again.notes[0]
    assert (len(again.pages), again.catalogue_cut) == (6, False)


@pytest.mark.parametrize(
    "link",
    [
        *("/shipping", "/versandkosten", "/frete", "/livraison", "/envios", "/spedizioni", "/verzendkosten"),
        ("/policies/shipping-policy", "Shipping policy"),
        *("/opening-hours", "/oeffnungszeiten", "/horaires", "/orari", "/openingstijden"),
    ],
)
def test_a_page_is_spent_on_delivery_terms_and_on_opening_hours(web, link):
    shelves = [f"/products/shipping-boxes-{n}" for n in range(30)]
    web.crawl({"/": web.page("Home", *shelves, link), "*": any_page(web)}, max_pages=5)
    assert (link[0] if isinstance(link, tuple) else link) in web.asked()


@pytest.mark.parametrize(
    ("only", "paths"),
    [
        (("name", "phones"), {"/contact", "/about"}),
        (("delivery_terms",), {"/contact", "/shipping"}),
        (("products",), {"/contact", "/products", "/anvils"}),
        (("phones", "a_users_field"), {"/contact", "/about", "/shipping", "/products", "/anvils", "/team", "/blog"}),
    ],
)
def test_only_the_pages_that_the_wanted_fields_need_are_fetched(web, only, paths):
    home = web.page("Home", "/contact", "/about", "/shipping", "/products", "/anvils", "/team", "/blog")
    web.crawl({"/": home, "*": any_page(web)}, only=only)
    assert set(web.asked()) == {"/", *paths}


@pytest.mark.parametrize(("price", "is_cut"), [("$49.00", False), ("", True)])
def test_a_catalogue_whose_list_gave_every_price_is_whole(web, price, is_cut):
    cards = "".join(f'<li><a href="/products/{n}">Anvil {n}</a> <b>{price}</b></li>' for n in range(30))
    routes = {"/": web.page("Home", "/products"), "/products": f"<ul>{cards}</ul>", "*": any_page(web)}
    assert web.crawl(routes, max_pages=4).catalogue_cut == is_cut


@pytest.mark.parametrize(
    "sitemap",
    [
        "<urlset><url><loc>" + " \n" * 300 + "http://acme.example/lone\n</loc></url></urlset>",
        "<urlset><url><loc>\n<![CDATA[ http://acme.example/lone ]]>\n</loc></url></urlset>",
        "<rss><channel><item><link>http://acme.example/lone</link></item></channel></rss>",
        '<feed><entry><link rel="alternate" href="http://acme.example/lone"/></entry></feed>',
        "\ufeffhttp://acme.example/lone\r\n",
        (200, gzip.compress(gzip.compress(b"<loc>http://acme.example/lone</loc>")), {"Content-Encoding": "gzip"}),
    ],
    ids=["padded", "CDATA", "RSS", "Atom", "text", "gzipped twice"],
)
def test_a_sitemap_on_another_host_in_any_form(web, sitemap):
    web.sites["files.example"] = {"/sitemap": sitemap}
    web.crawl({"/robots.txt": "Sitemap: http://files.example/sitemap", "/": web.page("Home")})
    assert web.asked() == ["/", "/lone"]


def test_a_shop_in_three_languages_has_its_products_listed(web):
    parts = ("products", "pages", "collections", "blogs")
    paths = [f"{language}/sitemap_{part}_1.xml" for language in ("/de", "", "/fr") for part in parts]
    index = "<sitemapindex>" + "".join(f"<loc>http://acme.example{path}</loc>" for path in paths)
    site = web.crawl({"/": web.page("Home"), "/sitemap.xml": index})
    assert ({request.path for request in web.log[3:]}, site.notes) == (set(paths[4:8]), ())


LIMITS = {
    "3,000 links": {"/contact": "<p>Acme</p>" + "<a href=/>Home</a>" * 3001},
    "larger than 10 MB": {"/contact": lambda _: "<p>Acme" + " " * 10_000_000},
    "5,000 URLs": {"/sitemap.xml": "<loc>/</loc>" * 5001},
    "6 of 10 sitemaps": {"/sitemap.xml": "<sitemapindex>" + "".join(f"<loc>/{n}.xml</loc>" for n in range(9))},
    "500 KiB": {"/robots.txt": "# padding\n" * 60_000},
    "look endless": {"/contact": "<p>Acme</p><a href=/shop/a/a/a>Anvils</a>"},
    "until its scripts run": {"/contact": '<div id="root"></div><script src="a.js"></script>'},
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_that_bites_is_noted(web, limit):
    [note] = web.crawl({"/": web.page("Home", "/contact")} | LIMITS[limit]).notes
    assert limit in note
