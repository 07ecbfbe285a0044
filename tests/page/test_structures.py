import json
import re
from decimal import Decimal

import pytest

from minerador.page.data import objects_in
from minerador.page.page import Page
from minerador.page.tables import grid
from minerador.page.visibility import is_struck

TEA = {"title": "Assam", "price": Decimal("9.50")}
TEA_JSON = '{"title":"Assam","price":9.50}'


def page(html):
    return Page("http://a.example/x/", html.encode())


@pytest.mark.parametrize(
    "html",
    [
        f"[{TEA_JSON}]",
        f'<script type="application/json">{{"props":[{TEA_JSON}]}}</script>',
        f"<script>window.__STATE__ = {TEA_JSON}; start({{}})</script>",
        "<script>var teas = [{title: 'Assam', price: 9.50,}];</script>",
        f"<script>state = JSON.parse({json.dumps(TEA_JSON)})</script>",
        f"<script>self.__next_f.push([1,{json.dumps(f'5:[{TEA_JSON}]')}])</script>",
        f"<form data-variations='[{TEA_JSON}]'></form>",
    ],
)
def test_embedded_data_is_found_once(html):
    assert [found for found in objects_in(page(html).data) if "price" in found] == [TEA]


def test_a_clue_spares_other_scripts_and_a_feed_has_no_lines():
    html = f'<script>a = {{"user": 1}}</script><script>b = {TEA_JSON}</script>'
    assert page(html).data_with(re.compile("price")) == [TEA]
    assert (page(TEA_JSON).feed, page(TEA_JSON).lines, page(TEA_JSON).problem) == (TEA, [], None)


@pytest.mark.parametrize("code", ["a = " + '[{"a":' * 50_000, "a = {b: function () {}}; " * 5000], ids=["deep", "code"])
def test_what_is_no_data_does_no_harm(code):
    assert not [found for found in objects_in(page(f"<script>{code}</script>").data) if "price" in found]


def test_spanned_cells_are_repeated():
    html = (
        "<table><tr><td rowspan=2>Oak<td>8 ft<td>31<tr><td>10 ft<td>38<tr><td>Elm<td colspan=2>Ask<tr><td colspan=x>."
    )
    cells = [[cell.text for cell in row] for row in grid(page(html).elements("table")[0])]
    assert cells == [["Oak", "8 ft", "31"], ["Oak", "10 ft", "38"], ["Elm", "Ask", "Ask"], ["."]]


def test_references_between_items_are_followed():
    stool = {"type": "Product", "brand": {"@id": "#b"}, "availability": {"@id": "schema:InStock"}}
    graph = json.dumps({"@graph": [stool, {"@type": "Brand", "@id": "#b", "name": "Sedge Works"}]})
    _, product, brand = page(f'<script type="application/ld+json">{graph}</script>').items
    assert (product.types, product.children("brand")) == (("Product",), [brand])
    assert product.text("availability") == "schema:InStock"


def test_rdfa_is_read():
    html = "<div typeof=Product><b property=name>Stool</b><p property=offers typeof=Offer><b property=price>58"
    product, offer = page(html).items
    assert (product.text("name"), product.children("offers"), offer.text("price")) == ("Stool", [offer], "58")


@pytest.mark.parametrize(
    ("href", "path"),
    [("pages\\contact.html", "x/pages/contact.html"), ("con\ntact", "x/contact"), (" ../a  b ", "a%20%20b")],
)
def test_links_resolve_as_in_a_browser(href, path):
    assert page("<p>").resolve(href) == f"http://a.example/{path}"


@pytest.mark.parametrize(
    ("html", "struck"),
    [
        ("<del>", True),
        ("<i style='text-decoration: line-through'>", True),
        ("<i class=price--compare>", True),
        ("<i class=alter-preis>", True),
        ("<i class=price-list-item>", False),
        ("<i class='gold price'>", False),
    ],
)
def test_what_is_struck_out(html, struck):
    assert is_struck(page(f"{html}$5").root.find("body")[0]) is struck


def test_direction_marks_and_terminal_controls_are_no_text():
    assert page("<p>\u2066£\u2069\u206618.00\u2069\u009b</p>").text == "£18.00"
