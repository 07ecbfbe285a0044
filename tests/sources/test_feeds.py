import json
from urllib.parse import parse_qs

import pytest

from minerador.store.archive import pack

SHOPIFY = '<script>Shopify.shop = "acme.myshopify.com";</script>'
WOO = '<link rel="stylesheet" href="/wp-content/plugins/woocommerce/a.css">'


def shop(web, sign, count, variations=0):
    def reply(request):
        query = {name: values[0] for name, values in parse_qs(request.path.partition("?")[2]).items()}
        if "page" not in query:
            return web.page(request.path)
        size = int(query.get("limit") or query["per_page"])
        kind = query.get("type", "variable" if variations else "simple")
        total = variations if kind == "variation" else count
        rows = [{"id": n, "type": kind} for n in range(total)][(int(query["page"]) - 1) * size :][:size]
        return 200, json.dumps({"products": rows} if "limit" in query else rows), {"Content-Type": "application/json"}

    return {"/": web.page("Home", "/contact", *(f"/products/{n}" for n in range(30))) + sign, "*": reply}


def feed_pages(web):
    return [path for path in web.asked() if "page=" in path]


def test_600_products_take_three_requests_and_the_catalogue_is_whole(web):
    site = web.crawl(shop(web, SHOPIFY, 600), max_pages=5)
    assert feed_pages(web) == [f"/products.json?limit=250&page={n}" for n in (1, 2, 3)]
    assert (len(web.asked()), len(site.pages), site.catalogue_cut, site.notes) == (5, 5, False, ())
    assert [page.title for page in site.pages[:2]] == ["Home", "/contact"]


def test_a_feed_past_the_budget_is_cut(web):
    assert web.crawl(shop(web, SHOPIFY, 600), max_pages=4).catalogue_cut


def test_an_empty_last_page_is_not_kept(web):
    site = web.crawl(shop(web, SHOPIFY, 250), max_pages=4)
    assert (len(feed_pages(web)), len(site.pages), site.catalogue_cut) == (2, 3, False)


@pytest.mark.parametrize("root", ["/wp-json/", "/index.php?rest_route=/"])
def test_woocommerce_is_asked_for_variations_too(web, root):
    site = web.crawl(shop(web, f'{WOO}<link rel="https://api.w.org/" href="{root}">', 150, 120), max_pages=6)
    assert all(path.startswith(f"{root}wc/store/v1/products") for path in feed_pages(web))
    assert (sum("type=variation" in path for path in feed_pages(web)), len(site.pages)) == (2, 6)
    assert not site.catalogue_cut


def test_a_header_may_show_the_shop(web):
    routes = shop(web, "", 3)
    web.crawl(routes | {"/": (200, routes["/"], {"powered-by": "Shopify"})}, max_pages=3)
    assert len(feed_pages(web)) == 1


@pytest.mark.parametrize(("sign", "robots"), [("", ""), (SHOPIFY, "User-agent: *\nDisallow: /products.json")])
def test_no_feed_is_asked_for_without_a_sign_or_against_robots(web, sign, robots):
    site = web.crawl(shop(web, sign, 3) | {"/robots.txt": robots}, max_pages=5)
    assert (feed_pages(web), site.catalogue_cut) == ([], True)
    assert ("robots.txt forbids the shop's feed" in site.notes) == bool(robots)


@pytest.mark.parametrize("reply", [(404, ""), (403, ""), "<p>A page", (200, '{"errors": "no"}')])
def test_a_feed_that_is_switched_off_is_no_failure(web, reply):
    site = web.crawl({"/": web.page("Home") + SHOPIFY, "*": reply})
    assert (len(site.pages), site.notes, site.catalogue_cut) == (1, (), False)


def test_a_feed_that_breaks_off_or_repeats_itself_is_cut(web):
    first = (200, json.dumps({"products": [{"id": n} for n in range(250)]}))
    for second in (first, (400, '{"errors": "Page * Limit exceeds the 25000 limit."}')):
        site = web.crawl({"/": web.page("Home") + SHOPIFY, "/products.json?limit=250&page=1": first, "*": second})
        assert (len(site.pages), site.catalogue_cut, "page=2" in site.notes[0]) == (2, True, True)


def test_a_refresh_drops_pages_past_the_new_end_and_keeps_a_feed_that_fails(web):
    first = web.crawl(shop(web, SHOPIFY, 600), max_pages=5)
    shrunk = web.crawl(shop(web, SHOPIFY, 10), previous=first.pages, max_pages=5)
    assert ([page.url[-6:] for page in shrunk.pages if "json" in page.url], shrunk.notes) == (["page=1"], ())
    failing = shop(web, SHOPIFY, 0) | {"/products.json?limit=250&page=1": (403, "")}
    failing |= {f"/products.json?limit=250&page={n}": (403, "") for n in (2, 3)}
    site = web.crawl(failing, previous=first.pages, max_pages=5)
    assert (site.carried_over, site.catalogue_cut) == (3, False)


def test_a_knowledge_bases_pages_folder_gives_its_sites_again(web, load, tmp_path):
    web.sites["shop.acme.example"] = shop(web, SHOPIFY, 3)
    site = web.crawl({"/": web.page("Main", "http://shop.acme.example/")}, max_pages=4)
    (tmp_path / "pages" / "ab").mkdir(parents=True)
    (tmp_path / "pages" / "ab" / "abc.warc.gz").write_bytes(pack(site.pages))
    [again] = load(tmp_path / "pages").values()
    assert (again.name, [page.url for page in again.pages]) == (site.name, [page.url for page in site.pages])
