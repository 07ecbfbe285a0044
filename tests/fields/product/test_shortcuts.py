"""The quick ways give what the plain ones would, and remember nothing past their site."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.fields.product import wording as words
from minerador.fields.product.memory import one_site, remembered
from minerador.fields.product.settle import words_of
from minerador.money.amounts import find_prices, signed_digits

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
SCRAPS = ["$", "R$", "€", "kr.", "USD", "euros", "7", "12", "1.299", "4,50", " ", "\n", ".", ",-", "x"]


@seeded
@given(st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join))
def test_every_price_has_a_signed_digit(text):
    spans = signed_digits(text)
    for price in find_prices(text):
        assert any(start < price.end and price.start < end for start, end in spans)


def test_a_text_is_judged_once_for_each_site_even_if_one_fails():
    asked = []
    judge = remembered(asked.append)
    with pytest.raises(ValueError, match="broken"), one_site():
        judge("Add to cart")
        judge("Add to cart")
        raise ValueError("broken")
    with one_site():
        judge("Add to cart")
    assert asked == ["Add to cart"] * 2


def test_mining_leaves_no_text_behind(offers):
    assert offers("<ul><li>Oak Spoon $8<li>Ash Ladle $12</ul>") == [("Oak Spoon", "8"), ("Ash Ladle", "12")]
    assert [each.cache_info().currsize for each in (words.is_listed_as, words.is_option, words_of)] == [0, 0, 0]
