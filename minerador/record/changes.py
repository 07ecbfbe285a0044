"""What differs between two records of one company."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from minerador.ontology import Ontology
from minerador.record.company import Company, Product
from minerador.record.pairing import pair, title

_NOT_COMPARED = frozenset(("evidence", "guesses", "columns"))
_NO_STOCK = "stock not stated"


@dataclass(frozen=True)
class Change:
    """A new value has no `before`, and one that is gone has no `after`."""

    site: str
    field: str
    before: str | None
    after: str | None


def changes_between(old: Company, new: Company, ontology: Ontology) -> Iterator[Change]:
    for field in ontology.fields:
        before, after = old.values_of(field.name), new.values_of(field.name)
        if field.name in _NOT_COMPARED or before == after:
            continue
        earlier = {0: 0} if field.functional and before and after else pair(after, before)
        for position, value in enumerate(after):
            if position not in earlier:
                yield Change(new.site, field.name, None, str(value))
            elif difference := _difference(before[earlier[position]], value):
                yield Change(new.site, field.name, *difference)
        kept = set(earlier.values())
        yield from (Change(new.site, field.name, str(gone), None) for n, gone in enumerate(before) if n not in kept)


def _difference(old: Any, new: Any) -> tuple[str, str] | None:
    """Numbers are compared as numbers, so that 50.5 is 50.50."""
    if isinstance(old, Product):
        if old.availability != new.availability:
            return f"{old}, {old.availability or _NO_STOCK}", f"{new}, {new.availability or _NO_STOCK}"
        if (title(old), old.price, old.currency) == (title(new), new.price, new.currency):
            return None
    return None if old == new or str(old) == str(new) else (str(old), str(new))
