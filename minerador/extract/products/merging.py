"""Joins what several places say of one product."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from decimal import Decimal

from minerador.extract.claim import Claim, Reading
from minerador.extract.products.words import WORD
from minerador.record.company import Product
from minerador.text import fold

_PARTS = tuple(part.name for part in fields(Product))
_PRICE_PARTS = ("price", "old_price", "from_price", "instalments", "instalment_price", "unit_price", "unit")
_MARKUP = ("json-ld", "microdata", "opengraph")
_MOST_COMPARED = 30
"""Look-alikes are sought among this many products at most, which keeps merging linear."""


@dataclass(eq=False)
class _Group:
    best: Claim
    product: Product
    words: frozenset[str]
    order: int
    sources: set[tuple[int, str]]


def merge_products(claims: Iterable[Claim], reading: Reading) -> list[Claim]:
    """One claim for each product, with its best evidence: in the order of the pages, bare mentions last."""
    index = _Index()
    for order, claim in sorted(enumerate(claims), key=lambda pair: -pair[1].confidence):
        index.add(claim, order)
    groups = sorted(
        index.groups, key=lambda group: (group.product.name is None and not group.product.price, group.order)
    )
    return [replace(group.best, value=group.product) for group in groups]


def filled(product: Product, other: Product) -> Product:
    """The product with its gaps filled from another account of it. Prices come along only if they agree."""
    agree = product.price is None or product.price == other.price
    gaps = (part for part in _PARTS if not getattr(product, part) and (agree or part not in _PRICE_PARTS))
    changes = {part: value for part in gaps if (value := getattr(other, part))}
    return replace(product, **changes) if changes else product


def words_of(text: str | None) -> frozenset[str]:
    """The words of a name, less the `s` of plurals."""
    return frozenset(word.removesuffix("s") if len(word) > 3 else word for word in WORD.findall(fold(text or "")))


class _Index:
    def __init__(self) -> None:
        self.groups: list[_Group] = []
        self._by_key: defaultdict[object, list[_Group]] = defaultdict(list)

    def add(self, claim: Claim, order: int) -> None:
        product: Product = claim.value
        words, source = words_of(product.name), (id(claim.page), claim.method)
        group = self._twin(claim, words, source)
        if group is None:
            group = _Group(claim, product, words, order, set())
            self.groups.append(group)
            for key in _keys(product, words):
                self._by_key[key].append(group)
        elif _shows_discount(claim, group):
            group.best, group.product = claim, filled(product, group.product)
        else:
            group.product = filled(group.product, product)
        group.order = min(group.order, order)
        group.sources.add(source)

    def _twin(self, claim: Claim, words: frozenset[str], source: tuple[int, str]) -> _Group | None:
        product: Product = claim.value
        if not product.name:
            mentioned = self._known("kind", product.kind, product.specialization)
            return next((group for group in mentioned if product.price in (None, group.product.price)), None)
        for key in (
            ("url", product.url),
            ("code", product.gtin or product.sku),
            ("name", words, product.price),
            ("name", words),
        ):
            for group in self._known(*key):
                if _same_offer(claim, group, source) and (
                    group.words == words or (source not in group.sources and _alike(words, group.words))
                ):
                    return group
        for group in self._known("price", product.price):
            if claim.method == "sentence" and words & group.words:
                return group
            if source not in group.sources and _alike(words, group.words) and _same_offer(claim, group, source):
                return group
        return None

    def _known(self, *key: object) -> list[_Group]:
        return self._by_key.get(key, [])[-_MOST_COMPARED:] if key[1] else []


def _keys(product: Product, words: frozenset[str]) -> set[tuple[object, ...]]:
    return {
        ("url", product.url),
        ("code", product.gtin or product.sku),
        ("name", words, product.price),
        ("name", words),
        ("price", product.price),
        ("kind", product.kind, product.specialization),
        ("kind", product.kind, None),
    }


def _same_offer(claim: Claim, group: _Group, source: tuple[int, str]) -> bool:
    """Whether nothing tells two accounts apart. Within one list, another link or code is another product."""
    one: Product = claim.value
    other = group.product
    if _differ(one.specialization, other.specialization) or _differ(one.gtin, other.gtin):
        return False
    if source in group.sources and (_differ(one.url, other.url) or _differ(one.sku, other.sku)):
        return False
    if _differ(_path(one.url), _path(other.url)) and not (one.sku and one.sku == other.sku):
        return False
    return (
        not _differ(one.price, other.price)
        or _shows_discount(claim, group)
        or (one.price == other.old_price and claim.method in _MARKUP)
    )


def _shows_discount(claim: Claim, group: _Group) -> bool:
    """Whether the page strikes out the price that its markup still holds."""
    return (
        group.best.method in _MARKUP
        and claim.value.old_price is not None
        and claim.value.old_price == group.product.price
    )


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    return (one <= other or other <= one) and 2 * min(len(one), len(other)) >= max(len(one), len(other))


def _differ(one: str | Decimal | None, other: str | Decimal | None) -> bool:
    return one is not None and other is not None and one != other


def _path(url: str | None) -> str | None:
    """The end of a link, which stays the same when a shop reaches one product through several categories."""
    return url and url.partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]
