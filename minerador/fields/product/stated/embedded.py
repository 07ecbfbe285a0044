"""Offers in the JSON that a page embeds for its scripts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from minerador.fields.product.stated.keys import Keyed, members_of, roles_of
from minerador.fields.product.stated.offer import DATA, Offer, Variant, with_variants
from minerador.fields.product.stated.shapes import ShapeReader, name_of
from minerador.fields.product.value import Product
from minerador.words import entries

MAX_DEPTH = 200
LINES_OF_A_SHELL = 15
_REST_OF_KEY = {"price": r"""\w{0,12}\\?["']?\s?:""", "variants": r"""\\?["']?\s?:\s?[\[{\d"]"""}


def is_goods(thing: Keyed, offer: Offer) -> bool:
    """Whether it has more of a product than a name and a price, which a filter or a template's sample has too."""
    return bool(offer.product.currency) or not thing.roles.keys().isdisjoint(("sku", "slug", "url", "shop"))


@dataclass
class Embedded:
    """Nothing is parsed until it is asked for, and then only scripts with a key for what is sought."""

    reader: ShapeReader
    sought: Literal["price", "variants"] = "price"

    @cached_property
    def _documents(self) -> list[Any]:
        page = self.reader.page
        clues = entries(f"offer.clues.{self.sought}", (page.language[:2],) if page.language else None)
        # A pattern that starts with plain letters is found ten times as fast as a choice among them.
        stems = [stem for stem in clues if stem in page.source]
        return page.data_with(*(re.compile(stem + _REST_OF_KEY[self.sought]) for stem in stems)) if stems else []

    @cached_property
    def things(self) -> list[tuple[Keyed, bool]]:
        """The objects with a key for a price or for variants, and whether each lies inside another of them."""
        found: list[tuple[Keyed, bool]] = []

        def visit(held: Any, is_inner: bool, depth: int) -> None:
            if type(held) is dict:
                roles = roles_of(tuple(held))
                if "price" in roles or "variants" in roles or "prices_by_number" in roles:
                    found.append((thing := Keyed(held), is_inner))
                    is_inner = is_inner or bool(name_of(thing))
                skipped = roles.get("no_goods")
                held = [value for key, value in held.items() if key not in skipped] if skipped else held.values()
            for inner in held if depth < MAX_DEPTH else ():
                if type(inner) is dict or type(inner) is list:
                    visit(inner, is_inner, depth + 1)

        visit(self._documents, False, 0)
        return found

    def products(self) -> Iterator[Offer]:
        for thing, is_inner in self.things:
            offer = None if is_inner or not name_of(thing) else self.reader.offer(thing)
            if offer and (is_goods(thing, offer) or len(self.reader.page.lines) < LINES_OF_A_SHELL):
                yield offer

    def bare_variants(self) -> Iterator[Offer]:
        """Lists that name no product, as a form holds them for its drop-downs."""
        for document in self._documents:
            members = members_of(document) if isinstance(document, list) else []
            are_variants = all(
                "options" in each.roles and not {"slug", "variants"} & each.roles.keys() for each in members
            )
            if are_variants and (variants := self.reader.variants(members, None)):
                yield Offer(with_variants(Product(), variants), DATA, variants)
        for thing, _ in self.things:
            if variants := tuple(self._indexed_variants(thing)):
                yield Offer(with_variants(Product(), variants), DATA, variants)

    def _indexed_variants(self, thing: Keyed) -> Iterator[Variant]:
        """Prices in a table by the variants' numbers, beside options that each list the numbers they apply to."""
        for table in thing.parts("prices_by_number"):
            labels: dict[str, list[str]] = {}
            kinds = (kind for listed in thing.values("options") for kind in members_of(listed))
            for option in (each for kind in kinds for listed in kind.values("options") for each in members_of(listed)):
                numbers = option.held.get("products")
                for number in numbers if isinstance(numbers, list) else ():
                    labels.setdefault(str(number), []).append(option.text("label") or "")
            for number, prices in table.held.items():
                if number in labels and isinstance(prices, dict) and (terms := self.reader.terms(Keyed(prices))).price:
                    yield Variant(tuple(labels[number]), terms, number)
