from decimal import Decimal

import pytest

from minerador import MineradorError


def offers(answers):
    return [f"{row['site'].removesuffix('.example')} {row['product']}" for row in answers]


def test_the_thing_comes_first_and_what_is_related_is_marked(grocers):
    found = grocers.find("flour")
    assert offers(found) == [
        "pantry Plain Flour 1kg",
        "mill Plain Flour 1.5kg",
        "mill Plain Flour 16kg",
        "mill Flour Shaker",
    ]
    assert [row["match"] for row in found][:3] == ["same"] * 3
    assert "shaker" in found[-1]["note"]


def test_what_is_sold_out_comes_last(grocers):
    last = grocers.find("olive oil")[-1]
    assert (last["product"], last["note"]) == ("Olive Oil 250ml", "not in stock")


def test_per_ranks_by_unit_price(grocers):
    found = grocers.find("plain flour", per="kg")
    assert [(str(row["unit_price"]), row["per"]) for row in found] == [("0.938", "kg"), ("1.20", "kg"), ("1.40", "kg")]
    with pytest.raises(MineradorError, match="choose from kg"):
        grocers.find("flour", per="bushel")


def test_a_price_before_tax_is_marked_or_brought_to_one_basis(grocers, file):
    def twin_pack(found):
        return next((row["price"], row["tax"], row["note"]) for row in found if "2 x" in row["product"])

    mixed = grocers.find("olive oil")
    assert twin_pack(mixed) == (19, "excluded", "before tax")
    assert any("--tax-rate" in warning for warning in mixed.warnings)
    for options in ({"tax_rate": 20}, {"consult": file("tax.pl", "tax_rate(20).")}):
        taxed = grocers.find("olive oil", **options)
        assert twin_pack(taxed) == (Decimal("22.80"), "included", "20% tax added; listed at 19.00 GBP")
        assert not any("--tax-rate" in warning for warning in taxed.warnings)


@pytest.mark.parametrize(("rate", "price"), [("20%", "22.80"), ("5,5 %", "20.05"), ("0.5%", "19.10"), ("0.2", "22.80")])
def test_a_table_may_give_the_tax_as_a_spreadsheet_shows_it(grocers, file, rate, price):
    taxed = grocers.find("olive oil", consult=file("tax_rate.csv", f"country;rate\nGB;{rate}\n"))
    assert [row["price"] for row in taxed if "2 x" in row["product"]] == [Decimal(price)]
    assert not any("tax" in warning for warning in taxed.warnings)


def test_the_shops_terms_hold_in_their_area_with_their_threshold(grocers):
    def freight(to):
        return {
            row["product"]: (row["freight"], row["freight_source"])
            for row in grocers.find("olive oil", to=to)
            if row["site"] == "mill.example"
        }

    assert freight("Bristol, GB") == {"Olive Oil 5L": (0, "shop"), "Olive Oil 250ml": (Decimal("6.95"), "shop")}
    assert freight("United Kingdom") == freight(None) == freight("Bristol, GB")
    assert set(freight("California").values()) == {(None, None)}


def test_the_users_table_wins_over_the_shops_terms(grocers, file):
    first = grocers.find("flour", to="Leeds, GB", consult=file("f.csv", "site,freight\nmill.example,1\n"))[0]
    assert (first["site"], str(first["delivered"]), first["freight_source"]) == ("mill.example", "3.10", "yours")
    unknown = grocers.find("flour 16kg", consult=file("n.csv", "site,freight\nmill.example,n/a\n"))[0]
    assert (unknown["site"], unknown["freight"]) == ("mill.example", None)


def test_freight_for_another_shop_sets_no_destination(grocers, file):
    table = file("f.csv", "site,destination,freight\nelsewhere.example,Los Angeles,10\n")
    assert list(grocers.find("flour", consult=table)) == list(grocers.find("flour"))


def test_a_destination_that_is_no_place_gets_a_guess_and_loses_nobody(grocers):
    found = grocers.find("flour", to="Los Angles")
    assert len(found) == 4 and "Los Angeles" in found.warnings[0]


def test_a_ceiling_says_what_it_left_out(grocers):
    found = grocers.find("olive oil", max_delivered=10)
    assert offers(found) == ["pantry Olive Oil 500ml", "mill Olive Oil 250ml"]
    assert (
        "the ceiling left out 4 of the offers found: 2 above it, 1 in another currency, 1 with unknown freight"
        in found.warnings
    )


def test_a_towns_freight_does_not_fill_in_for_what_the_user_does_not_know(shop, file):
    towns = file("towns.pl", "frete('MIDWAY CITY', 30).")
    table = file("freight.csv", "site,freight\nharbortire.example,n/a\n")
    assert shop.find("touring", consult=towns)[0]["freight"] == 30
    assert shop.find("touring", consult=[towns, table])[0]["freight"] is None


def test_a_cut_catalogue_is_said_with_how_to_get_the_rest(grocers, shop):
    assert any("minerador mine stall.example --refresh" in warning for warning in grocers.find("saffron").warnings)
    assert not any("cut" in warning for warning in shop.find("tire").warnings)


@pytest.mark.parametrize(
    ("town", "phone"), [("Bristol", "+441174960002"), ("Leeds", "+441134960001"), ("Glasgow", None)]
)
def test_a_row_gives_the_branchs_own_address_and_phone(grocers, town, phone):
    row = grocers.find("flour", near=f"{town}, GB", within=5, max_price=20, naics="311")[0]
    assert (row["city"], row["phone"]) == (town, phone) and town in row["address"]


@pytest.mark.parametrize(
    ("filters", "sites"),
    [
        ({"naics": "3112"}, ["mill"]),
        ({"founded_before": 2000}, ["mill"]),
        ({"founded_after": 1987}, ["pantry"]),
        ({"open_at": "saturday"}, ["mill"]),
        ({"open_at": "Mon 15:30"}, ["pantry"]),
        ({"words": "stone millers", "near": "Leeds, GB", "founded_before": 2000, "open_at": "sa"}, ["mill"]),
    ],
)
def test_companies_are_shortlisted(grocers, filters, sites):
    assert [row["company"].lower() for row in grocers.find(**filters)] == sites


def test_a_filter_names_those_that_do_not_say(grocers):
    assert grocers.find(founded_before=2000).warnings == [
        "left out for stating no founding year: stall.example, fleur.example"
    ]


def test_a_row_is_explained_down_to_pages_and_files(grocers, file):
    table = file("mine.csv", "site,freight\nmill.example,1\n")
    found = grocers.find("flour", max_delivered=5, consult=table)
    text = "\n".join(grocers.explain_found(found, found[:1], consult=table).lines())
    assert "Plain Flour 1.5kg" in text and "http://mill.example/products" in text and "mine.csv:2" in text
    assert "pantry" not in text
    assert "Price =< 0.5" in grocers.explain_found(grocers.find("flour", max_price=0.5)).unmet.goal


def test_the_table_marks_prices_and_keeps_their_minor_units(grocers, command):
    done = command("find", "caster sugar", "--explain", "--kb", grocers.path)
    assert "3.50" in done.stdout and "lowest of several prices" in done.stdout and "2026-12-01" in done.stdout
    assert "Answer 2" in done.stdout
