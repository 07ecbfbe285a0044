"""Who is let in, what a question may do, and that mined text stays text. Every server here is the test's own."""

import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from minerador.fields.address.value import Address
from minerador.record.company import Column, Company, Evidence, Guess, Product
from minerador.web import guard
from minerador.web.rendering import link_to
from minerador.web.wording import company_path
from minerador.web.workbench import MAX_QUESTIONS_AT_ONCE

RENAMING = {"site": "harbortire.example", "field": "name", "value": "Renamed"}
MARKUP = "\"'></textarea></title><i id=planted>tire</i>"
SCRIPT_LINK = "javascript:void(0)"


def ask(client, text, **options):
    return client.post("/api/ask", json={"text": text, **options})


def test_only_loopback_names_are_answered(client):
    port = client.base_url.port
    for host in ("localhost", "127.0.0.1", "[::1]", "LOCALHOST"):
        assert client.get("/api/job", headers={"Host": f"{host}:{port}"}).status_code == 200
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "localhost@other.example"):
        for path in ("/", "/api/overview", "/openapi.json", "/static/base.css"):
            assert client.get(path, headers={"Host": f"{host}:{port}"}).status_code == 403


def test_another_origin_changes_nothing(client, example_kb):
    foreign = [{"Origin": origin} for origin in ("http://other.example", "null", "http://127.0.0.1:1")]
    for headers in (*foreign, {"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}):
        assert client.post("/corrections", data=RENAMING, headers=headers).status_code == 403
        assert client.post("/api/corrections", json=RENAMING, headers=headers).status_code == 403
        assert client.get("/api/overview", headers=headers).status_code == 403
    assert example_kb.store.corrections() == []
    assert client.post("/corrections", data=RENAMING, headers={"Origin": client.address}).status_code == 303


def test_another_page_can_link_to_the_workbench_but_not_drive_it(client, visit, other_server, example_kb):
    fields = "".join(f"<input name={name} value={value}>" for name, value in RENAMING.items())
    other_server.html = (
        f"<form method=post action={client.address}/corrections>{fields}<button>Send</button></form>"
        f"<a href='{client.address}/ask?text=company(S)'>Link</a>"
    )
    page = visit(client, other_server.address)
    page.get_by_role("button").click()
    expect(page.locator("body")).to_contain_text("another web page may not use this workbench")
    assert example_kb.store.corrections() == []
    page.goto(other_server.address)
    page.get_by_role("link").click()
    expect(page.get_by_label("Prolog goal")).to_have_value("company(S)")
    expect(page.locator("#answers")).to_have_count(0)


def test_with_a_token_every_route_needs_it(example_kb, serve, visit):
    client = serve(example_kb, token="open-sesame")
    described = client.get("/openapi.json", headers={"Authorization": "Bearer open-sesame"}).json()["paths"]
    routes = [(method, path) for path, methods in described.items() for method in methods]
    for method, path in [*routes, ("get", "/"), ("get", "/openapi.json"), ("post", "/runs")]:
        for headers in ({}, {"Authorization": "Bearer open"}, {"Authorization": "Bearer"}):
            assert client.request(method, path, headers=headers).status_code == 401, path
    page = visit(client)
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the token.")
    page.get_by_label("Token").fill("open-sesame")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("8 companies")
    assert page.evaluate("document.cookie") == ""
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Token")).to_be_visible()
    assert page.goto("/search").status == 401


def test_a_goal_can_only_read(client, tmp_path):
    made, private = tmp_path / "made", tmp_path / "private.pl"
    private.write_text("private(42).")
    for goal in (
        f"shell('touch {made}')",
        f"open('{made}', write, _)",
        f"atom_to_term('open(_, write, _)', G, _), arg(1, G, '{made}'), call(G)",
        f"read_file_to_string('{private}', Text, [])",
        f"consult('{private}')",
        "halt",
    ):
        answer = ask(client, goal)
        assert (answer.status_code, "sandbox" in answer.text) == (400, True), (goal, answer.text)
    ask(client, "retractall(company(_))")
    assert len(ask(client, "company(Site)", sandbox=False, consult=str(private)).json()["rows"]) == 8
    assert ask(client, "private(X)").status_code == 400
    assert not made.exists()


def test_a_goal_is_held_to_rows_time_and_memory(client):
    endless = ask(client, "between(1, inf, N)").json()
    assert (len(endless["rows"]), endless["cut"]) == (10_000, "rows")
    assert ask(client, "repeat, fail", seconds=0.3).json()["cut"] == "time"
    greedy = ask(client, "length(List, 2000000000)")
    assert (greedy.status_code, "memory" in greedy.text) == (400, True), greedy.text
    assert ask(client, "true", seconds=3600).status_code == ask(client, "true", limit=10**6).status_code == 422


def test_sparql_reads_only_from_here(client, other_server):
    count = "SELECT (COUNT(*) AS ?n) WHERE { ?s ?p ?o }"
    before = ask(client, count, language="sparql").json()["rows"]
    for query in (
        "DELETE WHERE { ?s ?p ?o }",
        "INSERT DATA { <urn:a> <urn:b> <urn:c> }",
        f"LOAD <{other_server.address}/data>",
        f"SELECT * WHERE {{ SERVICE <{other_server.address}/sparql> {{ ?s ?p ?o }} }}",
        f"SELECT * WHERE {{ ?s a ?o . service silent<{other_server.address}/sparql>{{ ?s ?p ?o }} }}",
    ):
        assert ask(client, query, language="sparql").status_code == 400, query
    assert other_server.asked == []
    assert ask(client, count, language="sparql").json()["rows"] == before
    product = "SELECT (COUNT(*) AS ?n) WHERE { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
    assert ask(client, product, language="sparql", seconds=0.3).json()["cut"] == "time"


def test_a_runaway_question_blocks_nothing(client):
    for path in ("/search?q=tire", "/ask"):
        client.get(path)
    with ThreadPoolExecutor() as threads:
        runaway = threads.submit(ask, client, "repeat, fail", seconds=8)
        time.sleep(0.2)
        assert client.get("/search?q=tire").status_code == 200
        assert client.post("/api/corrections", json=RENAMING).status_code == 200
        assert ask(client, "company_name(Site, 'Renamed')").json()["rows"] == [{"Site": "harbortire.example"}]
        assert not runaway.done()
        assert runaway.result().json()["cut"] == "time"


def test_too_many_questions_are_turned_away_and_not_queued(client):
    with ThreadPoolExecutor(MAX_QUESTIONS_AT_ONCE + 1) as threads:
        asked = [threads.submit(ask, client, "repeat, fail", seconds=1) for _ in range(MAX_QUESTIONS_AT_ONCE + 1)]
        assert [each.result().status_code for each in as_completed(asked)] == [429] + [200] * MAX_QUESTIONS_AT_ONCE
    assert ask(client, "true").status_code == 200


def test_mined_text_stays_text_and_links_are_http_only(empty_kb, serve, visit):
    company = Company(
        "shared.example/~tire?id=1",
        name=MARKUP,
        description=MARKUP,
        addresses=(Address(MARKUP, city=MARKUP, region=MARKUP),),
        social_profiles=(SCRIPT_LINK,),
        products=(Product(MARKUP, "tire", price=Decimal(1), currency="USD", url=SCRIPT_LINK),),
        guesses=(Guess("industry", "food", 0.5, MARKUP), Guess("industry", MARKUP, 0.4, MARKUP)),
        columns=(Column(MARKUP, MARKUP),),
    )
    evidence = (Evidence("name", MARKUP, "data:text/html,x", f"<b id=planted>{MARKUP}", MARKUP, 0.9),)
    empty_kb.store.save_record(replace(company, evidence=evidence))
    page = visit(serve(empty_kb))

    def check():
        assert "<i id=planted>" in page.locator("main").text_content().lower()
        assert page.locator("#planted").count() == 0
        assert set(page.locator("a").evaluate_all("all => all.map(link => link.protocol)")) == {"http:"}

    empty_kb.correct(company.site, "legal_name", MARKUP)
    empty_kb.add_background("notes.csv", f"site,note\nx.example,{MARKUP[1:]}".encode())
    why = link_to("/why", q="tire", site=company.site, position=0)
    paths = "/search?q=tire", "/review", "/corrections", "/tables?name=notes.csv", f"/search?near={MARKUP}"
    for path in (*paths, company_path(company.site), why):
        page.goto(path)
        check()
    page.goto("/buy")
    page.get_by_label("What you need").fill("tire")
    page.get_by_role("button", name="Make the plan").click()
    page.get_by_role("button", name="Strike out").click()
    expect(page.locator("s")).to_have_text(MARKUP)
    check()
    page.goto("/ask")
    page.get_by_label("Prolog goal").fill("company_name(S, Name), social_profile(S, Link)")
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.locator("tbody")).to_contain_text(SCRIPT_LINK)
    check()
    page.goto("/records")
    row = f"<li><a href='{SCRIPT_LINK}'>{MARKUP.replace('<', '&lt;')} {{}}</a> <b>${{}}.00</b></li>"
    listing = "<ul>" + "".join(row.format(number, number) for number in range(1, 6))
    page.get_by_label("Or a page").set_input_files(
        {"name": "a.html", "mimeType": "text/html", "buffer": listing.encode()}
    )
    page.get_by_role("button", name="Find the table").click()
    expect(page.locator("tbody tr")).to_have_count(5)
    check()


def test_a_stored_page_is_served_only_as_text(empty_kb, serve, make_site):
    html = "<h1 id=planted>Quillon &lt;b&gt;Kayaks</h1><script>planted()</script><p>Call (714) 892-0011"
    empty_kb.mine(make_site("quillon.example", index=html), workers=1)
    client, (stored,) = serve(empty_kb), empty_kb.store.site("quillon.example").pages
    where = {"site": "quillon.example", "url": stored.url}
    shown = client.get("/saved-page", params=where).text
    assert "Quillon &lt;b&gt;Kayaks" in shown
    assert "planted" not in shown
    assert client.get("/api/saved-page", params=where).json()["lines"] == ["Quillon <b>Kayaks", "Call (714) 892-0011"]
    assert client.get("/saved-page", params={**where, "url": "index.html"}).status_code == 404


def test_every_answer_carries_the_content_policy(client):
    for path in ("/", "/nowhere", "/search?page=x", "/api/overview", "/api/export?format=xml", "/static/icon.svg"):
        headers = client.get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"
    assert client.get("/docs").status_code == client.get("/redoc").status_code == 404


def test_nothing_from_a_browser_is_a_path_on_the_server(empty_kb, serve, make_site, tmp_path, monkeypatch):
    folder = make_site("local.example", index="<title>Kept at home</title><p>Call (714) 892-0011")
    monkeypatch.chdir(folder.parent)
    client = serve(empty_kb)
    for path in (str(folder), f"{folder}/index.html", f"file://{folder}/index.html", "../sites/local.example"):
        for route in ("/api/runs", "/api/records"):
            assert "not a web address" in client.post(route, json={"urls": [path]}).json()["detail"]
    # This name is a folder here, but it must be asked of the proxy, which does not know it.
    assert "cannot fetch" in client.post("/api/records", json={"urls": ["local.example/index.html"]}).json()["detail"]
    client.post("/api/runs", json={"urls": ["local.example"]})
    assert client.finished_job()["result"]["records"] == 0
    client.post("/api/runs/upload", files={"sheet": (str(tmp_path / "out.txt"), f"{folder}\n".encode())})
    client.finished_job()
    assert (list(empty_kb.companies()), (tmp_path / "out.txt").exists()) == ([], False)


@pytest.mark.parametrize("body", [b"x" * 2000, iter([b"x" * 600] * 4)], ids=["stated length", "chunks"])
def test_a_large_body_is_refused(client, monkeypatch, body):
    monkeypatch.setattr(guard, "MAX_BODY_BYTES", 1000)
    assert client.post("/api/ask", content=body, headers={"Content-Type": "application/json"}).status_code == 413
