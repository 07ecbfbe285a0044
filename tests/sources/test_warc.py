import gzip
import io
import shutil
import subprocess
import zipfile
import zlib

import pytest
from fastwarc.stream_io import BrotliWriter

from minerador.errors import MineradorError
from minerador.sources.inputs import read_sources
from minerador.sources.loading import load_saved

HTML = b"<html><p>Acme makes anvils.</p></html>"


def record(url, body=None, headers="", status=200, date="2020-01-02T03:04:05Z"):
    body = f"<p>The page at {url}, {'long ' * 200}</p>".encode() if body is None else body
    block = f"HTTP/1.1 {status} OK\r\nContent-Type: text/html\r\n{headers}\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nWARC-Date: {date}\r\n"
    return f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def chunked(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (body[:7], body[7:], b""))


def brotli(body):
    class Kept(io.BytesIO):
        def close(self):
            pass

    with BrotliWriter(packed := Kept()) as writer:
        writer.write(body)
    return packed.getvalue()


@pytest.fixture
def warc(tmp_path):
    def warc(content, name="a.warc.gz"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return warc


PACKINGS = {
    "plain": b"".join,
    "gzipped by record": lambda records: b"".join(map(gzip.compress, records)),
    "gzipped whole": lambda records: gzip.compress(b"".join(records)),
    "gzipped in pairs": lambda records: b"".join(gzip.compress(b"".join(records[n : n + 2])) for n in (0, 2)),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_sites_pages_are_gathered_across_files(warc, load, packing):
    first = [record(url) for url in ("http://a.example/x", "<http://b.example/>", "https://www.a.example/")]
    second = [record("http://a.example/y"), record("http://a.example/gone", status=404), record("dns:a.example")]
    sites = load(warc(PACKINGS[packing](first), "1.data"), warc(PACKINGS[packing](second), "2.warc"))
    assert {name: [page.url for page in site.pages] for name, site in sites.items()} == {
        "a.example": ["https://www.a.example/", "http://a.example/x", "http://a.example/y"],
        "b.example": ["http://b.example/"],
    }
    assert all(page.url in page.text for page in sites["a.example"].pages)


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("Content-Encoding: gzip\r\n", gzip.compress(HTML)),
        ("Content-Encoding: deflate\r\n", zlib.compress(HTML)),
        ("Content-Encoding: br\r\n", brotli(HTML)),
        ("Transfer-Encoding: chunked\r\n", chunked(HTML)),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n", chunked(gzip.compress(HTML))),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n", HTML),
    ],
    ids=["gzip", "deflate", "brotli", "chunked", "both", "already unpacked"],
)
def test_bodies_as_they_came_over_the_wire(warc, load, headers, body):
    [page] = load(warc(record("http://a.example/", body, headers)))["a.example"].pages
    assert (page.body, page.fetched_at) == (HTML, "2020-01-02T03:04:05Z")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("position", [0, 1, 3])
@pytest.mark.parametrize("damage", [lambda data: data[:-30], lambda data: data[:20] + data[-9:]], ids=["cut", "head"])
def test_a_damaged_record_is_counted_and_costs_only_itself(warc, load, pack, position, damage):
    records = [pack(record(f"http://s{n}.example/")) for n in range(4)]
    records[position] = damage(records[position])
    warnings = []
    sites = load(warc(b"".join(records)), warn=warnings.append)
    assert set(sites) == {f"s{n}.example" for n in range(4) if n != position}
    assert [warning.partition(": ")[2] for warning in warnings] == ["1 damaged record skipped"]


def test_a_cut_file_that_was_gzipped_whole(warc, load):
    warnings = []
    packed = gzip.compress(b"".join(record(f"http://s{n}.example/") for n in range(4)), 0)
    assert len(load(warc(packed[:-100]), warn=warnings.append)) == 3
    assert "1 damaged record" in warnings[0]


def test_a_file_gzipped_whole_loads_in_the_same_process_too(warc):
    path = warc(gzip.compress(record("http://a.example/") + record("http://a.example/x")))
    assert len(load_saved(next(read_sources([str(path)], warn=print))).pages) == 2


def test_the_latest_capture_of_a_page_wins(warc, load):
    captures = [record("http://a.example/", b"<p>%d</p>" % y, date=f"{y}-01-01T00:00:00Z") for y in (2020, 2022, 2021)]
    assert [page.text for page in load(warc(b"".join(captures)))["a.example"].pages] == ["2022"]


def test_the_domain_filter(warc, load):
    hosts = ["a.example", "shop.a.example", "nota.example", "b.test"]
    path = warc(b"".join(record(f"http://{host}/") for host in hosts))
    assert set(load(path, domains=["www.a.example"])) == {"a.example", "shop.a.example"}
    assert set(load(path, domains=[".test"])) == {"b.test"}


def test_a_folder_of_archives(warc, load):
    assert set(load(warc(record("http://a.example/")).parent)) == {"a.example"}


def test_a_file_that_is_no_archive_says_so(warc, load):
    warnings = []
    assert load(warc(b"hello"), warn=warnings.append) == {}
    assert "no web page" in warnings[-1]


@pytest.mark.skipif(not shutil.which("wget"), reason="needs wget")
def test_a_crawl_and_wgets_mirror_and_archive_give_the_same_pages(web, load, tmp_path):
    routes = {"/": web.page("Home", "/contact", "/shop/"), "/contact": web.page("Contact"), "/shop/": web.page("Shop")}
    crawled = web.crawl(routes)
    wget = ["wget", "-qr", "--no-config", "-e", f"http_proxy={web.address}", "--warc-file=w", "http://acme.example/"]
    subprocess.run(wget, cwd=tmp_path, check=True, env={"PATH": str(shutil.which("wget")).rpartition("/")[0]})
    for source in ("acme.example", "w.warc.gz"):
        [(name, site)] = load(tmp_path / source).items()
        assert name == crawled.name
        assert [(page.url, page.body) for page in site.pages] == [(page.url, page.body) for page in crawled.pages]


def with_headers(record, **headers):
    lines = "".join(f"WARC-{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return record.replace(b"Content-Length", lines.encode() + b"Content-Length", 1)


def revisit(url, date="2023-01-01T00:00:00Z", **headers):
    return with_headers(record(url, b"", date=date), **headers).replace(b"Type: response", b"Type: revisit")


SAWS = b"<p>Band saw $499.00</p><p>Table saw $1,299.00</p>"
CUTS = {
    "said": with_headers(record("http://a.example/", SAWS[:38]), Truncated="length"),
    "by its length": record("http://a.example/", SAWS[:38], f"Content-Length: {len(SAWS)}\r\n"),
    "by its gzip": record("http://a.example/", gzip.compress(SAWS, 0)[:-19]),
}


@pytest.mark.parametrize("name", CUTS)
def test_a_cut_capture_gives_its_whole_blocks_and_loses_to_an_older_whole_one(warc, load, name):
    site = load(warc(CUTS[name]))["a.example"]
    assert (site.pages[0].text, site.catalogue_cut) == ("Band saw $499.00", True)
    assert site.notes == ("1 cut short in the archive, such as /",)
    site = load(warc(record("http://a.example/", SAWS, date="2015-01-01T00:00:00Z") + CUTS[name]))["a.example"]
    assert (site.pages[0].body, site.notes) == (SAWS, ())


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("reference", [{"Payload_Digest": "sha1:A"}, {"Refers_To": "<urn:a>"}])
def test_a_revisit_is_a_capture_of_the_page_it_refers_to(warc, load, pack, reference):
    first = with_headers(record("http://a.example/", b"<p>A</p>"), Payload_Digest="sha1:A", Record_ID="<urn:a>")
    second = record("http://a.example/", b"<p>B</p>", date="2021-01-01T00:00:00Z")
    revisits = revisit("http://a.example/", **reference) + revisit("http://b.example/", **reference)
    sites = load(warc(pack(revisits), "1.warc"), warc(pack(first + second), "2.warc"))
    assert [(page.url, page.text, page.fetched_at[:4]) for site in sites.values() for page in site.pages] == [
        ("http://a.example/", "A", "2023"),
        ("http://b.example/", "A", "2023"),
    ]


def test_a_revisit_without_its_original_is_counted(warc, load):
    warnings = []
    load(warc(revisit("http://a.example/", Payload_Digest="sha1:A")), warn=warnings.append)
    assert warnings[0] == "revisits of pages that are in none of these files are skipped: 1"


def test_early_hints_are_passed_over(warc, load):
    hinted = record("http://a.example/", b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + HTML, status=103)
    assert load(warc(hinted))["a.example"].pages[0].body == HTML


def test_the_latest_capture_wins_however_its_url_is_spelt(warc, load):
    old = record("http://a.example/", date="2015-01-01T00:00:00Z")
    [page] = load(warc(record("https://www.a.example/") + old))["a.example"].pages
    assert page.url == "https://www.a.example/"


def test_a_third_partys_frame_is_no_company(warc, load):
    asked = b"GET /box HTTP/1.1\r\nSec-Fetch-Dest: iframe\r\nSec-Fetch-Site: cross-site\r\n"
    request = record("http://chat.example/box", asked).replace(b"Type: response", b"Type: request")
    home = record("http://a.example/", b'<p>Acme</p><iframe width=9 src="//maps.example/at?a=1&amp;b=2"></iframe>')
    frames = ("http://maps.example/at?a=1&b=2", "http://chat.example/box", "https://js.stripe.com/v3/a.html")
    path, warnings = warc(home + request + b"".join(map(record, frames))), []
    assert set(load(path, warn=warnings.append)) == {"a.example"}
    assert "frames are left out: 2" in warnings[0]
    assert set(load(path, domains=["chat.example"])) == {"chat.example"}


def test_a_page_over_the_limit_is_noted(warc, load):
    path = warc(record("http://a.example/") + record("http://a.example/big", b"<p>" + bytes(10_200_000)))
    assert load(path)["a.example"].notes == ("/big is larger than 10 MB",)


def test_a_wacz(warc, load, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.wacz", "w") as package:
        package.writestr("datapackage.json", "{}")
        for path in ("", "contact"):
            package.writestr(f"archive/{path}1.warc.gz", gzip.compress(record(f"http://a.example/{path}")))
    assert len(load(tmp_path / "a.wacz")["a.example"].pages) == 2
    with pytest.raises(MineradorError, match="as a WACZ file"):
        load(warc(b"hello", "b.wacz"))
