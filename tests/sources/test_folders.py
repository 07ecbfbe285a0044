import subprocess
import sys

import pytest

from minerador.page.site import Status
from minerador.sources import loading


@pytest.fixture
def folder(tmp_path):
    def folder(name, files):
        (tmp_path / name).mkdir()
        for path, content in files.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return folder


def urls(site):
    return [page.url.removeprefix("http://acme.example") for page in site.pages]


def test_pages_count_whatever_their_extensions(folder, load):
    pages = ["index.html", "about", "contact.txt", "shop/index.htm", "list.php?p=10", "list.php?p=2", "a b.html"]
    assets = {"a.js": "x = '<div>'", "a.png": b"\x89PNG", "robots.txt": "User-agent: *", ".git/a.html": "<p>Old</p>"}
    broken = {"empty.html": "", "binary.html": bytes(range(256))}
    site = load(folder("www.acme.example", {name: f"<p>{name}</p>" for name in pages} | assets | broken))[
        "acme.example"
    ]
    assert urls(site) == ["/", "/a%20b.html", "/about", "/contact.txt", "/shop/", "/list.php?p=2", "/list.php?p=10"]


def test_sites_in_takes_each_subfolder(folder, load, tmp_path):
    folder("Bolt Ltda", {"x.html": "<p>Bolt</p>"})
    folder("empty.example", {})
    (tmp_path / "notes.txt").touch()
    statuses = {name: site.status for name, site in load(sites_in=[tmp_path]).items()}
    assert statuses == {"Bolt Ltda": Status.OK, "empty.example": Status.EMPTY}


def test_a_wget_mirror(folder, load):
    files = {"www.acme.example/index.html": "<p>Home</p>", "ads.example/frame.html": "<p>Buy</p>"}
    assert urls(load(folder("acme.example", files))["acme.example"]) == ["/"]


def test_an_httrack_mirror(folder, load):
    note = "<!-- Mirrored from acme.example/a.php?x=1 by HTTrack Website Copier/3.x [XR&CO], "
    note += "Tue, 01 Jan 2019 10:00:00 GMT -->"
    files = {
        "index.html": "<title>Local index - HTTrack Website Copier</title>",
        "hts-cache/new.txt": "<html>log",
        "acme.example/a1f2c.html": f"<html>{note}<p>Acme</p>",
        "acme.example/old.html": "<!-- Created by HTTrack --><title>Page has moved</title>",
        "ads.example/frame.html": "<p>Buy</p>",
    }
    [page] = load(folder("My project", files))["My project"].pages
    assert (page.url, page.fetched_at) == ("http://acme.example/a.php?x=1", "2019-01-01T10:00:00Z")


def test_a_page_saved_by_a_browser(folder, load):
    files = {
        "Contact.html": "<!-- saved from url=(0027)http://acme.example/contact -->\n<p>Acme</p>",
        "Contact_files/advert.html": "<p>Buy</p>",
        "copied.html": "<!-- saved from url=(0021)http://theme.example/ -->\n<p>Also Acme</p>",
    }
    saved = folder("acme.example", files)
    assert urls(load(saved)["acme.example"]) == ["/contact", "/copied.html"]
    assert urls(load(saved / "Contact.html")["acme.example"]) == ["/contact"]


def test_a_single_file_save(folder, load):
    archive = (
        'Content-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        "Content-Transfer-Encoding: quoted-printable\nContent-Location: http://acme.example/a\n\n<p>A=C3=A7o</p>\n--b--"
    )
    site = load(folder("saves", {"a.mhtml": archive}) / "a.mhtml")["acme.example"]
    assert (urls(site), site.pages[0].text) == (["/a"], "Aço")


def test_a_site_past_the_limit_is_cut_and_says_so(folder, load, monkeypatch):
    monkeypatch.setattr(loading, "MAX_SAVED_PAGES", 2)
    site = load(folder("acme.example", {f"{n}.html": f"<p>{n}</p>" for n in range(3)}))["acme.example"]
    assert (len(site.pages), site.catalogue_cut) == (2, True)
    assert "more than 2 pages" in site.notes[0]


def test_saved_sites_load_without_the_crawler(folder):
    code = (
        "import sys; from minerador.sources import inputs, loading\n"
        "assert loading.load_saved(next(inputs.read_sources(sys.argv[1:], warn=print))).pages\n"
        "assert not {'aiohttp', 'protego', 'playwright'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, folder("acme.example", {"a.html": "<p>Acme</p>"})], check=True)


def test_a_mirror_of_several_sites_given_as_one_gets_a_warning(folder, load):
    warnings = []
    load(folder("saved", {f"{name}.example/index.html": "<p>Anvils</p>" for name in "ab"}), warn=warnings.append)
    assert len(warnings) == 1 and "--sites-in" in warnings[0]


def test_folders_of_one_name_that_is_no_domain_get_a_warning(folder, load):
    warnings = []
    load(*(folder(name, {"html/index.html": "<p>Anvils</p>"}) / "html" for name in "ab"), warn=warnings.append)
    assert len(warnings) == 1 and "has the same name" in warnings[0]
