import math
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.answers.basket import programme
from minerador.answers.basket.solver import Delivery, Option, cheapest_basket

SUPPLIERS = "abc"
MOST_PACKS = 4
"""No need below takes more, and no threshold."""

shares = st.sampled_from([Fraction(1, 4), Fraction(2, 5), Fraction(1, 2), Fraction(2, 3), Fraction(1), Fraction(3)])
options = st.lists(
    st.builds(
        lambda item, supplier, share, price, tax: Option(item, supplier, share, price + tax, price),
        st.integers(0, 2),
        st.sampled_from(SUPPLIERS),
        shares,
        st.integers(10, 40),
        st.sampled_from([0, 0, 3]),
    ),
    min_size=1,
    max_size=5,
)
terms = st.builds(Delivery, st.none() | st.integers(0, 30), st.none() | st.integers(1, 40))
deliveries = st.fixed_dictionaries(dict.fromkeys(SUPPLIERS, terms))


def outcome(options, deliveries, max_suppliers, packs):
    """Minus the items filled, and the cost; None if the basket breaks a rule."""
    bought = [(option, count) for option, count in zip(options, packs, strict=True) if count]
    delivered = {option.item for option in options if deliveries[option.supplier].fee is not None}
    suppliers = {option.supplier for option, _ in bought}
    cost = sum(option.price * count for option, count in bought)
    for supplier in suppliers:
        own = [(option, count) for option, count in bought if option.supplier == supplier]
        charge = deliveries[supplier].charge(sum(option.value * count for option, count in own))
        if charge is None and any(option.item in delivered for option, _ in own):
            return None
        cost += charge or 0
    filled = sum(sum(each.share * count for each, count in bought if each.item == item) >= 1 for item in range(3))
    return (-filled, cost) if len(suppliers) <= (max_suppliers or math.inf) else None


@pytest.mark.parametrize("first_core", [programme._FIRST_CORE, 3], ids=["at once", "by a growing core"])
@settings(max_examples=120)
@given(options, deliveries, st.sampled_from([None, 1, 2]))
def test_no_basket_is_cheaper(first_core, options, deliveries, max_suppliers):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(programme, "_FIRST_CORE", first_core)
        basket = cheapest_basket(options, deliveries, max_suppliers, math.inf)
    every = product(range(MOST_PACKS + 1), repeat=len(options))
    best = min(filter(None, (outcome(options, deliveries, max_suppliers, packs) for packs in every)))
    assert outcome(options, deliveries, max_suppliers, [basket.packs.get(at, 0) for at in range(len(options))]) == best
    assert basket.cost == basket.bound == best[1]


def test_with_no_time_there_is_still_a_basket_and_a_bound():
    options = [Option(item, supplier, Fraction(1), 10 + item, 10) for item in range(3) for supplier in SUPPLIERS]
    basket = cheapest_basket(options, dict.fromkeys(SUPPLIERS, Delivery(5)), None, 0)
    assert {options[at].item for at in basket.packs} == {0, 1, 2} and (basket.bound, basket.cost) == (33, 38)
