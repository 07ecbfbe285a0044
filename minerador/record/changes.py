"""What differs between two records of one company."""

from collections.abc import Iterator
from dataclasses import dataclass

from minerador.ontology import Ontology
from minerador.record.company import Company
from minerador.record.corrections import identity

_NOT_COMPARED = frozenset(("evidence", "guesses", "columns"))


@dataclass(frozen=True)
class Change:
    """A new value has no `before`, and one that is gone has no `after`."""

    site: str
    field: str
    before: str | None
    after: str | None


def changes_between(old: Company, new: Company, ontology: Ontology) -> Iterator[Change]:
    for field in ontology.fields:
        if field.name in _NOT_COMPARED:
            continue
        before, after = ({str(value): value for value in record.values_of(field.name)} for record in (old, new))
        gone: dict[str, list[str]] = {}
        for text, value in before.items():
            if text not in after:
                gone.setdefault("" if field.functional else identity(value), []).append(text)
        for text, value in after.items():
            if text not in before:
                earlier = gone.get("" if field.functional else identity(value))
                yield Change(new.site, field.name, earlier.pop(0) if earlier else None, text)
        yield from (Change(new.site, field.name, text, None) for texts in gone.values() for text in texts)
