import gzip
import io
import shutil
import subprocess
import zlib

import pytest
from fastwarc.stream_io import BrotliWriter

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
