"""The thesis's algorithms 3.16 to 3.18, and the list behind them."""

from decimal import Decimal

import pytest

from minerador.fields import custom
from minerador.fields.product.kinds import product_kinds
from minerador.ontology import Ontology, ProductKind


def facts(products):
    return [(product.kind, product.specialization, product.price) for product in products]


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><td>155/80R13</td><td>All season</td><td>$19.00</td></tr></table>",
        "<table><tr><td>Touring</td><td>155/80R13</td><td>$19.00</td></tr></table>",
        "<table><tr><th>Model<th>Size<th>Price<tr><td>Touring<td>155/80 R13<td>$19.00</table>",
        "<p>155/80R13 ... $19.00</p>",
        "<p>Come by. This week we have the all-season 155/80R13 in stock, and it is yours for $19.00 fitted.</p>",
        "<p>Our 155/80R13 tire costs $19.00 and lasts for years.</p>",
        "<p>All season tire 155/80R13 for $19.00.</p>",
        "<h2>Tires</h2><div><h3>Touring 155/80R13</h3><p>$19.00</p></div>",
    ],
)
def test_the_worked_example(mine, html):
    assert facts(mine(html)) == [("tire", "155/80R13", Decimal("19.00"))]


def test_each_size_in_a_sentence_takes_its_own_price(mine):
    html = "<p>This month we can fit a 155/80R13 at $19.00 or a 175/70R14 at $24.00 while you wait in our lounge.</p>"
    assert facts(mine(html)) == [("tire", "155/80R13", 19), ("tire", "175/70R14", 24)]


def test_features_are_the_sentence_unless_it_is_a_bare_list(mine):
    [tire] = mine("<p>Welcome. The 155/80R13 grips well on wet roads. Call us.</p>")
    assert tire.features == "The 155/80R13 grips well on wet roads"
    assert [tire.features for tire in mine("<p>155/80R13, 165/70R13, 175/70R14, 185/65R15</p>")] == [None] * 4


def test_a_kind_that_is_only_mentioned_has_no_price(mine):
    html = "<ul><li>BRAKES<li>Cookie policy<li>Book now</ul><p>We sell batteries and mufflers for every make.</p>"
    assert facts(mine(html)) == [("brake", None, None), ("battery", None, None), ("exhaust", None, None)]


@pytest.mark.parametrize(
    ("name", "country", "kind"),
    [
        ("Winter Tyres", "GB", "tire"),
        ("Tire Rotation", "US", None),
        ("Tire Pressure Gauge", "US", None),
        ("Coffee Table with Shelf", "US", "table"),
        ("Pneus Aro 13", "BR", "tire"),
        ("Capa de Celular", "BR", None),
        ("Pães de Queijo", "BR", "bread"),
    ],
)
def test_the_head_of_a_name_is_its_kind(mine, name, country, kind):
    assert mine(f"<div><h3>{name}</h3><p>$10</p></div>", country=country)[0].kind == kind


def test_the_users_kinds_add_to_the_shipped_ones(mine):
    kinds = (ProductKind("gasket", ("junta",), ("cork",), r"GK-\d+"), ProductKind("tire", ("borrachudo",)))
    tire = next(kind for kind in product_kinds(Ontology((), kinds)) if kind.name == "tire")
    assert {"tyre", "pneu", "borrachudo"} <= set(tire.synonyms)
    html = "<p>Ask about a gasket.</p><li>GK-40 $3.00<li>Cork gasket $2.00"
    assert facts(mine(html, kinds=kinds)) == [("gasket", "GK-40", 3), ("gasket", "cork", 2)]


def test_a_runaway_pattern_is_given_up_on_that_site_only(mine, monkeypatch):
    monkeypatch.setattr(custom, "PATTERN_SECONDS", 0.05)
    kinds = (ProductKind("slow", pattern=r"(a|aa)+\1b?$|SL-\d+"),)
    hostile = f"<p>{'a' * 200}!</p>"
    with pytest.warns(custom.SlowPatternWarning, match="product kind slow") as caught:
        found = mine(hostile, hostile, "<li>Touring 155/80R13 $19.00", kinds=kinds)
    assert (len(caught), facts(found)) == (1, [("tire", "155/80R13", 19)])
    assert facts(mine("<li>Slow SL-4 $3.00", kinds=kinds)) == [("slow", "SL-4", 3)]


@pytest.mark.parametrize(
    ("html", "kinds"),
    [
        ("<p>We sell new passenger and light truck tires at low prices.</p>", ["tire"]),
        ("<p>We carry a range of batteries for motorcycles, trucks and vans.</p>", ["battery"]),
        ("<p>Park your truck outside. We sell honey.</p>", ["honey"]),
        ("<h2>Industries we serve</h2><ul><li>Trucks<li>Motorcycles</ul><h2>Range</h2><ul><li>Bearings", ["bearing"]),
        ("<title>Oakes Insurance</title><ul><li>Motorcycle<li>Trucks</ul>", []),
        ("<h3>Grab a Coffee</h3>", []),
    ],
)
def test_modifiers_and_stray_words_are_no_mentions(mine, html, kinds):
    assert [product.kind for product in mine(html)] == kinds


def test_no_name_belongs_to_two_kinds():
    names = [name.lower() for kind in product_kinds(Ontology(())) for name in {kind.name, *kind.synonyms}]
    assert sorted({name for name in names if names.count(name) > 1}) == []
