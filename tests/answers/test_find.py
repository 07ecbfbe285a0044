from decimal import Decimal

import pytest

from minerador.errors import MineradorError
from minerador.record.company import Column, Company, Product

SUPPLIERS = """Supplier,Website,Freight
Harbor,www.harbortire.example,$30.00
Valley,valley.example,5
Bargain,bargain.example,
Total,,35
"""


def sites(answers):
    return [row["site"].removesuffix(".example") for row in answers]


def test_a_buyer_gets_the_cheapest_delivered_price_first_and_unknown_freight_after(shop, file):
    answers = shop.find("155/80R13", max_price=60, consult=file("suppliers.csv", SUPPLIERS))
    assert sites(answers) == ["valley", "harbortire", "bargain"]
    assert [row["delivered"] for row in answers] == [Decimal("29.00"), Decimal("49.00"), None]
    assert "1 in BRL left out" in answers.warnings[0]


def test_a_row_has_what_it_takes_to_act_and_its_goal_gives_the_same(shop):
    answers = shop.find("pneu 155/80R13", near="Los Angeles, CA", within=80, max_price=60)
    assert sites(answers) == ["harbortire", "valley"]
    row = answers[1]
    assert (row["price"], row["freight"], row["city"], row["phone"]) == (24, None, "Pasadena", "+16265550100")
    assert (row["page"], row["date"], round(row["km"], -1)) == ("http://valley.example/products", "2026-12-01", 10)
    assert {row["Site"] for row in shop.query(answers.goal)} == {row["site"] for row in answers}


def test_currencies_are_ranked_apart_until_there_is_a_rate(shop, file):
    assert sites(shop.find("155/80R13")) == ["bargain", "harbortire", "valley", "pneusol", "bargain"]
    first = shop.find("155/80R13", consult=file("rates.pl", "exchange_rate('USD', 'BRL', 5)."))[0]
    assert (first["price"], first["currency"], first["note"]) == (12, "USD", "listed at 60.00 BRL")
    assert sites(shop.find("155/80R13", max_price=60, currency="brl")) == ["pneusol"]


def test_the_destination_picks_the_freight(shop, file):
    table = file("freight.csv", 'site,to,amount\nvalley.example,"Springfield, IL",5\nvalley.example,OH,7\n')
    assert shop.find("tire", to="45402", max_delivered=31, consult=table)[0]["delivered"] == 31
    assert "--to" in shop.find("tire", consult=table).warnings[-1]
    assert "valley.example has it to Springfield, IL" in shop.find("tire", to="Fresno, CA", consult=table).warnings[-1]
    with pytest.raises(MineradorError, match="several places"):
        shop.find("tire", to="Springfield", consult=table)


def test_companies_are_found_by_category_place_and_words(shop):
    assert sites(shop.find(industry="Automóvel", activity="wholesaler")) == ["valley"]
    assert sites(shop.find(near="Fresno, CA", limit=2)) == ["bargain", "valley"]
    assert sites(shop.find("acme pneus")) == ["acme-west"]
    assert shop.find(limit=2).cut == "rows"
    assert shop.find("o'brien'). halt. %") == shop.find("!!!") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"near": "Dayton", "words": "nothing like it"}, "Dayton, OH"),
        ({"within": 5}, "--near"),
        ({"industry": "astrology"}, "choose from agriculture"),
        ({"currency": "bucks"}, "no currency"),
    ],
)
def test_what_cannot_be_meant_is_refused(shop, options, message):
    with pytest.raises(MineradorError, match=message):
        shop.find(**options)


def test_the_mined_list_gives_freight_with_its_destination_and_names_for_later_tables(new_kb, file):
    def supplier(site, *cells):
        tyre = Product("Tire", price=Decimal(10), currency="USD")
        return Company(f"{site}.example", products=(tyre,), columns=tuple(Column(*cell) for cell in cells))

    west = ("Ship to", "Fresno, CA")
    kb = new_kb(
        [
            supplier("a", ("Supplier", "Old Joe"), west, ("Freight", "5")),
            supplier("b", west, ("Freight", "€ 1")),
            supplier("c", west, ("Freight", "2"), ("Freight", "3")),
        ]
    )
    answers = kb.find("tire")
    assert [row["delivered"] for row in answers] == [15, None, None]
    assert "b.example has it to Fresno, CA in EUR" in answers.warnings[0]
    assert kb.find("tire", to="Dayton, OH", max_delivered=99) == []
    assert kb.find("tire", consult=file("later.csv", "Supplier,Freight\nold joe,2\n"))[0]["delivered"] == 12


def test_freight_for_anywhere_that_lacks_a_rate_is_pointed_out(shop, file):
    table = file("rates.csv", "site,freight\nvalley.example,5 EUR\n")
    assert "valley.example has it to anywhere in EUR" in shop.find("tire", consult=table).warnings[-1]


def test_the_thing_and_not_its_accessories_decides_the_currency(new_kb):
    def priced(name, currency, **parts):
        return Product(name, price=Decimal(9), currency=currency, **parts)

    chains = priced("Chains 195/65R15", "BRL", kind="tire", specialization="195/65R15"), priced("Tire Gauge", "BRL")
    grip = priced("Grip 195/65R15", "USD", kind="tire", specialization="195/65R15")
    found = new_kb([Company("a.example", products=(*chains, grip))]).find("tire", max_price=10)
    assert [row["product"] for row in found] == ["Grip 195/65R15"]
