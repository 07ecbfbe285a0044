from dataclasses import replace
from decimal import Decimal

from minerador import Product

LAMP = Product("Lamp", price=Decimal("50.5"), currency="USD", availability="InStock")


def states(base):
    return [(str(state.price), state.availability, state.seen_at[8:10]) for state in base.history()]


def test_a_row_is_added_only_on_a_change(base, mined, command):
    sold_out = replace(LAMP, availability="OutOfStock")
    days = [[LAMP], [replace(LAMP, price=Decimal("50.50"))], [], [LAMP, Product("Unpriced")], [sold_out], [LAMP]]
    for day, products in enumerate(days, 1):
        mined(products=tuple(products), day=day)
    assert states(base) == [("50.5", "InStock", "01"), ("50.5", "OutOfStock", "05"), ("50.5", "InStock", "06")]
    assert command.rows("history", "shop.example")[0] == {
        "site": "shop.example",
        "product": "Lamp",
        "price": "50.5",
        "currency": "USD",
        "availability": "InStock",
        "seen_at": "2026-01-01T00:00:00Z",
        "sku": None,
    }


def test_namesakes_each_have_their_own_history(base, mined):
    for day, prices in enumerate([(10, 20), (20, 10), (10, 22)], 1):
        mined(products=tuple(replace(LAMP, price=Decimal(price)) for price in prices), day=day)
    assert [(price, day) for price, _, day in states(base)] == [("10", "01"), ("20", "01"), ("22", "03")]


def test_reading_the_same_page_better_is_no_new_state(base, mined):
    mined(products=(LAMP,))
    mined(products=(replace(LAMP, price=Decimal(5)),), reread=True)
    assert states(base) == [("5", "InStock", "01")]


def test_changes_tell_of_stock_and_not_of_a_zero(base, mined):
    mined(products=(LAMP,))
    mined(products=(replace(LAMP, price=Decimal("50.50")),))
    assert not list(base.changes())
    mined(products=(replace(LAMP, availability="OutOfStock"),))
    assert [(change.before, change.after) for change in base.changes()] == [
        ("Lamp, 50.50 USD, InStock", "Lamp, 50.5 USD, OutOfStock")
    ]
