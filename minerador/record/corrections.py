"""A user's corrections, and how they lie over a mined record."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from minerador.fields.address.value import Address
from minerador.ontology import Field, Ontology
from minerador.record.company import Company, Evidence, Product
from minerador.record.plain import from_plain, plain_value
from minerador.text import fold

USER_METHOD = "user"
UNCORRECTABLE = frozenset(("site", "aliases", "guesses", "columns", "evidence", "catalogue_cut"))


@dataclass(frozen=True)
class Correction:
    site: str
    field: str
    value: str
    """The value itself, or a JSON object for an address or a product."""
    removes: bool
    made_at: str


def encode(field: Field, value: Any) -> str:
    return json.dumps(plain_value(field, value), ensure_ascii=False) if field.parts else str(value)


def decode(field: Field, text: str) -> Any:
    return from_plain(field, json.loads(text)) if field.parts else text


def identity(value: Any) -> str:
    """What makes two values the same one, so that a correction still fits after a price or postcode changes."""
    if isinstance(value, Product):
        return fold(str(replace(value, price=None)))
    if isinstance(value, Address) and value.street:
        return fold(f"{value.street}, {value.city}")
    return fold(str(value))


def corrected(company: Company, corrections: Iterable[Correction], ontology: Ontology) -> Company:
    """The record with these corrections applied, oldest first."""
    known = {field.name: field for field in ontology.fields}
    for correction in corrections:
        if field := known.get(correction.field):
            company = _apply(company, field, correction)
    return company


def _apply(company: Company, field: Field, correction: Correction) -> Company:
    value = decode(field, correction.value)
    held = company.values_of(field.name)
    same = [old for old in held if identity(old) == identity(value)]
    kept = [old for old in held if old not in same and (correction.removes or not field.functional)]
    gone = {str(old) for old in held if old not in kept}
    evidence = [entry for entry in company.evidence if entry.field != field.name or entry.value not in gone]
    if not correction.removes:
        if same and isinstance(value, Product):
            given = {part.name: getattr(value, part.name) for part in fields(value)}
            value = replace(same[0], **{name: part for name, part in given.items() if part is not None})
        kept.insert(0, value)
        snippet = "Corrected by the user."
        evidence.append(Evidence(field.name, str(value), None, snippet, USER_METHOD, 1.0, correction.made_at))
    return company.with_values({field.name: kept, "evidence": evidence})
