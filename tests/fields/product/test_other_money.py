"""Money that is no offer loses for a reason that can be shown, and dear goods laid out alike do not."""

import pytest

from minerador.fields.claim import Reading
from minerador.fields.product.find import find
from minerador.fields.product.settle import is_kept, settle
from minerador.ontology import Ontology
from minerador.page.page import Page


def cards(*entries):
    return "".join("<div class=c><h3>{}</h3><p>{}</p><p>{}</p></div>".format(*each.split("|")) for each in entries)


def rows(*entries):
    return "<table>" + "".join("<tr><td>" + each.replace("|", "<td>") for each in entries) + "</table>"


NO_OFFERS = {
    "awards": cards("Truck Crash|For an injured driver.|$7,600,000", "Slip and Fall|For a shopper.|$933,730"),
    "small awards": cards("Dog Bite|Settled before trial.|$18,500", "Rear-End Crash|Jury verdict.|$42,300"),
    "loans": cards("Mesa, AZ|Bridge loan, closed in 4 days|$37,500", "Tempe, AZ|Loan funded in 3 days|$21,000"),
    "projects": cards("Scuola Primaria|Importo lavori|€ 1.250.000", "Ponte Nuovo|Importo lavori|€ 480.000"),
    "indemnities": cards("Accidente de moto|Indemnización lograda|24.300 €", "Despido|Indemnización|18.750 €"),
    "gifts": "<h2>Ways to help</h2>" + cards("Friend|Your gift feeds a dog|$25", "Patron|Your gift pays a vet|$100"),
    "figures": "<div class=s><h3>$480</h3><p>Average yearly saving</p></div><div class=s><h3>$0</h3><p>Fees</p></div>"
    "<div class=s><h3>$120</h3><p>Typical refund</p></div>",
    "reviews": "".join(
        f"<blockquote><p>Great work, and the new tap cost me ${price}.</p><p>Ann {price}</p></blockquote>"
        for price in (90, 120)
    ),
    "cover": rows("Cover|Limit", "Baggage|$2,500", "Medical|$250,000", "Trip delay|$500"),
    "wages": cards("Koch (m/w/d)|Vollzeit|3.200 € brutto", "Servicekraft (m/w/d)|Teilzeit|14,50 € pro Stunde"),
    "price filter": "<h4>Price</h4><ul><li><a href=?1>$10 - $20</a><li><a href=?2>$20 - $50</a><li><a href=?3>$50+</a>",
    "offer of a discount": "<p>Refer a friend to earn $10 off your next purchase of $50+</p><p>Get $5 to join</p>",
    "delivery by speed": "<h1>Getting it to you</h1>"
    + rows("Service|Price", "Standard (3-5 days)|£6.95", "Next working day|£12.50", "Highlands and Islands|£24.00"),
    "delivery by country": "<h2>Versand</h2>" + rows("Deutschland|4,90 €", "Österreich|9,90 €", "Schweiz|14,90 €"),
    "delivery by carrier": rows("Colissimo à domicile|6,90 €", "Point relais|4,50 €", "Chronopost|12,00 €"),
    "delivery by weight": "<h2>Gastos de envío</h2>" + rows("Hasta 2 kg|4,95 €", "Hasta 10 kg|7,95 €"),
    "delivery by district": "<h2>Taxa de entrega por bairro</h2>" + rows("Centro|R$ 5,00", "Vila Nova|R$ 8,00"),
    "delivery under a plain title": "<p><b>Verzendkosten</b></p>" + rows("Nederland|€ 6,95", "België|€ 9,95"),
    "delivery by its heads": rows("Zone|Delivery charge", "Ludlow|£5.00", "Leominster|£9.00"),
    "delivery page": "<title>Delivery information | Oxlip</title>" + rows("Ludlow|£5.00", "Leominster|£9.00"),
}

OFFERS = {
    "houses": cards("Mill House|4 bedrooms, 2 baths|$760,000", "Elm Cottage|2 bedrooms|$330,000"),
    "cars": cards("Tern Hatch 1.2|2019, 41,000 miles|$8,495", "Heron Van 2.0|2021, 12,000 miles|$14,250"),
    "wedding films": cards("Half Day|Five hours of filming|$1,500", "Full Story|Ten hours of filming|$2,500"),
    "a lawyer's fees": "<h2>Fixed fees</h2>" + rows("Simple Will|$500", "Living Trust|$2,500"),
    "boxes": "<title>Shipping boxes | Oxlip</title>" + rows("Single Wall Box|$1.10", "Double Wall Box|$1.90"),
    "a takeaway": "<title>Delivery | Casa Pardal</title>" + rows("Funghi|$9.00", "Diavola|$11.00"),
    "paintings": cards("Low Tide|Oil on canvas|£1,200", "Winter Field|Oil on board|£850"),
}


@pytest.mark.parametrize("case", NO_OFFERS)
def test_money_that_is_no_offer(offers, case):
    assert offers(NO_OFFERS[case]) == []


@pytest.mark.parametrize("case", OFFERS)
def test_offers_that_look_like_it(offers, case):
    assert len(offers(OFFERS[case])) == 2


def test_what_lost_keeps_its_signs():
    page = Page("http://firm.example/", NO_OFFERS["awards"].encode())
    reading = Reading("firm.example", (page,), Ontology(()), "US")
    claims = settle(find(reading), reading)
    assert [(claim.value.name, is_kept(claim)) for claim in claims] == [
        ("Truck Crash", False),
        ("Slip and Fall", False),
    ]
    assert "huge_sum" in claims[0].evidence().signs
