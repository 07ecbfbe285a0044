"""The price one pays, its tax basis, its stock and what it buys, in seven languages."""

from decimal import Decimal

import pytest


def own_page(*lines):
    shown = "".join(f"<p class=price>{line}</p>" for line in lines)
    return f"<title>Alder Kettle</title><h1>Alder Kettle</h1>{shown}<button>Add to basket</button>"


def grid(*lines):
    shown = "".join(f"<p>{line}</p>" for line in lines)
    return "".join(f"<li><h3><a href=/{name}>Alder {name}</a></h3>{shown}</li>" for name in ("Kettle", "Pan", "Jug"))


@pytest.mark.parametrize("layout", [own_page, grid])
@pytest.mark.parametrize(
    "other",
    [
        "Club members: €24.99",
        "€24.99 with Clubcard",
        "Subscribe & Save €24.99",
        "€24.99 for members",
        "Lowest price in the last 30 days: €24.99",
        "Preço para sócios: 24,99 €",
        "Preço mais baixo nos últimos 30 dias: 24,99 €",
        "Mitgliederpreis 24,99 €",
        "24,99 € im Abo",
        "Niedrigster Preis der letzten 30 Tage: 24,99 €",
        "Prix adhérent : 24,99 €",
        "Prix le plus bas des 30 derniers jours : 24,99 €",
        "Precio socio 24,99 €",
        "Precio más bajo en los últimos 30 días: 24,99 €",
        "Prezzo soci 24,99 €",
        "Prezzo più basso negli ultimi 30 giorni: 24,99 €",
        "Ledenprijs € 24,99",
        "Laagste prijs afgelopen 30 dagen: € 24,99",
        "oder 3 Raten à 10,66 €",
        "ou 3 x 10,66 € sans frais",
    ],
)
def test_the_price_one_pays(offers, layout, other):
    for lines in ((other, "31,99 €"), ("31,99 €", other)):
        assert {price for _, price in offers(layout(*lines), country="DE")} == {"31.99"}


@pytest.mark.parametrize("layout", [own_page, grid])
@pytest.mark.parametrize(
    "lines",
    [
        ("€10.00 ex VAT", "€12.00 inc VAT"),
        ("€12.00 (€10.00 + VAT)",),
        ("Ex VAT: €10.00 Inc VAT: €12.00",),
        ("€10.00", "excl. VAT", "€12.00", "incl. VAT"),
        ("10,00 € s/ IVA", "12,00 € c/ IVA"),
        ("12,00 € inkl. 20 % MwSt.", "10,00 € zzgl. MwSt."),
        ("10,00 € netto", "12,00 € brutto"),
        ("10,00 € HT soit 12,00 € TTC",),
        ("10,00 € sin IVA", "12,00 € IVA incluido"),
        ("12,00 € IVA inclusa", "10,00 € IVA esclusa"),
        ("€ 10,00 excl. btw € 12,00 incl. btw",),
    ],
)
def test_a_price_with_and_without_tax(mine, layout, lines):
    found = mine(layout(*lines), country="DE")
    assert {(each.price, each.tax, each.net_price, each.old_price) for each in found} == {(12, "included", 10, None)}


@pytest.mark.parametrize(
    ("note", "tax"),
    [
        ("All prices exclude VAT.", "excluded"),
        ("Prices shown do not include sales tax.", "excluded"),
        ("All prices include VAT at 20% and exclude delivery.", "included"),
        ("Aos preços acresce IVA à taxa legal.", "excluded"),
        ("* Alle Preise inkl. gesetzl. Mehrwertsteuer zzgl. Versandkosten", "included"),
        ("Tous nos prix sont HT.", "excluded"),
        ("IVA no incluido", "excluded"),
        ("Tutti i prezzi sono IVA inclusa.", "included"),
        ("Alle prijzen zijn exclusief btw.", "excluded"),
        ("Alder Inc. VAT number 123 4567 89", None),
        ("We prepare all tax returns, including those of trusts.", None),
    ],
)
def test_a_note_on_another_page_counts_for_the_site(mine, note, tax):
    assert {each.tax for each in mine(grid("€12.00"), f"<p>{note}</p>")} == {tax}


def test_the_nearest_word_on_tax_wins(mine):
    trade = "<li>Oak Post €9.00<li>Ash Post €8.00 inc VAT<li>Elm Post €7.00</li><p>Trade prices exclude VAT.</p>"
    found = mine(trade, grid("€12.00") + "<p>Prices include VAT.</p>", "<li>Yew Rail €3.00<li>Fir Rail €2.00")
    assert [each.tax for each in found] == ["excluded", "included", "excluded", *["included"] * 3, None, None]


@pytest.mark.parametrize(
    ("line", "state"),
    [
        ("In stock", "InStock"),
        ("Not in stock", "OutOfStock"),
        ("Esgotado", "OutOfStock"),
        ("Nicht auf Lager", "OutOfStock"),
        ("Rupture de stock", "OutOfStock"),
        ("Agotado", "OutOfStock"),
        ("Esaurito", "OutOfStock"),
        ("Op voorraad", "InStock"),
        ("<span class=hidden>Sold out</span>", None),
    ],
)
def test_stock_on_cards(mine, line, state):
    assert {each.availability for each in mine(grid("€12.00", line))} == {state}


@pytest.mark.parametrize(
    ("card", "quantity"),
    [
        ("<h3>Olive Oil 2 x 500ml</h3><p>$9.00</p>", ("1", "l")),
        ("<h3>Olive Oil</h3><p>750 ml</p><p>$9.00</p>", ("0.75", "l")),
        ("<h3>Roast Almonds</h3><p>$6.00 ($24.00/kg)</p>", ("0.25", "kg")),
        ("<h3>Ham, about 4 kg</h3><p>$18.00/kg</p>", ("1", "kg")),
        ("<h3>Touring Tire 155/80R13</h3><p>$19.00</p>", (None, None)),
    ],
)
def test_quantity(mine, card, quantity):
    first = mine(f"<li>{card}</li><li><h3>Gift Box</h3><p>$5.00</p></li>")[0]
    assert (first.quantity, first.quantity_unit) == (quantity[0] and Decimal(quantity[0]), quantity[1])
