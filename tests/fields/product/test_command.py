import json
import subprocess
import sys

from minerador.resources import resource

PAGE = "<li><h3>Flange Gasket GK-40</h3><p>$3.00</p><li><h3>=Café Grande</h3><p>$4.50</p>"


def products(*arguments):
    command = [sys.executable, "-m", "minerador", "products", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_each_page_on_its_own_and_an_empty_one_costs_only_itself(tmp_path):
    (tmp_path / "empty.html").write_bytes(b"")
    (tmp_path / "shop.html").write_bytes(PAGE.encode("latin-1"))
    done = products(tmp_path / "empty.html", tmp_path / "shop.html", "--format", "jsonl", "--country", "ca")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["price"], row["currency"]) for row in rows] == [("3.00", "CAD"), ("4.50", "CAD")]
    assert {row["page"] for row in rows} == {str(tmp_path / "shop.html")}
    assert done.returncode == 0
    assert "empty.html: empty" in done.stderr


def test_wrong_input_is_named(tmp_path):
    missing = products(tmp_path / "missing.html")
    assert (missing.returncode, "missing.html" in missing.stderr) == (1, True)
    assert products(tmp_path / "missing.html", "--country", "Narnia").returncode == 2


def test_an_ontology_adds_kinds(tmp_path):
    (tmp_path / "shop.html").write_text("<li><h3>Wafer DN50</h3><p>$80</p><p>A valve for water.</p>", encoding="utf-8")
    done = products(
        tmp_path / "shop.html", "--format", "jsonl", "--ontology", resource("examples", "certifications.ttl")
    )
    row = json.loads(done.stdout.splitlines()[0])
    assert (row["kind"], row["specialization"], row["price"]) == ("valve", "DN50", "80")


def test_a_product_list_adds_kinds(tmp_path):
    (tmp_path / "shop.html").write_text(PAGE, encoding="utf-8")
    (tmp_path / "list.csv").write_text("kind;pattern\ngasket;GK-\\d+\n", encoding="utf-8")
    done = products(tmp_path / "shop.html", "--format", "jsonl", "--product-list", tmp_path / "list.csv")
    row = json.loads(done.stdout.splitlines()[0])
    assert (row["kind"], row["specialization"]) == ("gasket", "GK-40")
    (tmp_path / "list.csv").write_text("colour,size\nred,4\n", encoding="utf-8")
    refused = products(tmp_path / "shop.html", "--product-list", tmp_path / "list.csv")
    assert (refused.returncode, "no `kind` column" in refused.stderr) == (1, True)
