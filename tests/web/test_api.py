import json
import threading
from decimal import Decimal

import pytest
from made_pdfs import make_pdf

from minerador.record.company import Address, Company, Product
from minerador.resources import resource
from minerador.search.index import SearchIndex
from minerador.web import indexer

HARBOR = "harbortire.example"


def test_the_routes_of_the_first_release_are_still_described(client):
    released = "overview sites export runs runs/upload job job/stop search companies/{site} saved-page corrections"
    released += " labels ask examples predicates review retraining records records/upload"
    assert {f"/api/{path}" for path in released.split()} <= set(client.get("/openapi.json").json()["paths"])


def test_search(client):
    found = client.get("/api/search", params={"q": "pneu", "near": "Pasadena, CA", "max_price": 20}).json()
    (company,) = found["companies"]
    assert (company["site"], company["products"][0]["price"], found["currency"]) == (HARBOR, "19.00", "USD")
    assert found["facets"]["region"] == [{"value": "CA, US", "label": "California, US", "count": 1}]


def test_a_search_for_no_product_names_the_currencies_of_its_companies(client, example_kb):
    prices = [product for product in example_kb.company(HARBOR).products if product.price is not None]
    found = client.get("/api/search", params={"town": "Midway City, CA, US"}).json()
    assert (found["currency"], found["currencies"]) == ("USD", {"USD": len(prices)})


def test_search_gives_the_answers_of_find(client, example_kb):
    traps = (
        Product("Tire Balancing", price=Decimal(10), currency="USD"),
        Product("Winter Tire", price=Decimal(12), currency="USD", availability="OutOfStock"),
        Product("Rally Tire 2 pack", price=Decimal(30), currency="USD", tax="excluded", from_price=True),
    )
    example_kb.store.save_record(
        Company("traps.example", addresses=(Address(city="Dayton", region="OH"),), products=traps)
    )
    for words, options in (
        ("tire", {}),
        ("pneu", {"near": "Pasadena, CA", "within": 200}),
        ("tire", {"per": "piece", "tax_rate": 10}),
        ("155/80R13", {"to": "Los Angeles, CA", "max_delivered": 60}),
        ("", {"max_price": 25, "currency": "BRL"}),
    ):
        by_site = {}
        for row in json.loads(json.dumps(example_kb.find(words, **options), default=str)):
            by_site.setdefault(row["site"], []).extend([row] if row["product"] else [])
        companies = client.get("/api/search", params={"q": words, **options}).json()["companies"]
        assert companies[0]["offers"], words
        assert [(each["site"], each["offers"]) for each in companies] == list(by_site.items()), words


def test_buying_and_tables(client):
    rate = {"kind": "exchange_rate", "text": "from,to,rate\nBRL,USD,0.01"}
    assert client.post("/api/tables", data=rate).json()["rows"][0]["facts"] == ["exchange_rate('BRL', 'USD', 0.01)"]
    assert client.get("/api/search?q=tire&currency=USD&max_price=10").json()["companies"][0]["offers"][0]["note"]
    order = {"items": [{"item": "155/80R13", "quantity": 2}], "to": "Los Angeles, CA", "currency": "USD"}
    assert client.post("/api/buy", json=order).json()["rows"][0]["packs"] == 2
    assert client.post("/api/buy", json={**order, "format": "xlsx"}).content.startswith(b"PK")
    assert "is no table" in client.post("/api/tables", files={"file": ("run.pl", b":- halt.")}).json()["detail"]
    assert client.post("/api/tables/remove", json={"name": "freight.pl"}).status_code == 400
    assert "larger than 5 MB" in client.post("/tables", files={"file": ("big.csv", b"x" * 5_000_001)}).text
    turned = client.post("/api/tables", data={**rate, "text": "To,From,Rate\nUSD,BRL,0.2", "replace": True}).json()
    assert "put the column from first" in turned["rows"][0]["problems"][0]
    assert client.post("/api/tables/remove", json={"name": "exchange_rate.csv"}).status_code == 204
    assert "exchange_rate.csv" not in client.get("/api/tables").json()


def test_one_of_two_products_that_read_alike_is_corrected_and_an_old_page_removes_no_other(client, example_kb):
    twins = tuple(Product("Rope", sku=sku, price=Decimal(9), currency="USD") for sku in "AB")
    example_kb.store.save_record(Company("twins.example", products=(*twins, Product("Hook"))))
    removal = {"site": "twins.example", "field": "products", "action": "remove", "old": str(twins[0]), "position": 1}
    assert [each["sku"] for each in client.post("/api/corrections", json=removal).json()["products"]] == ["A", None]
    assert [each["name"] for each in client.post("/api/corrections", json=removal).json()["products"]] == ["Hook"]


def test_a_pdf_s_saved_page_opens_at_its_own_page(empty_kb, serve, make_site):
    folder = make_site("quillon.example", index="<title>Quillon Kayaks</title><p>Call (714) 892-0011")
    lists = ("Paddle", "Spray deck", "Helmet"), ("Dry bag", "Bilge pump", "Tow line")
    lines = ([(50, 100 + 20 * n, f"{name} $3{n}.00") for n, name in enumerate(names)] for names in lists)
    (folder / "prices.pdf").write_bytes(make_pdf(*lines))
    empty_kb.mine(folder, workers=1)
    source = next(each for each in empty_kb.company("quillon.example").evidence if each.value.startswith("Bilge pump"))
    where = {"site": "quillon.example", "url": source.page, "field": "products", "value": source.value}
    shown = serve(empty_kb).get("/saved-page", params=where).text
    assert (source.page[-7:], 'id="found"><mark>Bilge pump' in shown, "Paddle" in shown) == ("#page=2", True, False)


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


def test_every_example_has_answers_in_one_currency_and_none_twice(client, example_kb):
    twins = tuple(Product("Tire", sku=sku, price=Decimal(9), currency="USD") for sku in "AB")
    branches = tuple(Address(street, city="Dayton") for street in ("1 Elm St", "2 Oak St"))
    example_kb.store.save_record(Company("twins.example", products=twins, addresses=branches))
    examples = client.get("/api/examples").json()
    assert len(examples) > 10
    for example in examples:
        rows = client.post("/api/ask", json=example).json().get("rows")
        assert 0 < len(rows) == len(set(map(str, rows))), example
        if "price" in example["text"].lower():
            sites = {row.get("Site") or row["site"] for row in rows}
            assert len({each.currency for site in sites for each in example_kb.company(site).products} - {None}) == 1
        if example["language"] == "prolog":
            (proof,) = client.post("/api/why", json={"text": example["text"], "answer": len(rows)}).json()["proofs"]
            assert proof["row"] == rows[-1], example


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
    assert (client.finished_job()["result"]["skipped"], client.get("/api/runs").json()) == (1, {})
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
    assert client.get("/api/runs").json() == {}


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
