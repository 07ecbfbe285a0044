"""Checks a user's correction against the record, then stores it."""

from datetime import UTC, datetime
from typing import Any

from minerador.errors import MineradorError
from minerador.ontology import Field
from minerador.record.company import Company
from minerador.record.corrections import UNCORRECTABLE, Correction, encode, identity
from minerador.record.typed_values import read_value
from minerador.store.store import Store
from minerador.text import fold, tidy


def correct(store: Store, site: str, name: str, *, add: str | None = None, remove: str | None = None) -> Company:
    """Remove a value, add one, or both at once. An empty `remove` stands for every value of the field."""
    company, field = store.company(site), _correctable(store, name)
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    changes = [(value, True) for value in _held(company, field, remove)] if remove is not None else []
    if add is not None:
        changes.append((store.own_label(field, add) or read_value(field, add, company.country), False))
    store.add_corrections(
        Correction(company.site, field.name, encode(field, value), removes, now) for value, removes in changes
    )
    return store.company(company.site)


def undo_corrections(store: Store, site: str, name: str) -> Company:
    store.drop_corrections(site, _correctable(store, name).name)
    return store.company(site)


def _correctable(store: Store, name: str) -> Field:
    field = store.ontology().field(name)
    if field.name in UNCORRECTABLE:
        raise MineradorError(f"{field.name} cannot be corrected")
    return field


def _held(company: Company, field: Field, text: str) -> list[Any]:
    values = list(company.values_of(field.name))
    if not text.strip():
        return values
    written = fold(tidy(text))
    for matches in (
        lambda value: fold(str(value)) == written,
        lambda value: fold(str(value)).startswith(written + ","),
        lambda value: identity(value) == identity(read_value(field, text, company.country)),
    ):
        if found := list(filter(matches, values)):
            return found
    held = "; ".join(map(str, values[:10])) or "none"
    raise MineradorError(f"{company.site} has no {text!r} among its {field.name}; it has: {held}")
