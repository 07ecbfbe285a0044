from decimal import Decimal

import pytest

from minerador.answers.basket.shopping_list import Item
from minerador.errors import MineradorError
from minerador.web.shopping import as_typed, read_given_list


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("printer paper", ("printer paper", 1, None)),
        ("tire 155/80R13,4", ("tire 155/80R13", 4, None)),
        ("tire, winter, 4", ("tire, winter", 4, None)),
        ("tire, 155/80R13", ("tire, 155/80R13", 1, None)),
        ("4 x tire", ("tire", 4, None)),
        ("tire x 4", ("tire", 4, None)),
        ("10 kg caster sugar", ("caster sugar", 10, "kg")),
        ("16 gb card", ("16 gb card", 1, None)),
        ("1. butter: 4 kg.", ("butter", 4, "kg")),
        ("olive oil 1,5 l", ("olive oil 1,5 l", 1, None)),
        ("olive oil, 1,5 l", ("olive oil", Decimal("1.5"), "l")),
        ("flour, 500, g", ("flour", Decimal("0.5"), "kg")),
        ('12" pipe; 3; m', ('12" pipe', 3, "m")),
        ("Quantity\tItem\r\n2\tsalt\r\n", ("salt", 2, None)),
        ("item, quantity\n\nsalt, 2", ("salt", 2, None)),
    ],
)
def test_lines_as_people_type_them(text, item):
    assert read_given_list(None, text) == ([item], [])


def test_an_uploaded_list_is_typed_out_so_that_it_reads_the_same():
    items = [Item('Bolt, 3"; zinc', Decimal(1200), None), Item("flour", Decimal("1.125"), "kg")]
    assert read_given_list(None, as_typed(items)) == (items, [])


def test_a_bad_quantity_names_its_line():
    with pytest.raises(MineradorError, match=r"^your list, row 3: '-1' is no quantity"):
        read_given_list(None, "salt\n\nflour, -1")
