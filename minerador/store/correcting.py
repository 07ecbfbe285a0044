"""Finds the one value that a user's correction means, checks the new one, and stores the correction."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from minerador.errors import MineradorError
from minerador.ontology import Field
from minerador.record.company import Company, Product
from minerador.record.corrections import UNCORRECTABLE, Correction, encode
from minerador.record.pairing import name_of, namesakes
from minerador.record.typed_values import read_value
from minerador.store.history import now
from minerador.store.store import Store
from minerador.store.typed_parts import Parts, built, read_parts
from minerador.text import fold, tidy

_POSITION = re.compile(r"#([0-9]{1,9})")
_TELL_APART = ("sku", "gtin", "complement")
_SHOWN = 10


def correct(store: Store, site: str, name: str, *, add: str | None = None, remove: str | None = None) -> Company:
    """Remove a value, add one, or put one in the place of another. An empty `remove` stands for every value."""
    with store.database.transaction():
        company, field = store.company(site), _correctable(store, name)
        held = company.values_of(field.name)
        named = _named(company, field, remove) if remove and remove.strip() else None
        if remove is not None and held and (add is None or named is None):
            gone = range(len(held)) if named is None else [named]
            store.add_corrections([_correction(company, field, gone, None)])
            company = store.company(site)
        if add is not None and field.parts:
            store.add_corrections(_of_parts(company, field, named, add))
        elif add is not None:
            value = store.own_label(field, add) or read_value(field, add, company.country)
            old = [named] if named is not None else [0] if field.functional and company.values_of(field.name) else []
            store.add_corrections([_correction(company, field, old, value)])
    return store.company(company.site)


def undo_corrections(store: Store, site: str, name: str) -> Company:
    field = _correctable(store, name)
    store.drop_corrections(fix.number for fix in store.corrections(site) if fix.field == field.name and fix.number)
    return store.company(site)


def _correctable(store: Store, name: str) -> Field:
    field = store.ontology().field(name)
    if field.shipped and field.name in UNCORRECTABLE:
        raise MineradorError(f"{field.name} cannot be corrected")
    return field


def _of_parts(company: Company, field: Field, position: int | None, text: str) -> list[Correction]:
    """None at all for a value that is saved as it was."""
    held = company.values_of(field.name)
    is_named = position is not None
    if position is None:
        position = _meant(company, field, text)
    old = None if position is None else held[position]
    parts = read_parts(field, text, company.country, old)
    if not is_named and text.lstrip().startswith("{"):
        parts = {name: part for name, part in parts.items() if part is not None}
    value = built(field, parts, old, company)
    return [] if value == old else [_correction(company, field, [] if position is None else [position], value)]


def _correction(company: Company, field: Field, positions: Sequence[int], value: Any) -> Correction:
    held = company.values_of(field.name)
    old = [held[position] for position in positions]
    others = (other for position, other in enumerate(held) if position not in positions)
    beside = namesakes([*old, value] if value else old, others) if field.parts else []
    named, spared = (tuple(encode(field, each) for each in values) for values in (old, beside))
    text = named[0] if value is None else encode(field, value)
    return Correction(company.site, field.name, text, value is None, now(), named, spared)


def _meant(company: Company, field: Field, text: str) -> int | None:
    """A product of the same name, or an address of the same street and city, is the one to be replaced."""
    held = company.values_of(field.name)
    if same := [position for position, value in enumerate(held) if str(value) == tidy(text)]:
        return same[0]
    parts = {name: part for name, part in read_parts(field, text, company.country).items() if part is not None}
    name = name_of(built(field, parts, None, company))
    found = [
        position
        for position, value in enumerate(held)
        if name_of(value) == name and not any(_differs(value, parts, part) for part in _TELL_APART)
    ]
    described = {name: part for name, part in parts.items() if name not in ("price", "currency", "availability")}
    closer = [n for n in found if _has(held[n], parts)] or [n for n in found if _has(held[n], described)]
    return _the_one(company, field, text, closer or found) if found else None


def _differs(value: Any, parts: Parts, name: str) -> bool:
    return bool(parts.get(name) and getattr(value, name)) and not _has(value, {name: parts[name]})


def _has(value: Any, parts: Parts) -> bool:
    held = {name: getattr(value, name) for name in parts}
    return all(part in (None, held[name]) or fold(str(part)) == fold(str(held[name])) for name, part in parts.items())


def _named(company: Company, field: Field, text: str) -> int:
    held = company.values_of(field.name)
    for matches in _tests(company, field, tidy(text)):
        if found := [position for position, value in enumerate(held) if matches(position, value)]:
            return _the_one(company, field, text, found)
    shown = "; ".join(map(str, held[:_SHOWN])) or "none"
    raise MineradorError(f"{company.site} has no {text!r} among its {field.name}; it has: {shown}")


def _tests(company: Company, field: Field, text: str) -> Iterator[Callable[[int, Any], bool]]:
    """The ways to name a value, the most exact first."""
    yield lambda _, value: str(value) == text
    if numbered := _POSITION.fullmatch(text):
        yield lambda position, _: position + 1 == int(numbered[1])
        return
    yield lambda _, value: fold(str(value)) == fold(text)
    yield lambda _, value: fold(str(value)).startswith(fold(text) + ",")
    if not field.parts:
        typed = read_value(field, text, company.country)
        yield lambda _, value: value == typed or fold(str(value)) == fold(str(typed))
    elif any((parts := read_parts(field, text, company.country)).values()):
        yield lambda _, value: _has(value, parts)
        if not text.startswith("{"):
            name = name_of(built(field, parts, None, company))
            yield lambda _, value: name_of(value) == name


def _the_one(company: Company, field: Field, text: str, positions: list[int]) -> int:
    held = company.values_of(field.name)
    if all(held[position] == held[positions[0]] for position in positions):
        return positions[0]
    choices = "; ".join(f"#{n + 1} {held[n]}{_mark(held[n])}" for n in positions[:_SHOWN])
    raise MineradorError(
        f"{text!r} could be {len(positions)} of the {field.name} of {company.site}: {choices}."
        f" Name the one to replace or remove in full, or by its number, as '#{positions[0] + 1}'"
    )


def _mark(value: Any) -> str:
    mark = (value.sku or value.features or value.url) if isinstance(value, Product) else None
    return f" ({mark})" if mark else ""
