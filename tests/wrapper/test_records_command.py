import csv
import json
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lxml import etree


@pytest.fixture
def run(tmp_path, card, shop):
    (tmp_path / "1.html").write_text(shop(map(card, range(4))).replace("Oak", "=Oak &amp; &lt;Ash&gt;"))
    (tmp_path / "2.html").write_text(shop(map(card, range(4, 7))))
    (tmp_path / "about.html").write_text("<p>Since 1987.</p>")
    (tmp_path / "empty.html").write_text("")

    def run(*arguments):
        command = [sys.executable, "-m", "minerador", "records", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_jsonl_names_each_page_as_given(run):
    rows = [json.loads(line) for line in run("./1.html", "2.html", "--format", "jsonl").stdout.splitlines()]
    assert [row["page"] for row in rows] == ["./1.html"] * 4 + ["2.html"] * 3
    assert rows[4]["values"] == ["Slate Reading Lamp", "SKU: FH-4", "$24.50", "Add to cart"]


def test_a_url(run, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever).start()
        site = f"http://127.0.0.1:{server.server_port}"
        try:
            done = run(f"{site}/2.html", "--format", "jsonl")
        finally:
            server.shutdown()
    first = json.loads(done.stdout.splitlines()[0])
    assert (first["page"], first["fields"]["url"]) == (f"{site}/2.html", f"{site}/item-4")


def test_text_stays_text_in_csv_and_xml(run):
    first = next(csv.DictReader(run("1.html", "--format", "csv").stdout.splitlines()))
    assert list(first) == ["page", "name", "sku", "price", "url", "image"]
    assert first["name"] == "'=Oak & <Ash> Reading Lamp"
    root = etree.fromstring(run("1.html", "--format", "xml").stdout.encode())
    assert root.findtext("record/field[@name='name']") == "=Oak & <Ash> Reading Lamp"


def test_saving_and_using_a_wrapper(run):
    assert run("1.html", "--save-wrapper", "shop.json").returncode == 0
    partly = run("2.html", "about.html", "--wrapper", "shop.json")
    assert (partly.returncode, len(partly.stdout.splitlines())) == (0, 4)
    assert partly.stderr == "warning: about.html: the wrapper does not fit\n"
    misfit = run("about.html", "--wrapper", "shop.json")
    assert misfit.returncode == 1
    assert "save a new wrapper" in misfit.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("about.html", 0, "no list found"),
        ("about.html --save-wrapper w.json", 1, "no wrapper to save"),
        ("empty.html", 1, "empty"),
        ("1.html --save-wrapper nowhere/w.json", 1, "cannot write the wrapper"),
        ("1.html --save-wrapper ./1.html", 2, "one of the pages"),
        ("1.html --wrapper missing.json", 1, "missing.json"),
        ("1.html --wrapper w.json --method mait", 2, "neither --method"),
    ],
)
def test_problems_are_named(run, arguments, code, message):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr


STOCK = """<table><tr><th rowspan=2>Espécie<th colspan=2>Preço (R$)<th rowspan=2>url<tr><th>Seco<th>Verde
    <tr><td>Carvalho claro<td>R$ 31,00<td>R$ 21,00<td>a1<tr><td>Freixo branco<td>R$ 26,00<td>R$ 19,00<td>b2
    <tr><td>Olmo do campo<td>R$ 40,00<td>R$ 33,00<td>c3</table>"""


def test_a_table_keeps_its_headings_also_through_a_saved_wrapper(run, tmp_path):
    (tmp_path / "stock.html").write_text(STOCK, encoding="utf-8")
    learnt = run("stock.html", "--format", "csv", "--save-wrapper", "stock.json").stdout
    assert learnt.splitlines()[0] == "page,Espécie,Preço (R$) Seco,Preço (R$) Verde,url (url_4),url,image"
    assert run("stock.html", "--format", "csv", "--wrapper", "stock.json").stdout == learnt
    first = json.loads(run("stock.html", "--format", "jsonl").stdout.splitlines()[0])
    assert (first["fields"]["name"], first["headings"]["name"]) == ("Carvalho claro", "Espécie")


@pytest.mark.parametrize("menu", ["<nav><ul>{}</ul></nav>", "<div class=top><ul>{}</ul></div>"])
def test_a_page_drawn_by_scripts_says_so_and_gives_no_menu(run, tmp_path, menu):
    entries = "".join(
        f"<li><a href=/{n}>{name}</a>" for n, name in enumerate(["Our teas", "Teapots and cups", "Gifts"] * 3)
    )
    (tmp_path / "shell.html").write_text(
        f"{menu.format(entries)}<h1>Teas</h1><div id=app>Loading…</div><script src=app.js></script>"
        "<footer>Sedge Teas, 4 Kiln Lane, Ludlow. Call 01632 960 518.</footer>",
        encoding="utf-8",
    )
    done = run("shell.html")
    assert (done.returncode, done.stdout) == (0, "")
    assert "--render" in done.stderr
