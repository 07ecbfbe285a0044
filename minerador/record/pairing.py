"""Which value of one list is which of another, though a price, a postcode or some such part has changed."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from minerador.fields.address.value import Address
from minerador.record.company import DeliveryTerms, Product
from minerador.text import fold

_Key = Hashable | None
_Priced = tuple[float, int]
"""A value's price, and its position in its list."""


def title(product: Product) -> str:
    return product.name or str(replace(product, price=None))


def name_of(value: Any) -> str:
    """What a value is known by, whatever its price or postcode."""
    if isinstance(value, Address) and value.street:
        return fold(f"{value.street}, {value.city}")
    return fold(title(value) if isinstance(value, Product) else str(value))


def pair(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """For each position in `old` that lives on, its position in `new`. The surest likeness is tried first."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    if not (old and new):
        return pairs
    for old_keys, new_keys in zip(_rounds(old), _rounds(new), strict=False):
        groups: dict[_Key, tuple[list[_Priced], list[_Priced]]] = defaultdict(lambda: ([], []))
        for side, (values, keys, done) in enumerate(((old, old_keys, pairs), (new, new_keys, taken))):
            for position, key in enumerate(keys):
                if key is not None and position not in done:
                    groups[key][side].append((_price(values[position]), position))
        for left, right in groups.values():
            pairs.update(_by_price(sorted(left), sorted(right)))
        taken = set(pairs.values())
    return pairs


def namesakes(values: Iterable[Any], among: Iterable[Any]) -> list[Any]:
    """Those of `among` that could be taken for one of the values."""
    keys = {key for value in values for key in enumerate(_keys(value)) if key[1] is not None}
    return [other for other in among if not keys.isdisjoint(enumerate(_keys(other)))]


def _rounds(values: Sequence[Any]) -> Iterator[tuple[_Key, ...]]:
    return zip_longest(*map(_keys, values))


def _keys(value: Any) -> tuple[_Key, ...]:
    if isinstance(value, Product):
        name = fold(title(value))
        described = (name, value.sku, value.gtin, value.url, value.specialization, value.features)
        marks = [mark and (name, mark) for mark in (value.sku, value.gtin, value.url)]
        return value, (described, value.price), described, *marks, (name, value.price), name, value.gtin, value.sku
    if isinstance(value, Address):
        street, city = fold(value.street or ""), fold(value.city or "")
        by_postcode = (street, value.postcode) if street and value.postcode else None
        return value, (street, city, fold(value.complement or "")), (street, city), by_postcode
    if isinstance(value, DeliveryTerms):
        return value, (value.area, value.fee), (value.area, value.free_over), (value.area,)
    return value, fold(str(value))


def _price(value: Any) -> float:
    return float(value.price or 0) if isinstance(value, Product) else 0


def _by_price(old: list[_Priced], new: list[_Priced]) -> Iterator[tuple[int, int]]:
    """Namesakes keep their order of price. Where some came or went, those that fit worst are passed over."""
    if len(old) > len(new):
        yield from ((before, after) for after, before in _by_price(new, old))
        return
    at = 0
    for done, (price, position) in enumerate(old):
        while len(new) - at > len(old) - done and abs(new[at + 1][0] - price) < abs(new[at][0] - price):
            at += 1
        yield position, new[at][1]
        at += 1
