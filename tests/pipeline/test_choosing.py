"""Which sites a run takes, with which options, and what it keeps of the last time."""

import shutil
import threading
from collections import Counter
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

import minerador
from minerador import MineradorError
from minerador.cli.progress import print_summary
from minerador.pipeline.planning import sampled
from minerador.sources.target import Target


def table(*prices):
    rows = "".join(f"<tr><td>Touring 155/80R13</td><td>${price}.00</td></tr>" for price in prices)
    return (
        f"<title>Tires</title><h1>Our prices</h1><table>{rows}<tr><td>Sport 205/55R16</td><td>$58.00</td></tr></table>"
    )


class Web(BaseHTTPRequestHandler):
    """A proxy at which every host has the same pages, unless `faults` has an answer for the host or the page."""

    def do_GET(self):
        url, server = urlsplit(self.path), self.server
        server.asked[url.hostname] += 1
        usual = (200, {}) if url.path in server.pages else (404, {})
        status, headers = server.faults.get(url.hostname) or server.faults.get(url.path) or usual
        self.send_response(status)
        for header in {"Content-Type": "text/html", **headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(server.pages.get(url.path, "").replace("HOST", url.hostname).encode() * (status == 200))

    def log_message(self, *_):
        pass


@pytest.fixture
def web():
    with ThreadingHTTPServer(("127.0.0.1", 0), Web) as server:
        server.asked, server.faults = Counter(), {}
        server.pages = {
            "/": '<title>Quarry Tires</title><a href="/contact">Contact</a> <a href="/products">Products</a>',
            "/contact": "<p>Call (714) 555-0142, Midway City, CA 92655</p><p>sales@HOST<p>Ann Lee: ann.lee@HOST",
            "/products": table(19),
        }
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def base(tmp_path):
    with minerador.KnowledgeBase(tmp_path / "kb", create=True) as opened:
        yield opened


@pytest.fixture
def mine(base, web):
    def run(hosts="", **options):
        web.asked.clear()
        sources = [f"http://{host}.example" for host in hosts]
        return base.mine(sources, proxy=f"http://127.0.0.1:{web.server_port}", delay=0, workers=1, **options)

    return run


def test_a_correction_finds_its_product_again_through_a_real_refresh(base, web, mine):
    web.pages["/products"] = table(10, 20, 30)
    mine("a")
    base.remove("a.example", "products", '{"price": 20}')
    base.correct("a.example", "products", '{"price": "$29"}', replacing='{"price": 30}')
    web.pages["/products"] = table(11, 21, 31)
    mine(refresh=True)
    assert sorted(product.price for product in base.company("a.example").products) == [11, 29, 58]
    assert [state.price for state in base.history()] == [58, 10, 11, 20, 21, 30, 31]


def test_a_refresh_keeps_each_sites_options_and_a_cut_catalogue_is_told(base, mine, capsys):
    print_summary(mine("a", max_pages=1))
    assert "larger --max-pages" in capsys.readouterr().err
    assert "--max-pages above 1" in next(base.statuses()).reason
    assert mine("b").cut == 0
    mine(refresh=True)
    assert [site.pages for site in base.statuses()] == [1, 3]
    mine(refresh=True, max_pages=9)
    assert [site.pages for site in base.statuses()] == [3, 3]


def test_a_failed_refresh_is_no_success_and_retry_takes_no_other_site(base, web, mine):
    web.faults = {"c.example": (403, {})}
    mine("abc")
    web.faults["b.example"] = (403, {})
    summary = mine(refresh=True)
    assert (summary.statuses, summary.kept, summary.records) == ({"ok": 1, "blocked": 2}, 1, 1)
    assert base.reextract().statuses == {"ok": 2}
    assert [site.last_try for site in base.statuses()] == [None, "blocked", None]
    web.faults = {}
    assert mine(retry=True).statuses == {"ok": 2}
    assert set(web.asked) == {"b.example", "c.example"}
    assert [site.reason for site in base.statuses()] == [None] * 3


def test_a_page_that_fails_keeps_its_facts_and_the_run_says_so(base, web, mine):
    mine("a")
    web.faults = {"/products": (500, {})}
    assert mine(refresh=True).carried_over == 1
    assert base.company("a.example").products[0].price == Decimal(19)
    (reason,) = [site.reason for site in base.statuses()]
    base.reextract()
    assert reason and [site.reason for site in base.statuses()] == [reason]


def test_a_site_that_asks_for_a_pause_is_tried_once_it_is_over(base, web, mine):
    web.faults = {"a.example": (503, {"Retry-After": "600"})}
    assert mine("a").waiting == 1
    web.faults = {}
    assert (mine("a").waiting, web.asked) == (1, {})
    base.store.database.execute("UPDATE sites SET retry_at = retry_at - 600")
    assert mine("a").statuses == {"ok": 1}


def test_only_erases_nothing_and_the_rest_comes_later(base, web, mine):
    mine("a")
    assert set(mine("b", only="phone").filled) == {"phones", "personal_contacts"}
    assert (base.company("b.example").phones, base.company("b.example").name) == (("+17145550142",), None)
    assert mine("ab", only=["phones"]).skipped == 2
    whole = base.company("a.example")
    web.pages["/contact"] = web.pages["/contact"].replace("0142", "0100")
    mine("a", only="phones", refresh=True)
    assert [change.field for change in base.changes()] == ["phones", "phones"]
    assert len(base.company("a.example").evidence) == len(whole.evidence)
    base.reextract()
    assert base.company("a.example").products == whole.products
    assert base.company("b.example").name == "Quarry Tires"
    assert mine("ab").skipped == 1 and base.company("b.example").products
    with pytest.raises(MineradorError, match="did you mean phones"):
        mine("a", only="phoness")


def test_a_sample_is_seeded_and_projected(mine, capsys):
    targets = [Target(f"{number}.example") for number in range(50)]
    assert sampled(targets, 5) == sampled(targets[::-1], 9)[:5] != targets[:5]
    summary = mine("abcdef", sample=3)
    whole = summary.projection
    assert (summary.records, whole.sites, whole.filled["phones"]) == (3, 6, 1)
    assert whole.seconds > 0 and whole.bytes > 6000
    print_summary(summary)
    assert "for all 6 sites" in capsys.readouterr().err
    assert mine("abcdef").skipped == 3


def test_a_sample_may_hold_a_dead_site(web, mine):
    web.faults["a.example"] = web.faults["www.a.example"] = (404, {})
    assert mine("ab", sample=2).projection.filled["phones"] == 1 / 2


def test_a_refresh_says_if_it_had_no_stored_page_to_keep(base, web, mine):
    mine("a")
    shutil.rmtree(base.path / "pages")
    web.faults["/contact"] = (403, {})
    mine(refresh=True)
    assert "stored pages were missing" in next(iter(base.statuses())).reason


def test_a_blocked_site_stays_out_under_any_name_until_it_is_let_in(base, web, mine):
    mine("a")
    base.forget("a.example", block=True)
    assert (mine("a").statuses, web.asked) == ({"kept out": 1}, {})
    web.faults = {"b.example": (301, {"Location": "http://a.example/"})}
    assert mine("b").statuses == {"kept out": 1} and not list(base.statuses())
    assert base.unblock("http://www.a.example/") == ["a.example", "b.example"]
    assert mine("a").statuses == {"ok": 1}


def test_no_personal_is_remembered_and_reaches_what_was_mined_before(base, mine):
    mine("a")
    assert base.company("a.example").personal_contacts == ("ann.lee@a.example",)
    mine("b", personal=False)
    mine("c")
    assert [company.emails for company in base.companies()] == [(f"sales@{host}.example",) for host in "abc"]
    base.reextract(personal=True)
    assert "ann.lee@c.example" in base.company("c.example").emails


def test_unusable_rows_are_neither_doubled_nor_overwritten(base, make_site, tmp_path):
    def give(folder, *rows):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "list.csv").write_text("\n".join(["Website,Code", *rows]))
        base.mine(tmp_path / folder / "list.csv", workers=1)
        return sorted(base.store.columns(site.site)[-1].value for site in base.statuses())

    known, other = "https://facebook.com/quarry,K", "https://facebook.com/other,O"
    assert give("first", known, "n/a,1", "n/a,2") == ["1", "2", "K"]
    assert give("first", "none,0", known, "n/a,1", "n/a,2") == ["0", "1", "2", "K"]
    assert give("moved", known, "none,0", "n/a,1", "n/a,2") == ["0", "1", "2", "K"]
    assert give("second", other, "none,8") == ["0", "1", "2", "8", "K", "O"]
    assert give("second", "https://facebook.com/third,T", "none,9") == ["0", "1", "2", "8", "9", "K", "O", "T"]


def test_an_unusable_row_adds_no_blank_column_to_the_records(base, web, tmp_path):
    (tmp_path / "list.csv").write_text("Website,Code\nhttp://a.example,007\nn/a,008\n")
    base.mine(tmp_path / "list.csv", proxy=f"http://127.0.0.1:{web.server_port}", delay=0, workers=1)
    for failed in (False, True):
        base.export(tmp_path / "out.csv", failed=failed)
        header = (tmp_path / "out.csv").read_text(encoding="utf-8").partition("\n")[0].split(",")
        assert ("Code" in header, "Website" in header) == (True, failed)
