"""The offers that can fill an item of a list."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from minerador.answers.basket.shopping_list import Item
from minerador.answers.catalogue import Catalogue, Found, Offer
from minerador.answers.costs import Costs
from minerador.answers.matching import amount_in, title
from minerador.answers.signs import Match, Verdict
from minerador.words import words_of

_SIMPLE = 1000
_ROUNDING = Fraction(1, 20_000)
"""Pounds are rounded to kilograms, and yet three packs of 1 lb must make 3 lb."""

Unwanted = str | tuple[str, str]
"""Words of a product's name, at any supplier; or one product, by its site and whole name."""


class Choice(NamedTuple):
    offer: Offer
    key: int
    verdict: Verdict
    share: Fraction = Fraction(0)
    """Of the item's quantity, in one pack."""


class Chooser:
    def __init__(self, catalogue: Catalogue, costs: Costs, suppliers: set[str], products: Iterable[Unwanted]) -> None:
        """These suppliers and products are left out."""
        self._catalogue, self._costs, self._suppliers = catalogue, costs, suppliers
        self._products = list(products)
        self.idle = list(self._products)
        """Those that have left nothing out."""
        self.doubted: list[Choice] = []
        """Offers that may be the thing, passed over for those that surely are."""

    def choices(self, item: Item, found: Found) -> tuple[list[Choice], str]:
        """Those that are surest to be the thing, or else why there are none."""
        choices = [Choice(offer, offer.key, found.verdict(offer)) for offer in found.offers if offer.key is not None]
        if not choices:
            return [], "nobody sells it"
        tests: dict[str, Callable[[Choice], object]] = {
            "only related products are sold": lambda each: each.verdict.match is not Match.RELATED,
            "you left out all its offers": self._is_allowed,
            "it is sold out": lambda each: not each.offer.sold_out,
            "no offer has a price": lambda each: each.offer.price,
            f"no offer is in {self._costs.currency}": self._is_comparable,
        }
        for lack, test in tests.items():
            if not (choices := list(filter(test, choices))):
                return [], lack
        choices = [each._replace(share=share) for each in choices if (share := self._share(item, each))]
        surest = min((each.verdict.match for each in choices), default=None)
        self.doubted += (each for each in choices if each.verdict.match is not surest)
        return [each for each in choices if each.verdict.match is surest], f"no offer gives its size in {item.unit}"

    def _is_allowed(self, choice: Choice) -> bool:
        name = title(self._catalogue.listing(choice.key).product) if self._products else ""
        barred = [
            each
            for each in self._products
            if (_spaced(each) in _spaced(name) if isinstance(each, str) else tuple(each) == (choice.offer.site, name))
        ]
        self.idle = [each for each in self.idle if each not in barred]
        return not barred and choice.offer.site not in self._suppliers

    def _is_comparable(self, choice: Choice) -> bool:
        return self._costs.price(choice.offer)[1] == self._costs.currency

    def _share(self, item: Item, choice: Choice) -> Fraction | None:
        if item.unit is None:
            return 1 / Fraction(item.amount)
        size = amount_in(self._catalogue.listing(choice.key).product, item.unit)
        if not size:
            return None
        exact = Fraction(size.amount) / Fraction(item.amount)
        simple = exact.limit_denominator(_SIMPLE)
        return simple if abs(simple - exact) <= exact * _ROUNDING else exact


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "
