"""Each page, driven in Chromium."""

import csv
import re
import shutil
from base64 import b64encode
from dataclasses import replace
from decimal import Decimal

import openpyxl
import pytest
from playwright.sync_api import expect

import minerador
from minerador.classify.labelled_table import Entry
from minerador.classify.training import train
from minerador.learning.installing import install_model
from minerador.learning.retraining import retrain
from minerador.learning.tables import dataset_from
from minerador.record.company import Address, Company, DeliveryTerms, Product
from minerador.resources import resource

HARBOR = "/companies/harbortire.example"
SHOP = "http://ridgelinewheel.example/shop.html"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def with_second_branch(company):
    return replace(company, addresses=(company.addresses[0], Address("7 Pier Rd", city="Irvine", country="US")))


def downloaded_rows(page, control, tmp_path):
    with page.expect_download() as pending:
        control.click()
    path = tmp_path / pending.value.suggested_filename
    pending.value.save_as(path)
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).active.values
    else:
        header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def tab_to(page, locator):
    """Reach a control with the Tab key alone."""
    page.wait_for_load_state()
    target = locator.element_handle()
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {locator}")


def test_a_first_run_from_pasted_addresses(empty_kb, serve, visit, other_server):
    other_server.gate.clear()
    page = visit(serve(empty_kb, proxy=other_server.address))
    expect(page.locator("h1")).to_have_text("Start with a list of websites")
    addresses = page.get_by_label("Web addresses")
    addresses.fill("http://quillon.example\nmy suppliers")
    button(page, "Start the run").click()
    expect(page.get_by_role("alert")).to_contain_text("“my suppliers” is not a web address")
    expect(addresses).to_have_value("http://quillon.example\nmy suppliers")

    addresses.fill("http://quillon.example")
    button(page, "Start the run").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(button(page, "Start the run")).to_be_disabled()
    other_server.gate.set()
    expect(page.locator("#job")).to_contain_text("1 company read")
    expect(page.locator("h1")).to_have_text("1 company")


def test_a_run_from_a_sheet_keeps_its_columns_and_explains_failures(empty_kb, serve, visit, tmp_path):
    workbook = openpyxl.Workbook()
    for row in (("Buyer", "Website"), ("Odile", "http://harbortire.example"), ("Ansel", "n/a")):
        workbook.active.append(row)
    workbook.save(tmp_path / "suppliers.xlsx")
    page = visit(serve(empty_kb))
    page.get_by_label("Or a sheet that").set_input_files(tmp_path / "suppliers.xlsx")
    button(page, "Start the run").click()
    page.locator("#job").get_by_role("link", name="Not a web address: 1").click()
    expect(page.locator("tbody tr")).to_contain_text(["suppliers.xlsx, line 3"])
    page.goto(HARBOR)
    expect(page.locator("section", has_text="From your sheet")).to_contain_text("Odile")


def test_the_overview_leads_to_a_search(client, visit):
    page = visit(client)
    expect(page.get_by_role("region", name="What was found").locator("li").first).to_have_text("Name100%")
    page.get_by_role("link", name="Ohio, US").click()
    expect(page.locator("#found")).to_have_text("2 companies")


def test_search_by_keyboard_and_download(client, visit, tmp_path):
    page = visit(client, "/records")
    page.locator("h1").click()
    page.keyboard.press("/")
    expect(page.get_by_label("Words")).to_be_focused()
    for text in ("pneu", "Los Angeles, CA", "100", "36", "Lowest"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".hits h3")).to_have_text([re.compile("Harbor"), re.compile("Ridgeline")])
    expect(page.locator(".hits > li").last).to_contain_text("35.95")
    for name in ("Excel", "CSV"):
        rows = downloaded_rows(page, page.get_by_role("link", name=name), tmp_path)
        assert [(row["site"], float(row["price"])) for row in rows] == [
            ("harbortire.example", 19),
            ("ridgelinewheel.example", 35.95),
        ]

    town = page.locator(".facet", has_text="Pasadena")
    tab_to(page, town)
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_have_text("1 company")
    expect(town).to_be_focused()


def test_search_pages_and_says_what_is_wrong(client, visit):
    page = visit(client, "/search?per_page=5")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".hits > li")).to_have_count(3)
    page.goto("/search?q=zeppelin")
    expect(page.locator(".empty")).to_contain_text("No company fits")
    page.goto("/search?near=Qqxzton")
    expect(page.get_by_role("alert")).to_contain_text("No place is called “Qqxzton”")
    expect(page.get_by_label("Near", exact=True)).to_have_value("Qqxzton")


def test_a_values_source_is_one_click_away(client, visit, example_kb):
    page = visit(client, HARBOR)
    phones = page.locator("#phones")
    expect(phones.locator("mark").first).to_be_hidden()
    phones.locator("summary").first.click()
    marked = phones.locator("mark").first.inner_text()
    assert "+1" + re.sub(r"\D", "", marked) == example_kb.company("harbortire.example").phones[0]
    expect(phones.locator("a[target]").first).to_have_attribute("href", re.compile("^http://harbortire.example/"))
    expect(page.locator("#industry .guess").first).to_contain_text(re.compile("Automotive.*tire", re.S))
    phones.get_by_role("link", name="Saved copy").first.click()
    expect(page.locator("#found mark")).to_have_text(marked)


def test_the_saved_page_opens_at_the_value_s_own_place(empty_kb, serve, visit, make_site):
    story = "<p>O Pão de mel é a nossa especialidade.</p>" + "<p>Uma longa história de família.</p>" * 80
    menu = "<ul><li>Broa R$ 6,00<li>Pão de mel R$ 8,50<li>Sonho R$ 7,00</ul><p>Telefone: (47) 3323-0155 / 0156"
    empty_kb.mine(make_site("quitanda.example.br", index=f"<title>Quitanda</title>{story}{menu}"), workers=1)
    page = visit(serve(empty_kb))
    for value, marks in (("Pão de mel", ["Pão de mel", "8,50"]), ("3323-0156", ["0156"])):
        page.goto("/companies/quitanda.example.br")
        row = page.locator(".value", has=page.locator(".shown", has_text=value)).last
        row.locator("summary").click()
        row.get_by_role("link", name="Saved copy").click()
        expect(page.locator("#found mark")).to_have_text(marks)
        expect(page.locator("#found")).to_be_in_viewport()


def test_correcting_a_value_by_keyboard(client, visit, example_kb):
    mined = example_kb.company("harbortire.example").phones
    page = visit(client, HARBOR)
    field = page.locator("#phones [name=value]").first
    tab_to(page, page.locator("#phones summary").first)
    page.keyboard.press("Enter")
    tab_to(page, field)
    page.keyboard.type("12\n")
    expect(page.locator("#phones").get_by_role("alert")).to_contain_text("is not a phone number")
    expect(field).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type("714 892 0099\n")
    expect(page.locator("#phones")).to_contain_text("Saved")
    assert example_kb.company("harbortire.example").phones == ("+17148920099", *mined[1:])
    page.locator("#phones").get_by_role("button", name="Undo").click()
    expect(page.locator("#phones")).not_to_contain_text("892-0099")
    assert example_kb.company("harbortire.example").phones == mined


def test_correcting_parts_and_labels(client, visit, example_kb):
    mined = example_kb.company("harbortire.example")
    page = visit(client, HARBOR)

    def save(section, name="Save"):
        page.locator(section).get_by_role("button", name=name).first.click()
        expect(page.locator(section).get_by_role("status")).to_have_text("Saved")

    page.locator("#products summary").first.click()
    page.locator("#products [name=part-price]").first.fill("17.50")
    save("#products")
    page.locator("#addresses summary").first.click()
    page.locator("#addresses [name=part-city]").first.fill("Irvine")
    save("#addresses")
    page.locator("#emails summary").first.click()
    save("#emails", "Remove")
    page.get_by_role("combobox", name="Industry").select_option("machinery")
    save("#industry")
    for label in ("Manufacturer", "Retailer", "Services", "Wholesaler"):
        page.get_by_role("checkbox", name=label).set_checked(label == "Wholesaler")
    save("#activities")

    now = example_kb.company("harbortire.example")
    assert (str(now.products[0].price), now.products[0].specialization) == ("17.50", mined.products[0].specialization)
    assert now.products[1:] == mined.products[1:]
    assert [(address.street, address.city) for address in now.addresses] == [(mined.addresses[0].street, "Irvine")]
    assert (now.emails, now.industry, now.activities) == (mined.emails[1:], "machinery", ("wholesaler",))


def test_asking(client, visit, tmp_path):
    page = visit(client, "/ask")
    page.get_by_label("Filter the list").fill("ondeComFrete")
    expect(page.locator(".reference li:visible").first).to_contain_text("ondeComFrete(")
    page.get_by_label("Prolog goal").fill("citty(Site, 'Dayton')")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("did you mean city(")
    page.get_by_label("Prolog goal").fill("city(Site, 'Pasadena')")
    page.keyboard.press("Control+Enter")
    expect(page.locator("tbody a")).to_have_attribute("href", "/companies/ridgelinewheel.example")
    assert downloaded_rows(page, button(page, "Excel"), tmp_path) == [{"Site": "ridgelinewheel.example"}]
    page.get_by_role("button", name="Why?").click()
    expect(page.locator(".proof blockquote")).to_contain_text("Pasadena")
    page.goto("/ask?text=city(Site,'Pasadena'),industry(Site,legal)")
    button(page, "Ask").click()
    button(page, "Why not?").click()
    expect(page.locator(".proof li").first).to_contain_text("industry(")
    page.goto("/ask")
    page.get_by_role("link", name="SPARQL").click()
    button(page, "Every company").click()
    expect(page.locator("#answers")).to_have_text("8 answers")


def test_review_with_one_key_each_then_retrain(client, visit, example_kb):
    first, second, third = client.get("/api/review").json()[:3]
    page = visit(client, "/review")

    def press(key, then_shown):
        page.keyboard.press(key)
        expect(page.locator(".doubt:visible")).to_have_attribute("data-site", then_shown["site"])

    press("1", second)
    press("u", first)
    assert example_kb.store.corrections() == []
    press("s", second)
    press("2", third)
    assert example_kb.company(second["site"]).industry == second["guesses"][1]["label"]
    page.keyboard.press("o")
    page.keyboard.type("Legal\n")
    expect(page.locator("#confirmed")).to_have_text("2")
    assert example_kb.company(third["site"]).industry == "legal"

    button(page, "Retrain").click()
    expect(page.locator("#job")).to_contain_text("Retrained on 2 answers")
    expect(page.locator("#job")).to_contain_text(f"read {example_kb.store.count()} sites again")
    expect(page.locator(f"[data-site='{second['site']}']")).to_have_count(0)
    page.get_by_role("link", name="Activities").click()
    expect(page.locator(".doubt:visible")).to_have_attribute("data-category", "activities")
    expect(page.locator("#job")).to_have_count(0)


def test_a_retraining_after_a_stopped_one_lists_the_changes_of_both(empty_kb, serve, visit, make_site):
    html = "<p>We keep the scoby and the kefir for you. Scoby hotel, scoby starter and jun. Hotel rooms for a scoby."
    empty_kb.mine([make_site(f"{name}.example", index=html) for name in "abc"], workers=1)
    empty_kb.correct("a.example", "industry", "food")

    def stop(done, total):
        if done == total:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        retrain(empty_kb.store, progress=stop)
    page = visit(serve(empty_kb), "/review")
    button(page, "Retrain").click()
    expect(page.locator("#job")).to_contain_text("2 other companies changed label")


def test_review_of_several_labels(client, visit, example_kb):
    site = client.get("/api/review?category=activities").json()[0]["site"]
    before = example_kb.company(site).activities
    page = visit(client, "/review?category=activities")
    added = page.locator(".doubt:visible [data-key='4']").get_attribute("value")
    page.keyboard.type("4\n")
    expect(page.locator("#confirmed")).to_have_text("1")
    assert set(example_kb.company(site).activities) == set(before) ^ {added}


def test_review_offers_every_label_of_the_user_s_own_model(client, visit, example_kb):
    rows = zip(example_kb.companies(), ["R&D", "O'Neil", "<b>", "Pão", "2024"], strict=False)
    entries = [Entry(1, one.site, "", one.site, one.site, (label,)) for one, label in rows]
    install_model(example_kb.store, train(dataset_from(entries, example_kb.store, print)), "segment")
    page = visit(client, "/review?category=segment")
    card = page.locator(".doubt:visible")
    site, label = card.get_attribute("data-site"), card.locator("option").last.get_attribute("value")
    expect(card.locator("button.answer")).to_have_count(3)
    card.locator("select").select_option(label)
    card.get_by_role("button", name="Choose").click()
    expect(page.locator("#confirmed")).to_have_text("1")
    assert example_kb.company(site).extra == {"segment": (label,)}


def test_review_without_scripts(client, visit):
    page = visit(client, "/review", java_script_enabled=False)
    page.locator(".answer").first.click()
    expect(page.locator("#confirmed")).to_have_text("1")


def test_records_from_an_address_and_from_a_file(client, visit, tmp_path):
    page = visit(client, "/records")
    page.get_by_label("The page's address").fill("http://ridgelinewheel.example/gone.html")
    button(page, "Find the table").click()
    expect(page.get_by_role("alert")).to_contain_text("Cannot fetch")
    page.get_by_label("The page's address").fill(SHOP)
    button(page, "Find the table").click()
    expect(page.locator("tbody tr")).to_contain_text(["35.95", "54.00", "118.00"])
    page.get_by_role("link", name="Read another page").click()
    page.get_by_label("Or a page").set_input_files(resource("examples", "sites", "ridgelinewheel.example", "shop.html"))
    button(page, "Find the table").click()
    rows = downloaded_rows(page, page.get_by_role("link", name="CSV"), tmp_path)
    assert [row["price"] for row in rows] == ["$35.95", "$54.00", "$118.00"]


def test_records_keep_a_table_s_headings_and_know_a_page_drawn_by_scripts(client, visit):
    def give(html):
        page.goto("/records")
        page.get_by_label("Or a page").set_input_files(file("a.html", html))
        button(page, "Find the table").click()

    page = visit(client)
    rows = "".join(f"<tr><td>Gate valve {n}<td>GV-10{n}<td>${n}4.00" for n in range(1, 6))
    give(f"<table><tr><th>Description<th>Part No.<th>List (USD)</tr>{rows}</table>")
    expect(page.locator("th")).to_have_text(["Description", "Part No.", "List (USD)"])
    names = (
        "Home",
        "All our products",
        "Services and repairs",
        "About the company",
        "Careers",
        "News and events",
        "Contact",
    )
    menu = "".join(f"<li><a href='/{n}'>{name}</a>" for n, name in enumerate(names))
    give(f"<title>Shop</title><nav><ul>{menu}</ul></nav><div id=root></div><script src=app.js></script>")
    expect(page.get_by_role("alert")).to_contain_text("needs rendering")


def test_a_sheet_comes_back_filled_in(empty_kb, serve, visit, tmp_path):
    page = visit(serve(empty_kb))
    sheet = "Buyer;Website\nOdile;http://harbortire.example\nAnsel;n/a\n"
    page.get_by_label("Your sheet").set_input_files(file("fornecedores ç.csv", sheet))
    page.get_by_text("More columns").click()
    page.get_by_role("checkbox", name="Faxes").check()
    page.locator("#fill-in").get_by_text("More options").click()
    page.get_by_label("Look only for the sheet's columns").check()
    button(page, "Fill it in").click()
    expect(page.locator("#job h2")).to_have_text("1 of 2 rows filled in")
    with page.expect_download() as pending:
        page.get_by_role("link", name="Download your sheet").click()
    assert pending.value.suggested_filename == "fornecedores ç filled in.csv"
    first, second = csv.DictReader(pending.value.path().read_text("utf-8-sig").splitlines(), delimiter=";")
    assert (first["Buyer"], first["City"], "Faxes" in first, second["Buyer"]) == ("Odile", "Midway City", True, "Ansel")
    company = empty_kb.company("harbortire.example")
    assert (company.faxes, company.products) == (("+17145550143",), ())


def test_a_run_s_further_options(empty_kb, serve, visit, other_server):
    other_server.html += "<p>Odile Marchetti, sales manager: odile.marchetti@quillon.example. Or info@quillon.example"
    page = visit(serve(empty_kb, proxy=other_server.address))
    form = page.locator("#add")
    form.get_by_text("More options").click()
    form.get_by_label("Named people's").select_option(label="Leave them out")
    form.get_by_text("Look only for some").click()
    form.get_by_role("checkbox", name="E-mails").check()
    button(page, "Start the run").click()
    expect(page.get_by_role("alert")).to_contain_text("Paste some web addresses")
    form.get_by_label("Web addresses").fill("http://quillon.example")
    button(page, "Start the run").click()
    expect(page.locator("#job")).to_contain_text("1 company read")
    company = empty_kb.company("quillon.example")
    assert (company.emails, company.phones) == (("info@quillon.example",), ())
    expect(form.locator("option:checked")).to_have_text("Leave them out")

    form.get_by_text("More options").click()
    form.get_by_label("Named people's").select_option(label="Keep them")
    form.get_by_label("Read known sites again").check()
    button(page, "Start the run").click()
    expect(page.get_by_role("region", name="What was found")).to_contain_text("Personal contacts100%")


def test_pages_drawn_by_scripts_are_rendered_when_asked(empty_kb, serve, visit, other_server):
    drawn = other_server.html + "<ul><li>Sea kayak $410.00<li>Paddle $35.00<li>Spray deck $48.00</ul>"
    other_server.html = (
        f"<div id=root></div><script>root.innerHTML = atob('{b64encode(drawn.encode()).decode()}')</script>"
    )
    empty_kb.mine("http://quillon.example", proxy=other_server.address, delay=0, workers=1)
    page = visit(serve(empty_kb, proxy=other_server.address), "/sites")
    page.get_by_label("Run their scripts").check()
    button(page, "Retry the failed").click()
    expect(page.locator("h1")).to_have_text("1 company")
    page.goto("/records")
    page.get_by_label("The page's address").fill("http://quillon.example")
    button(page, "Find the table").click()
    expect(page.get_by_role("alert")).to_contain_text("needs rendering")
    page.get_by_label("Run the page's scripts").check()
    button(page, "Find the table").click()
    expect(page.locator("tbody tr")).to_contain_text(["410.00", "35.00", "48.00"])


def test_a_backup_unpacks_into_a_knowledge_base(client, visit, example_kb, tmp_path):
    example_kb.correct("harbortire.example", "name", "Harbour Tyres")
    page = visit(client)
    with page.expect_download() as pending:
        page.get_by_role("link", name="Backup").click()
    shutil.unpack_archive(pending.value.path(), tmp_path / "restored", "zip")
    with minerador.KnowledgeBase(tmp_path / "restored") as restored:
        assert list(restored.companies()) == list(example_kb.companies())
        assert restored.background_names() == ["freight.pl"]
        assert restored.store.site("harbortire.example").pages


def test_signing_in_leads_to_the_page_asked_for_and_signing_out_closes_it(example_kb, serve, visit):
    client = serve(example_kb, token="sesame")
    page = visit(client, "/search?q=tire")
    expect(page.get_by_role("navigation")).to_have_count(0)
    for token in ("barley", "sesame"):
        page.get_by_label("Token").fill(token)
        with page.expect_navigation():
            button(page, "Sign in").click()
    expect(page.get_by_label("Words")).to_have_value("tire")
    button(page, "Sign out").click()
    page.wait_for_url("**/sign-in")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Sign in")
    for elsewhere in ("//other.example", "/\\other.example", "http://other.example"):
        assert client.post("/sign-in", data={"token": "sesame", "then": elsewhere}).headers["location"] == "/"


def test_a_phone_is_found_as_it_is_shown_or_dialled(client, visit):
    page = visit(client, HARBOR)
    shown = page.locator("#phones .shown").first.inner_text()
    for typed in (shown, "714-555-0142", "(714) 555 0142", "714.555.0142"):
        page.goto("/")
        page.get_by_role("searchbox").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".hits h3")).to_have_text(["Harbor Tire"])


@pytest.mark.parametrize("language", ["prolog", "sparql"])
def test_the_lowest_prices_are_of_one_currency_and_each_comes_once(empty_kb, serve, visit, language):
    goods = (("Bolt", 3, "USD"), ("Bolt", 3, "USD"), ("Porca", 4, "BRL"), ("Nut", 5, "USD"), ("Pin", 2, "USD"))
    products = tuple(Product(name, price=Decimal(price), currency=code) for name, price, code in goods)
    empty_kb.store.save_record(Company("k.example", products=products))
    page = visit(serve(empty_kb), f"/ask?language={language}")
    button(page, "The lowest prices in USD").click()
    expect(page.locator("tbody tr")).to_have_text([re.compile(name) for name in ("Pin", "Bolt", "Nut")])


def test_a_stopped_run_is_continued_after_a_restart(empty_kb, serve, visit, other_server):
    other_server.gate.clear()
    earlier = serve(empty_kb, proxy=other_server.address)
    earlier.post("/api/runs", json={"urls": ["http://one.example", "http://two.example"]})
    earlier.post("/api/job/stop")
    other_server.gate.set()
    assert earlier.finished_job()["state"] == "stopped"
    page = visit(serve(empty_kb, proxy=other_server.address))
    button(page, "Continue").click()
    expect(page.locator("h1")).to_have_text("2 companies")
    expect(button(page, "Continue")).to_have_count(0)


def test_a_site_s_life_from_a_new_price_through_a_bad_day_to_being_forgotten(empty_kb, serve, visit, other_server):
    shop = other_server.html + "<ul><li>Sea kayak $410.00<li>Paddle $35.00<li>Spray deck $48.00</ul>"
    other_server.html = shop
    empty_kb.mine("http://quillon.example", proxy=other_server.address, delay=0, workers=1)
    other_server.html = shop.replace("410", "395")
    page = visit(serve(empty_kb, proxy=other_server.address), "/companies/quillon.example")
    button(page, "Refresh").click()
    page.get_by_role("link", name="See what changed").click()
    expect(page.locator("tbody td")).to_contain_text(["quillon", "Products", "410.00", "395.00"])
    page.goto("/search?q=sea+kayak")
    page.get_by_role("link", name="Sea kayak", exact=True).click()
    expect(page.locator(".history:visible li b")).to_have_text(["395.00 USD", "410.00 USD"])
    expect(page.locator(".history:visible circle")).to_have_count(2)

    other_server.status = 404
    page.goto("/")
    button(page, "Refresh all").click()
    expect(page.locator("#job h2")).to_contain_text("1 site of 1 could not be read")
    expect(page.locator("#job .tag")).to_have_text(["Unreachable: 1"])
    expect(page.get_by_role("region", name="Websites").locator("li")).to_have_text(["Unreachable1"])
    page.locator("#job .tag").click()
    expect(page.locator("tbody .tag.warning")).to_have_text("Unreachable")
    other_server.status = 200
    button(page, "Retry the failed").click()
    expect(page.locator("#job .tag")).to_have_text(["Read: 1"])

    page.goto("/companies/quillon.example")
    page.get_by_role("link", name="Forget").click()
    page.get_by_label("Also keep it out").check()
    button(page, "Forget it").click()
    expect(page.get_by_role("status")).to_have_text("The site is forgotten.")
    assert (list(empty_kb.statuses()), empty_kb.blocked()) == ([], ["quillon.example"])
    page.get_by_role("button", name="Let in again").click()
    expect(page.get_by_text("Kept out of runs")).to_have_count(0)


def test_freight_gives_a_delivered_price_and_its_proof(client, visit, example_kb):
    page = visit(client, "/tables")
    rows = "site, destination, amount\nharbortire.example, Reno, {}\nridgelinewheel.example, Los Angles, 2"
    page.get_by_label("Its rows").fill(rows.format("dear"))
    button(page, "Check and add").click()
    expect(page.get_by_role("alert")).to_contain_text("The table was not kept")
    expect(page.locator("tbody tr")).to_contain_text(["'dear'", "did you mean 'Los Angeles"])
    page.get_by_label("Its rows").fill(rows.format("11.50"))
    button(page, "Check and add").click()
    page.get_by_role("link", name="Search with it").click()
    page.get_by_label("Words").fill("155/80R13")
    page.get_by_text("Delivery, unit price").click()
    page.get_by_label("Deliver to").fill("Reno, NV")
    page.get_by_label("Delivered up to").fill("31")
    page.keyboard.press("Enter")
    expect(page.locator(".offers li")).to_contain_text([re.compile(r"30\.50 USD delivered.*your freight", re.S)])
    page.get_by_role("link", name="Why?").click()
    expect(page.locator(".proof .tag.strong")).to_have_text("yours: freight.csv:2")
    expect(page.locator(".proof blockquote").first).to_contain_text("19.00")
    expect(page.get_by_text("19.00 + 11.50 = 30.50 USD")).to_be_visible()
    expect(page.locator(".proof code:visible")).to_have_count(0)
    page.get_by_label("Show every step").check()
    expect(page.get_by_text("freight_to(")).to_be_visible()
    page.goto("/tables?name=freight.csv")
    page.get_by_label("Its rows").fill(rows.format("12"))
    button(page, "Check and save").click()
    expect(page.locator("tbody tr").last).to_contain_text("12.00 to Reno")
    page.get_by_role("link", name="Add another table").click()
    page.get_by_label("It holds").select_option("exchange_rate")
    expect(page.get_by_label("Its rows")).to_have_attribute("placeholder", re.compile("^from, to, rate"))
    page.get_by_label("Its rows").fill("BRL, USD, 0.18")
    button(page, "Check and add").click()
    expect(page.locator("tbody tr")).to_contain_text(["1 BRL is 0.18 USD"])
    expect(page.get_by_label("Its rows")).to_have_value("BRL,USD,0.18\n")
    page.get_by_role("link", name="freight.csv").click()
    page.get_by_text("Delete…").click()
    button(page, "Delete it for good").click()
    expect(page.get_by_role("link", name="freight.csv")).to_have_count(0)


def test_a_shopping_list_is_planned_struck_out_and_downloaded(empty_kb, serve, visit, tmp_path):
    for site, fee, goods in (("near", 2, {"Flour 1 kg": 3, "Salt 1 kg": 1}), ("far", 4, {"Flour 2 kg": 7})):
        products = tuple(Product(name, price=Decimal(price), currency="GBP") for name, price in goods.items())
        terms = (DeliveryTerms(Decimal(fee), None, "GBP", "GB"),)
        empty_kb.store.save_record(Company(f"{site}.example", country="GB", products=products, delivery_terms=terms))
    page = visit(serve(empty_kb), "/buy")
    page.get_by_label("What you need").fill("salt\n\nflour, 2 kg\nzeppelin; 3")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#plan")).to_contain_text("Total: 9.00 GBP from 1 supplier")
    expect(page.get_by_role("region", name="Not filled")).to_contain_text("zeppelin")
    page.get_by_label("Or a sheet").set_input_files(file("list.csv", "Item,Quantity,Unit\nflour,1125,g\nsalt,1,\n"))
    button(page, "Make the plan").click()
    expect(page.get_by_role("region", name="Not filled")).to_have_count(0)
    button(page, "Strike out Flour 1 kg").click()
    expect(page.locator("#plan")).to_contain_text("Total: 14.00 GBP from 2 suppliers")
    rows = downloaded_rows(page, button(page, "CSV"), tmp_path)
    assert [row["product"] for row in rows if row["product"]] == ["Flour 2 kg", "Salt 1 kg"]
    button(page, "Put back Flour 1 kg").click()
    expect(page.locator("#plan")).to_contain_text("Total: 9.00 GBP")
    page.get_by_role("link", name="Why?").first.click()
    expect(page.get_by_text("The shop's own delivery terms")).to_be_visible()


def test_screen_and_file_show_the_matching_branch(empty_kb, serve, visit, tmp_path):
    toledo = Address("1 Elm St", city="Toledo", region="OH", country="US", phone="+14195550110")
    houston = Address("2 Oak St", city="Houston", region="TX", country="US", phone="+17135550142")
    valve = Product("Gate valve", price=Decimal(18), currency="USD", from_price=True)
    phones = toledo.phone, houston.phone
    empty_kb.store.save_record(Company("k.example", addresses=(toledo, houston), phones=phones, products=(valve,)))
    page = visit(serve(empty_kb))
    for query in ("near=Houston,+TX", "town=Houston,+TX,+US"):
        page.goto(f"/search?q=valve&{query}")
        expect(page.locator(".hits")).to_contain_text(re.compile("Houston, TX.*713-555-0142.*from 18.00", re.S))
        (row,) = downloaded_rows(page, page.get_by_role("link", name="Excel"), tmp_path)
        assert (row["street"], row["address_phone"], row["from_price"]) == ("2 Oak St", houston.phone, True)
    page.goto("/search?q=713-555-0142&map=true")
    page.locator(".plot a", has_text="Toledo").click()
    expect(page.locator(".hits")).to_contain_text("419-555-0110")


def test_filters_on_a_phone_and_the_way_back(client, visit, example_kb):
    towns = tuple(Address(city=f"Zz{letter}{n}") for letter in "ab" for n in range(20))
    example_kb.store.save_record(Company("chain.example", addresses=towns))
    page = visit(client, "/search", viewport={"width": 360, "height": 700})
    page.get_by_text("Filters", exact=True).click()
    town = page.get_by_role("region", name="Town")
    town.get_by_text("More").click()
    town.get_by_role("link", name="Show all").click()
    last = town.get_by_role("link", name="Zzb9")
    last.click()
    expect(page.locator("#found")).to_have_text("1 company")
    expect(last).to_be_focused()
    page.goto("/search?q=tire")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_role("link", name="Retailer").click()
    expect(page.get_by_role("link", name="Retailer (chosen)")).to_be_focused()
    page.get_by_label("Words").fill("bread")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=bread**")
    page.go_back()
    expect(page.get_by_label("Words")).to_have_value("tire")


def test_page_text_and_similar_companies(client, visit):
    page = visit(client, "/search?q=%22ISO+9001%22")
    page.get_by_role("link", name="Page text").click()
    expect(page.locator(".hits mark").first).to_contain_text("ISO")
    page.goto(HARBOR)
    similar = page.get_by_role("region", name="Similar companies")
    expect(similar.locator("li").first).to_contain_text("Ridgeline")
    similar.get_by_role("link", name="Search among them").click()
    expect(page.locator(".hits > li").first).to_contain_text(re.compile("Ridgeline.*alike", re.S))


def test_saved_values_keep_their_source_and_place_and_each_correction_is_undone_alone(client, visit, example_kb):
    example_kb.store.save_record(mined := with_second_branch(example_kb.company("harbortire.example")))
    page = visit(client, HARBOR)

    def save(section, position=0, **parts):
        value = page.locator(f"{section} .value").nth(position)
        value.locator("summary").click()
        for name, text in parts.items():
            value.locator(f"[name=part-{name}]").fill(text)
        value.get_by_role("button", name="Save").click()
        expect(page.locator(section).get_by_role("status")).to_have_text("Saved")

    for section in ("#phones", "#products", "#description", "#addresses"):
        save(section)
    assert (example_kb.company(mined.site), example_kb.corrections()) == (mined, [])
    expect(page.locator("#phones .panel").first).to_contain_text("Why it was believed. It ")
    save("#products", price="17.50")
    save("#addresses", 1, street="9 Pier Rd")
    assert [each.street for each in example_kb.company(mined.site).addresses] == [
        mined.addresses[0].street,
        "9 Pier Rd",
    ]
    client.post("/api/labels", json={"site": mined.site, "category": "activities", "labels": ["wholesaler"]})

    page.goto("/corrections")
    expect(page.locator("tbody tr")).to_contain_text(["Wholesaler", "9 Pier Rd", "17.50"])
    page.get_by_role("button", name="Undo Addresses").click()
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_role("button", name="Undo Activities").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    now = example_kb.company(mined.site)
    assert (now.addresses, now.activities, str(now.products[0].price)) == (mined.addresses, mined.activities, "17.50")


def test_a_double_click_gives_one_answer_which_is_undone_after_a_reload(client, visit, example_kb):
    page = visit(client, "/review")
    site = page.locator(".doubt:visible").get_attribute("data-site")
    page.locator(".answer").first.hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#confirmed")).to_have_text("1")
    page.locator(".doubt:visible .answer").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.press("s")
    expect(page.locator(".doubt:visible")).to_contain_text("3 of")
    assert {fix.site for fix in example_kb.corrections()} == {site}
    page.reload()
    page.keyboard.press("u")
    expect(page.locator(".doubt:visible")).to_have_attribute("data-site", site)
    assert example_kb.corrections() == []


def test_every_page_fits_a_phone_names_its_controls_and_stays_at_home(client, visit):
    page = visit(client, viewport={"width": 360, "height": 700})
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    unnamed = "all => all.filter(e => !e.labels.length && !e.ariaLabel).map(e => e.outerHTML)"
    paths = "/ /sites /changes /corrections /search?q=tire&map=true /buy /tables /ask /ask?language=sparql /review"
    why = "/why?q=tire&site=harbortire.example&position=0"
    for path in (*paths.split(), HARBOR, why, "/forget?site=harbortire.example", "/records", "/x"):
        page.goto(path)
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        assert page.locator("input:not([type=hidden]), select, textarea").evaluate_all(unnamed) == [], path
    assert fetched
    assert [url for url in fetched if not url.startswith(client.address)] == []
