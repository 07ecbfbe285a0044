from decimal import Decimal

import openpyxl
import pytest

from minerador import Company, DeliveryTerms, MineradorError, Product

LIST = [("plain flour", 18, "kg"), ("olive oil", 1, "l"), ("caster sugar", 1, "kg")]


def orders(plan):
    return [
        (row["site"].removesuffix(".example"), row["product"], row["packs"], str(row["cost"]))
        for row in plan
        if row["site"]
    ]


def test_whole_packs_and_delivery_decide(grocers):
    plan = grocers.buy(LIST, to="Leeds, GB")
    assert orders(plan) == [
        ("pantry", "Plain Flour 1kg", 18, "21.60"),
        ("pantry", "Olive Oil 500ml", 2, "12.00"),
        ("pantry", "Caster Sugar 2kg", 1, "3.00"),
        ("pantry", None, None, "3.00"),
    ]
    assert (plan.total, plan.gap, plan.cut) == (Decimal("39.60"), 0, None)
    assert plan[2]["note"] == "lowest of several prices"


def test_a_threshold_is_reached_and_the_saving_is_given(grocers):
    plan = grocers.buy([("plain flour", 64, "kg"), ("caster sugar", 1, "kg")])
    assert orders(plan) == [
        ("fleur", "Caster Sugar 1kg", 1, "3.50"),
        ("fleur", None, None, "0.00"),
        ("mill", "Plain Flour 16kg", 4, "60.00"),
        ("mill", None, None, "0.00"),
    ]
    assert (plan.single_supplier, plan.saving) == ("pantry.example", Decimal("19.30"))


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({"max_suppliers": 1}, "82.80"),
        ({"without_suppliers": "www.fleur.example"}, "66.00"),
        ({"without_products": "16kg"}, "82.80"),
        ({"without_products": [("fleur.example", "Caster Sugar 1kg")]}, "66.00"),
    ],
)
def test_suppliers_and_products_can_be_left_out(grocers, options, total):
    assert str(grocers.buy([("plain flour", 64, "kg"), ("caster sugar", 1, "kg")], **options).total) == total


def test_unknown_delivery_is_only_for_what_nobody_else_has(grocers):
    plan = grocers.buy(["saffron", "olive oil 500ml"])
    assert orders(plan)[2:] == [("stall", "Saffron 2g", 1, "9.00"), ("stall", None, None, "None")]
    assert "plus unknown delivery from stall.example" in next(plan.summary())


def test_what_is_not_filled_has_its_reason(grocers):
    plan = grocers.buy(["caviar", "olive oil 250ml", ("sugar", 2, "l"), "flour 3kg"])
    assert plan.unfilled == {
        "caviar": "nobody sells it",
        "olive oil 250ml": "it is sold out",
        "sugar": "no offer gives its size in l",
        "flour 3kg": "only related products are sold",
    }
    assert [value for value in plan[0].values() if value] == ["caviar"] and plan.total == 0


def test_the_command_prints_lines_that_add_up_and_saves_a_workbook(grocers, command, tmp_path):
    (tmp_path / "list.csv").write_text("item,quantity,unit\nplain flour,18,kg\n=caviar,1,\n")
    rows = command.rows("buy", "list.csv", "--out", "plan.xlsx", "--kb", grocers.path)
    assert sum(Decimal(row["cost"] or 0) for row in rows) == Decimal("24.60")
    cells = list(openpyxl.load_workbook(tmp_path / "plan.xlsx").active.values)
    assert cells[1][:5] == ("plain flour", "pantry.example", "Plain Flour 1kg", 18, 21.6)
    assert cells[3][0] == "=caviar" and cells[5][0].startswith("Total: 24.60 GBP")
    assert "overwrite" in command("buy", "list.csv", "--out", "list.csv", exit_code=2).stderr


def test_a_plan_is_not_saved_under_an_unknown_ending(grocers, tmp_path):
    with pytest.raises(MineradorError, match="xlsx, csv, jsonl"):
        grocers.export_plan(grocers.buy(["flour"]), tmp_path / "plan.pdf")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "price", "item", "packs", "total"),
    [
        ("Butter 1 lb", "4.00", ("butter", 3, "lb"), 3, "12.00"),
        ("Wood Screw", "0.035", ("screws", 1000, "piece"), 1000, "35.00"),
        ("Saffron 0.5g", "3.00", ("saffron", 1000, "kg"), 2_000_000, "6000000.00"),
    ],
)
def test_small_packs_and_fine_prices_add_up(new_kb, name, price, item, packs, total):
    product, terms = Product(name, price=Decimal(price), currency="USD"), DeliveryTerms(Decimal(5), Decimal(10))
    plan = new_kb([Company("a.example", products=(product,), delivery_terms=(terms,))]).buy([item])
    assert (plan[0]["packs"], str(plan.total), plan.cut) == (packs, total, None)
