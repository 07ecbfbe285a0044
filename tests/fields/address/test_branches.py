"""Each branch keeps its own phone, in text, in markup and in the data of a store locator."""

import json

import pytest

from minerador.extract.mining import mine_site
from minerador.fields.address import settle
from minerador.page.page import Page
from minerador.page.site import Site
from minerador.record.loading import load_ontology

DAYTON = ("410 Dock Ave, Dayton, OH 45402", "(937) 555-0141")
TOLEDO = ("73 Foundry St, Toledo, OH 43604", "(419) 555-0141")
BOTH = {"Dayton": "+19375550141", "Toledo": "+14195550141"}


def mined(html, site="ploverpaint.example", notes=None, **others):
    pages = tuple(Page(f"https://{site}/{path}", body.encode()) for path, body in {"": html, **others}.items())
    note = ([] if notes is None else notes).append
    return mine_site(Site(site, pages), load_ontology(), only=("addresses", "phones"), note=note)


def phones(company):
    return {address.city: address.phone for address in company.addresses}


@pytest.mark.parametrize(
    "layout",
    [
        "<h3>Store</h3><p>{0}</p><p>Open daily</p><p>Phone {1}</p>",
        "<p>{0}<br>Fax (614) 555-0190<br>Phone {1}</p>",
        "<p>{0}<br>Orders 1-800-555-0177<br>{1}</p>",
        "<div><h3>Store</h3><p>Phone {1}</p><p>{0}</p></div>",
        "<p>Phone {1}</p><p>{0}</p>",
        "<p>Phone {1}, {0}</p>",
        "<p>{0} | {1}</p>",
        "{0}, {1}; ",
        "<div><p>{0}</p><a href='tel:{1}'>Call this store</a></div>",
        "<table><tr><td>{1}<td>{0}</table>",
    ],
)
def test_layouts(layout):
    assert phones(mined("".join(layout.format(*branch) for branch in (DAYTON, TOLEDO)))) == BOTH


def test_a_branch_without_a_phone_borrows_none():
    cards = f"<div><p>{DAYTON[0]}<p>{DAYTON[1]}</div><div><h3>Toledo</h3><p>{TOLEDO[0]}</div>"
    assert phones(mined(f"{cards}<footer>Head office (614) 555-0190</footer>")) == BOTH | {"Toledo": None}


def test_the_list_of_branches_beats_the_footer():
    footer = f"<footer><p>{DAYTON[0]}<p>Orders (614) 555-0190</footer>"
    listed = "".join("<div><p>{}<p>{}</div>".format(*branch) for branch in (DAYTON, TOLEDO))
    assert phones(mined(footer, stores=listed + footer)) == BOTH


def test_markup():
    stores = [{"@type": "Store", "address": address, "telephone": phone} for address, phone in (DAYTON, TOLEDO)]
    assert phones(mined(f"<script type=application/ld+json>{json.dumps(stores)}</script>")) == BOTH


@pytest.mark.parametrize(
    "store",
    [
        '{{"address": "{0}", "city": "{1}", "state": "OH", "zip": "{2}", "phone": "{3}"}}',
        "{{title: 'Store', location: {{addressLine1: '{0}', town: '{1}', postal_code: {2}}}, tel: '{3}'}}",
        '{{"address": "{0}<br>{1}, OH {2}", "telephone": "{3}"}}',
    ],
)
def test_a_store_locator(store):
    rows = [("410 Dock Ave", "Dayton", "45402", DAYTON[1]), ("73 Foundry St", "Toledo", "43604", TOLEDO[1])]
    company = mined(
        f"<h1>Find a store</h1><script>var stores = [{', '.join(store.format(*r) for r in rows)}];</script>"
    )
    assert phones(company) == BOTH
    assert (company.country, set(company.phones)) == ("US", set(BOTH.values()))


def test_a_store_locator_in_german():
    stores = [
        {"Straße": "Lindenstraße", "Hausnummer": 4, "PLZ": "50674", "Ort": "Köln", "Telefon": "0221 4710330"},
        {"Straße": "Hafenweg", "Hausnummer": 9, "PLZ": "48155", "Ort": "Münster", "Telefon": "0251 4710440"},
    ]
    company = mined(
        "<p>Willkommen", "falk.de", filialen=f"<div data-stores='{json.dumps(stores, ensure_ascii=False)}'>"
    )
    assert [(each.street, each.phone) for each in company.addresses] == [
        ("Lindenstraße 4", "+492214710330"),
        ("Hafenweg 9", "+492514710440"),
    ]


@pytest.mark.parametrize(("heading", "path"), [("Our stores", ""), ("Write to us", "contact")])
def test_a_map_of_stores_on_a_full_page(heading, path):
    stores = [{"address": a, "phone": p, "lat": 39.5 + n, "lng": -84.1} for n, (a, p) in enumerate((DAYTON, TOLEDO))]
    html = f"<h2>{heading}</h2>" + "<p>Paint</p>" * 30 + f"<script>var pins = {json.dumps(stores)}</script>"
    assert phones(mined("<p>Welcome", contact=html) if path else mined(html)) == BOTH


def test_dealers_and_a_builders_default_are_no_branches():
    stores = [{"address": address, "lat": 40} for address, _ in (DAYTON, TOLEDO)]
    home = "<p>Paint</p>" * 30 + f"<script>var site = {json.dumps(stores[0])}</script>"
    assert mined(home, **{"dealers/locations": f"<script>var all = {json.dumps(stores)}</script>"}).addresses == ()


def test_too_many_addresses_are_reported(monkeypatch):
    monkeypatch.setattr(settle, "MAX_ADDRESSES", 5)
    notes = []
    company = mined("".join(f"<p>{number} Dock Ave, Dayton, OH 45402" for number in range(1, 9)), notes=notes)
    assert (len(company.addresses), notes) == (5, ["only 5 of its 8 addresses are kept"])


def test_the_footer_under_a_long_table_is_read():
    rows = "".join(f"<tr><td>Bolt {n}<td>{4006381000000 + n}" for n in range(8000))
    assert phones(mined("<table>{}</table><footer>{} Phone {}</footer>".format(rows, *DAYTON))) == {
        "Dayton": BOTH["Dayton"]
    }
