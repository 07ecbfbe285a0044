"""Joins what several places say of one product."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import partial

from minerador import words as word_lists
from minerador.fields.claim import Claim, Reading
from minerador.fields.product.memory import one_site, remembered
from minerador.fields.product.outline import HEADINGS
from minerador.fields.product.value import Product

DOUBTFUL = 0.6
"""A claim this weak is taken for a repeat of any product that has its price and one of its words."""
SLOGAN = 0.52
"""A claim this weak is taken for a repeat of any product that has its price."""

_PARTS = tuple(part.name for part in fields(Product))
_PRICE_PARTS = ("price", "old_price", "from_price", "instalments", "instalment_price", "unit_price", "unit")
_MARKUP = ("json-ld", "microdata", "opengraph")
_MOST_COMPARED = 30
"""Look-alikes are sought among this many products at most, which keeps merging linear."""

_Key = tuple[object, ...]


@dataclass(eq=False)
class _Group:
    """The accounts of one product so far. A source is one list on one page."""

    best: Claim
    product: Product
    words: frozenset[str]
    order: int
    sources: set[_Key]

    def absorb(self, other: "_Group") -> None:
        shown = other.product.name
        if other.best.confidence <= DOUBTFUL and other.words != self.words and self.product.name:
            return
        if _shows_discount(other, self):
            self.best, self.product = other.best, filled(other.product, self.product)
        else:
            self.product = filled(self.product, other.product)
        # Markup is written for search engines; the name that visitors read is the product's, unless it is cut short.
        in_full = shown and not shown.endswith(("...", "…")) and other.best.confidence > DOUBTFUL
        if in_full and self.best.line is None and other.best.line and self.product.name == self.best.value.name:
            self.product = replace(self.product, name=shown)
        self.order = min(self.order, other.order)
        self.sources |= other.sources


@one_site()
def settle(claims: Iterable[Claim], reading: Reading) -> list[Claim]:
    """One claim for each product, with its best evidence: in the order of the pages, bare mentions last."""
    groups = [
        _Group(claim, claim.value, words_of(claim.value.name), order, {_source(claim)})
        for order, claim in enumerate(claims)
    ]
    groups.sort(key=lambda group: (not group.product.name, -group.best.confidence))
    # Equal names first, so that `Cola Zero` has found its own twin before `Cola` can pass for it.
    groups = _joined(_joined(groups, _exact_keys, _same_offer), _loose_keys, _same_in_other_words)
    groups.sort(key=lambda group: (not group.product.name and not group.product.price, group.order))
    return [each.best if each.product is each.best.value else replace(each.best, value=each.product) for each in groups]


def filled(product: Product, other: Product) -> Product:
    """The product with its gaps filled from another account of it. Prices come along only if they agree."""
    if product == other:
        return product
    agree = product.price is None or product.price == other.price
    gaps = (part for part in _PARTS if not getattr(product, part) and (agree or part not in _PRICE_PARTS))
    changes = {part: value for part in gaps if (value := getattr(other, part))}
    return replace(product, **changes) if changes else product


@remembered
def words_of(text: str | None) -> frozenset[str]:
    """The words of a name, less the `s` of plurals."""
    return frozenset([word.removesuffix("s") if len(word) > 3 else word for word in word_lists.words_of(text or "")])


def _source(claim: Claim) -> _Key:
    """Cards with headings and plain rows on one page, such as a teaser and the full tariff, may repeat each other."""
    return id(claim.page), claim.method, claim.line is not None and claim.line.element.tag in HEADINGS


def _joined(
    groups: list[_Group], keys_of: Callable[[_Group], list[_Key]], same: Callable[[_Group, _Group], bool]
) -> list[_Group]:
    kept: list[_Group] = []
    by_key: defaultdict[_Key, list[_Group]] = defaultdict(list)
    for group in groups:
        keys = [key for key in keys_of(group) if key[1]]
        alike = [known for key in keys if key in by_key for known in by_key[key][-_MOST_COMPARED:]]
        if alike and (twin := next(filter(partial(same, group), alike), None)):
            twin.absorb(group)
        else:
            kept.append(group)
            for key in keys:
                by_key[key].append(group)
    return kept


def _exact_keys(group: _Group) -> list[_Key]:
    product, words = group.product, group.words
    return [("link", words, product.url), ("price", words, product.price), ("name", words)]


def _loose_keys(group: _Group) -> list[_Key]:
    product = group.product
    return [
        ("link", product.url),
        ("code", product.gtin or product.sku),
        ("specialization", product.specialization),
        ("price", product.price),
        ("kind", product.kind),
    ]


def _same_offer(one: _Group, other: _Group) -> bool:
    """Whether nothing but their names tells two accounts apart. In one list another link or code is another product."""
    a, b = one.product, other.product
    if _differ(a.specialization, b.specialization) or _differ(a.gtin, b.gtin):
        return False
    if not one.sources.isdisjoint(other.sources) and (_differ(a.url, b.url) or _differ(a.sku, b.sku)):
        return False
    if _differ(_path(a.url), _path(b.url)) and not (a.sku and a.sku == b.sku):
        return False
    return not _differ(a.price, b.price) or _shows_discount(one, other) or _shows_discount(other, one)


def _same_in_other_words(one: _Group, other: _Group) -> bool:
    """One list means two things by two names, while another page or the markup may word one name differently."""
    a, b = one.product, other.product
    if not a.name:
        return a.kind == b.kind and a.specialization in (None, b.specialization) and a.price in (None, b.price)
    if one.best.confidence <= DOUBTFUL < other.best.confidence and a.price and a.price == b.price:
        may_repeat = one.best.confidence <= SLOGAN or not one.words.isdisjoint(other.words)
        return may_repeat and not _differ(a.specialization, b.specialization)
    if not one.sources.isdisjoint(other.sources) or not (shared := len(one.words & other.words)):
        return False
    shorter, longer = sorted((len(one.words), len(other.words)))
    if (a.url and a.url == b.url) or (a.sku and a.sku == b.sku) or (a.gtin and a.gtin == b.gtin):
        alike = True
    elif a.price is None or a.price != b.price:
        alike = False
    elif one.best.page is other.best.page and one.best.method != other.best.method:
        alike = shared >= 0.6 * shorter and 3 * shared >= longer
    else:
        alike = shared == shorter and 2 * shared >= longer
    return alike and _same_offer(one, other)


def _shows_discount(shown: _Group, marked: _Group) -> bool:
    """Whether the page strikes out the price that its markup still holds."""
    old = shown.product.old_price
    return marked.best.method in _MARKUP and old is not None and old == marked.product.price


def _differ(one: str | Decimal | None, other: str | Decimal | None) -> bool:
    return one is not None and other is not None and one != other


def _path(url: str | None) -> str | None:
    """The end of a link, which stays the same when a shop reaches one product through several categories."""
    return url and url.partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]
