"""Each page, driven in Chromium."""

import csv
import re

import openpyxl
from playwright.sync_api import expect

from minerador.classify.labelled_table import Entry
from minerador.classify.training import train
from minerador.learning.installing import install_model
from minerador.learning.tables import dataset_from
from minerador.resources import resource

HARBOR = "/companies/harbortire.example"
SHOP = "http://ridgelinewheel.example/shop.html"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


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
    page.get_by_label("Or a sheet").set_input_files(tmp_path / "suppliers.xlsx")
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
    expect(page.locator(".hits > li").last).to_contain_text("35.95 USD")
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
    expect(page.locator("#job")).to_contain_text("read 8 sites again")
    expect(page.locator(f"[data-site='{second['site']}']")).to_have_count(0)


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


def test_every_page_fits_a_phone_names_its_controls_and_stays_at_home(client, visit):
    page = visit(client, viewport={"width": 360, "height": 700})
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    unnamed = "all => all.filter(e => !e.labels.length && !e.ariaLabel).map(e => e.outerHTML)"
    for path in ("/", "/sites", "/search?q=tire", HARBOR, "/ask", "/ask?language=sparql", "/review", "/records", "/x"):
        page.goto(path)
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        assert page.locator("input:not([type=hidden]), select, textarea").evaluate_all(unnamed) == [], path
    assert fetched
    assert [url for url in fetched if not url.startswith(client.address)] == []
