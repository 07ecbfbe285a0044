from decimal import Decimal

import pytest

from minerador import MineradorError
from minerador.answers.basket.shopping_list import read_list

WANTED = [("flour", Decimal("2.5"), "kg"), ("café", 3, None)]


@pytest.mark.parametrize(
    "text",
    [
        "item,quantity,unit\nflour,2.5,kg\ncafé,3,\n",
        "Our order\n\nProduto;Quantidade;Unidade\r\nflour;2,5;kg\r\ncafé;3;pacotes\r\nTotal;5,5;\r\n",
        "Qty\tItem\n2500 g\tflour\n3x\tcafé\n",
        "flour,2.5,kg\ncafé,3,\n",
        "item,quantity,unit\nflour,2,kg\ncafé,3,\nflour,500,g\ntea,0,\n",
    ],
)
def test_a_list_is_read_as_people_write_it(file, text):
    assert read_list(file("list.csv", text), lambda _: None) == WANTED


def test_python_values_are_a_list_too():
    assert read_list([("flour", 2.5, "kg"), {"item": "café", "quantity": 3}], pytest.fail) == WANTED


def test_a_key_that_is_not_known_is_refused():
    with pytest.raises(MineradorError, match="'qty'"):
        read_list([{"item": "milk", "qty": 4}], pytest.fail)


def test_a_missing_quantity_is_pointed_out(file):
    warnings = []
    assert read_list(file("list.csv", "item,quantity\nflour,\ntea,2\n"), warnings.append)[0].amount == 1
    assert "row 2 has no quantity" in warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,quantity\nflour,lots\n", "row 2: 'lots' is no quantity"),
        ("item,quantity\nflour,-1\n", "no quantity"),
        ("item,quantity,unit\nflour,2,bushels\n", "row 2: 'bushels' is no unit"),
        ("item;quantity;unit\nflour;1.500;g\n", "two ways"),
        ("quantity,unit\n2,kg\n", "no column called item"),
        ("item\n" + "flour\n" * 1001, "at most 1,000 items"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused_with_its_cause(file, text, message):
    with pytest.raises(MineradorError, match=message):
        read_list(file("list.csv", text), lambda _: None)
