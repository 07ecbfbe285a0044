"""A user's corrections, and how they lie over a mined record."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from minerador.ontology import Datatype, Field, Ontology
from minerador.record.company import Company, Evidence, Product
from minerador.record.pairing import name_of, pair
from minerador.record.plain import from_plain, plain_value
from minerador.text import fold

USER_METHOD = "user"
UNCORRECTABLE = frozenset(("site", "aliases", "guesses", "columns", "evidence", "catalogue_cut"))
FOLLOW_THE_PRICE = ("old_price", "from_price", "net_price", "unit_price", "instalments", "instalment_price")
"""The parts of a product that another price makes false."""

_BY_THE_USER = "Corrected by the user."


@dataclass(frozen=True)
class Correction:
    site: str
    field: str
    value: str
    """The value itself, or a JSON object for an address or a product."""
    removes: bool
    made_at: str
    old: tuple[str, ...] | None = None
    """The very values that it replaces or removes. With None it takes every value of that name."""
    beside: tuple[str, ...] = ()
    """Their namesakes, which it must leave alone, whatever becomes of their prices."""
    number: int | None = None
    """By which it is undone."""


@dataclass(frozen=True)
class ListedCorrection:
    """A correction in words. An addition has no `before`, and a removal no `after`."""

    number: int | None
    site: str
    field: str
    before: str | None
    after: str | None
    made_at: str


def encode(field: Field, value: Any) -> str:
    if field.parts or field.datatype is Datatype.BOOLEAN:
        return json.dumps(plain_value(field, value), ensure_ascii=False)
    return str(value)


def decode(field: Field, text: str) -> Any:
    if field.parts:
        return from_plain(field, json.loads(text))
    # A correction from before the user gave their field its type stays a text.
    return text if (value := from_plain(field, text)) is None else value


def listed(corrections: Iterable[Correction], ontology: Ontology) -> list[ListedCorrection]:
    known = {field.name: field for field in ontology.fields}

    def words(name: str, texts: Sequence[str]) -> str | None:
        return "; ".join(str(decode(known[name], text)) if name in known else text for text in texts) or None

    rows = []
    for fix in corrections:
        before, after = (fix.old or [fix.value], []) if fix.removes else (fix.old or [], [fix.value])
        shown = words(fix.field, before), words(fix.field, after)
        rows.append(ListedCorrection(fix.number, fix.site, fix.field, *shown, fix.made_at))
    return rows


def changed_parts(old: Any, new: Any) -> dict[str, Any]:
    parts = {part.name: getattr(new, part.name) for part in fields(new)}
    return {name: value for name, value in parts.items() if value != getattr(old, name)}


def corrected(company: Company, corrections: Iterable[Correction], ontology: Ontology) -> Company:
    """The record with these corrections applied, oldest first."""
    known = {field.name: field for field in ontology.fields}
    for correction in corrections:
        if field := known.get(correction.field):
            apply = _apply_by_name if correction.old is None else _remove if correction.removes else _put
            company = _with_dependents(apply(company, field, correction), company, field, correction)
    return company


def _remove(company: Company, field: Field, correction: Correction) -> Company:
    held = company.values_of(field.name)
    gone = _positions(field, correction.old or (), correction.beside, held)
    kept = [value for position, value in enumerate(held) if position not in gone]
    return company.with_values({field.name: kept, "evidence": _sources(company, field, gone)[1]})


def _put(company: Company, field: Field, correction: Correction) -> Company:
    value, held = decode(field, correction.value), list(company.values_of(field.name))
    found = _positions(field, correction.old or (), correction.beside, held)
    # The site may have come to say the same, or the record may be an export of a corrected one.
    found = found or _positions(field, [correction.value], correction.beside, held)
    if not found and not (field.functional and held):
        if isinstance(value, Product) and "availability" not in _changes(field, correction):
            value = replace(value, availability=None)  # The site no longer says.
        evidence = [*company.evidence, _evidence(field, value, correction)]
        return company.with_values({field.name: [value, *held], "evidence": evidence})
    position = min(found, default=0)
    before = held.pop(position)
    after = replace(before, **_changes(field, correction)) if field.parts else value
    if after == before or (not field.parts and str(after) == str(before)):
        return company
    sources, evidence = _sources(company, field, {position})
    if after not in held:
        held.insert(position, after)
        evidence.append(_evidence(field, after, correction, next(iter(sources), None)))
    return company.with_values({field.name: held, "evidence": evidence})


def _positions(field: Field, wanted: Sequence[str], beside: Sequence[str], held: Sequence[Any]) -> set[int]:
    """Where these values now are. Their namesakes go first, so that of two alike they are the ones that stay."""
    pairs = pair([decode(field, text) for text in (*beside, *wanted)], held)
    return {now for then, now in pairs.items() if then >= len(beside)}


def _changes(field: Field, correction: Correction) -> dict[str, Any]:
    """Only the parts that the user changed are theirs; the others go on following the site."""
    value = decode(field, correction.value)
    changes = changed_parts(decode(field, correction.old[0]) if correction.old else type(value)(), value)
    if isinstance(value, Product) and "price" in changes:
        changes |= {name: getattr(value, name) for name in ("currency", *FOLLOW_THE_PRICE)}
    return changes


def _sources(company: Company, field: Field, positions: set[int]) -> tuple[list[Evidence], list[Evidence]]:
    """The evidence for the values at these positions, and all that remains without them."""
    entries: dict[str | None, list[int]] = defaultdict(list)
    for number, entry in enumerate(company.evidence):
        if entry.field == field.name:
            entries[entry.value].append(number)
    theirs: set[int] = set()
    others: set[int] = set()
    for position, value in enumerate(company.values_of(field.name)):
        # Values that read alike take their entries in turn, and share the last.
        if numbers := entries[str(value)]:
            (theirs if position in positions else others).add(numbers.pop(0) if numbers[1:] else numbers[0])
    dropped = theirs - others
    remaining = [entry for number, entry in enumerate(company.evidence) if number not in dropped]
    return [company.evidence[number] for number in sorted(theirs)], remaining


def _evidence(field: Field, value: Any, correction: Correction, source: Evidence | None = None) -> Evidence:
    snippet = _BY_THE_USER
    if source and source.method == USER_METHOD:
        snippet = source.snippet or snippet
    elif source:
        snippet += f" It was {source.value}" + (f", from: {source.snippet}" if source.snippet else "")
    page = source.page if source else None
    return Evidence(field.name, str(value), page, snippet, USER_METHOD, 1.0, correction.made_at)


def _with_dependents(now: Company, before: Company, field: Field, correction: Correction) -> Company:
    """A phone or an e-mail address that is gone is no branch's and no person's."""
    if field.name not in ("phones", "emails"):
        return now
    gone = set(before.values_of(field.name)) - set(now.values_of(field.name))
    successor = None if correction.removes else correction.value
    addresses = tuple(replace(each, phone=successor) if each.phone in gone else each for each in now.addresses)
    personal = filter(None, (successor if each in gone else each for each in now.personal_contacts))
    evidence = tuple(entry for entry in now.evidence if entry.field != "personal_contacts" or entry.value not in gone)
    return replace(now, addresses=addresses, personal_contacts=tuple(personal), evidence=evidence)


def _apply_by_name(company: Company, field: Field, correction: Correction) -> Company:
    value, held = decode(field, correction.value), company.values_of(field.name)
    same = taken_by_name(field, correction, held)
    gone = set(range(len(held)) if field.functional and not correction.removes else same)
    kept = [old for position, old in enumerate(held) if position not in gone]
    evidence = _sources(company, field, gone)[1]
    if not correction.removes:
        if same and isinstance(value, Product):
            value = replace(held[same[0]], **changed_parts(Product(), value) | {"from_price": value.from_price})
        kept.insert(0, value)
        evidence.append(_evidence(field, value, correction))
    return company.with_values({field.name: kept, "evidence": evidence})


def taken_by_name(field: Field, correction: Correction, held: Sequence[Any]) -> list[int]:
    """A product that was removed stays so when its variants are told apart."""
    name = name_of(decode(field, correction.value))
    return [
        position
        for position, value in enumerate(held)
        if name_of(value) == name or (correction.removes and fold(getattr(value, "group", None) or "") == name)
    ]
