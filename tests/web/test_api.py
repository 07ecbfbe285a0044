import json
import threading
from pathlib import Path

import pytest

from minerador.record.company import Company
from minerador.resources import resource
from minerador.search.index import SearchIndex
from minerador.web import indexer

HARBOR = "harbortire.example"


def test_the_description_lists_what_the_pages_do(client):
    paths = client.get("/openapi.json").json()["paths"]
    documented = Path(__file__).parents[2] / "docs" / "workbench.md"
    assert {"/api/search", "/api/ask", "/api/review", "/api/records", "/api/runs", "/api/corrections"} <= set(paths)
    assert [path for path in paths if path not in documented.read_text("utf-8")] == []


def test_search(client):
    found = client.get("/api/search", params={"q": "pneu", "near": "Pasadena, CA", "max_price": 20}).json()
    (company,) = found["companies"]
    assert (company["site"], company["products"][0]["price"], found["currency"]) == (HARBOR, "19.00", "USD")
    assert found["facets"]["region"] == [{"value": "CA, US", "label": "California, US", "count": 1}]


def test_a_company_is_a_line_of_the_export(client):
    exported = [json.loads(line) for line in client.get("/api/export?format=jsonl").text.splitlines()]
    assert client.get(f"/api/companies/www.{HARBOR}").json() in exported


def test_a_correction_shows_in_the_next_search(client):
    assert client.get("/api/search?q=kayak").json()["companies"] == []
    change = {"site": HARBOR, "field": "products", "value": {"name": "Sea kayak", "price": 410.5, "currency": "USD"}}
    assert client.post("/api/corrections", json=change).json()["products"][0]["price"] == "410.5"
    assert client.get("/api/search?q=kayak&max_price=500").json()["paging"]["total"] == 1
    assert [fix["field"] for fix in client.get("/api/corrections", params={"site": HARBOR}).json()] == ["products"]


def test_chosen_labels_are_all_or_nothing_and_outlast_a_new_model(client, example_kb):
    chosen = {"site": HARBOR, "category": "activities"}
    assert client.post("/api/labels", json={**chosen, "labels": ["retailer", "smuggler"]}).status_code == 400
    assert example_kb.store.corrections() == []
    client.post("/api/labels", json={**chosen, "labels": ["retailer"]})
    example_kb.store.save_record(Company(HARBOR, activities=("manufacturer", "wholesaler", "services")))
    assert example_kb.company(HARBOR).activities == ("retailer",)


def test_every_example_has_answers(client):
    examples = client.get("/api/examples").json()
    assert len(examples) > 10
    for example in examples:
        assert client.post("/api/ask", json=example).json().get("rows"), example


def test_odd_answers_can_be_shown_and_downloaded(client):
    question = {"text": "A is 2**200, B is inf, C is nan, D = [1, f(x)], E = '=1+1', F = _"}
    assert client.post("/api/ask", json=question).json()["rows"][0]["E"] == "=1+1"
    assert "1 answer" in client.post("/ask", data=question).text
    assert "'=1+1" in client.post("/api/ask", json={**question, "format": "csv"}).text
    assert client.post("/api/ask", json={**question, "format": "xlsx"}).content.startswith(b"PK")


def test_records(client):
    fetched = client.post("/api/records", json={"urls": ["http://ridgelinewheel.example/shop.html"]}).json()
    assert [row[fetched["columns"].index("price")] for row in fetched["rows"]] == ["$35.95", "$54.00", "$118.00"]
    page = resource("examples", "sites", "ridgelinewheel.example", "shop.html").read_bytes()
    assert "$118.00" in client.post("/api/records/upload", files={"files": page}, data={"format": "csv"}).text
    assert "it is empty" in client.post("/api/records/upload", files={"files": ("a.html", b"")}).json()["detail"]


def test_one_job_at_a_time_and_it_can_be_stopped(empty_kb, serve, other_server):
    other_server.gate.clear()
    client = serve(empty_kb, proxy=other_server.address)
    run = {"urls": ["http://one.example http://two.example"]}
    assert client.post("/api/runs", json=run).status_code == 202
    assert client.post("/api/runs", json=run).status_code == client.post("/api/retraining", json={}).status_code == 409
    assert client.post("/api/job/stop").json()["state"] == "stopping"
    other_server.gate.set()
    assert client.finished_job()["state"] == "stopped"
    assert "Stopped after 1 of 2 sites" in client.get("/").text
    client.post("/api/runs", json=run)
    assert client.finished_job()["result"]["skipped"] == 1
    assert [site["status"] for site in client.get("/api/sites").json()["sites"]] == ["ok", "ok"]


def test_addresses_as_people_paste_them(empty_kb, serve, other_server):
    client = serve(empty_kb, proxy=other_server.address)
    pasted = "\ufeffHTTP://One.example/a;b,c\r\n\r\n <http://www.two.example>,\thttp://one.example\r\n"
    client.post("/runs", data={"urls": pasted, "max_pages": ""})
    assert client.finished_job()["result"]["repeats"] == 1
    assert [company.site for company in empty_kb.companies()] == ["one.example", "two.example"]
    assert "http://one.example/a;b,c" in other_server.asked


def test_a_users_own_field_is_shown_corrected_and_found(client, example_kb):
    example_kb.extend(resource("examples", "certifications.ttl"))
    field = next(field for field in example_kb.ontology.fields if not field.shipped)
    shown = client.post(
        "/corrections", data={"site": HARBOR, "field": field.name, "value": "ISO 14001"}, follow_redirects=True
    )
    assert f"<dt>{field.label}</dt>" in shown.text
    assert [company["site"] for company in client.get("/api/search?q=iso14001").json()["companies"]] == [HARBOR]
    assert field.label in client.get("/").text


def test_a_sheet_without_addresses_fails_in_plain_words(empty_kb, serve):
    client = serve(empty_kb)
    client.post("/api/runs/upload", files={"sheet": ("buyers.csv", b"Name,Town\nOdile,Dayton\n")})
    assert client.finished_job()["error"].startswith("buyers.csv has no column of web addresses")
    assert "--url-column" not in client.get("/").text


def test_an_empty_knowledge_base_has_every_page(empty_kb, serve):
    client = serve(empty_kb)
    for path, words in {"/search": "no companies yet", "/review": "nothing to review", "/ask": "company(Site)"}.items():
        assert words in client.get(path).text
    assert "Paste some web addresses" in client.post("/runs", data={"urls": " "}).text


def test_pages_answer_while_a_large_index_is_built(example_kb, serve, monkeypatch):
    may_write, write = threading.Event(), SearchIndex._write
    monkeypatch.setattr(indexer, "_WORTH_WAITING_FOR", 0)
    monkeypatch.setattr(SearchIndex, "_write", lambda *arguments: may_write.wait(60) and write(*arguments))
    client = serve(example_kb)
    assert "Preparing the search: 0 of 8" in client.get("/search").text
    may_write.set()
    assert client.get("/api/search?format=csv").text.count(".example,") >= 8
    assert client.get("/api/search").json()["indexing"] is None


def test_bad_requests_say_why(client):
    def correction(**change):
        return client.post("/api/corrections", json={"site": HARBOR, "field": "phones", **change})

    for answer, status, words in (
        (client.get("/api/companies/harbortyre.example"), 404, f"did you mean {HARBOR}?"),
        (client.get("/api/search?max_price=nan"), 422, "max_price"),
        (client.get("/api/search?within=5"), 400, "needs a place"),
        (client.get("/api/review?category=phones"), 400, "no classifier fills phones"),
        (client.get("/api/export?format=xml&products=true"), 400, "come as csv"),
        (client.get("/records/forgotten"), 404, "no longer kept"),
        (correction(field="site", value="x"), 400, "cannot be corrected"),
        (correction(action="remove"), 400, "which value to remove"),
        (client.post("/api/labels", json={"site": HARBOR, "labels": ["food", "legal"]}), 400, "only one industry"),
        (client.post("/api/ask", json={"text": " "}), 400, "type a question"),
        (client.post("/api/ask", content="{", headers={"Content-Type": "application/json"}), 422, "JSON"),
    ):
        assert (answer.status_code, words in answer.text) == (status, True), answer.text


@pytest.mark.parametrize("path", ["/search?page=" + "9" * 30, f"/companies/{HARBOR}?page=99", "/sites?page=99"])
def test_a_page_past_the_end_is_empty(client, path):
    assert client.get(path).status_code == 200
