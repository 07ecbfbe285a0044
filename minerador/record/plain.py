"""A record as plain dicts and lists, in the shape of the JSON Lines export."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from minerador.ontology import Datatype, Field, Ontology
from minerador.record.company import STRUCTURES, Company, Evidence
from minerador.record.xml import stored_value


def to_dict(company: Company, ontology: Ontology) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for field in ontology.fields:
        values = [plain_value(field, value) for value in company.values_of(field.name)]
        missing = False if field.datatype is Datatype.BOOLEAN else None
        record[field.name] = values if field.many else values[0] if values else missing
    return record


def plain_value(field: Field, value: Any) -> Any:
    if field.parts:
        return {part.name: plain_value(part, getattr(value, part.name)) for part in field.parts}
    if not field.shipped and field.datatype is Datatype.DECIMAL:
        return int(value) if value == int(value) else float(value)
    if field.datatype is Datatype.DATE:
        return value.isoformat()
    return format(value, "f") if field.datatype is Datatype.DECIMAL and value is not None else value


def from_plain(field: Field, plain: Any) -> Any:
    """The inverse of `plain_value`."""
    if field.structure:
        parts = {part.name: from_plain(part, plain[part.name]) for part in field.parts if part.name in plain}
        return STRUCTURES[field.structure](**parts)
    return plain if plain is None else stored_value(field, str(plain))


def values_with_evidence(company: Company, ontology: Ontology) -> Iterator[tuple[Field, Any, Evidence | None]]:
    """Each value that describes the company, with the evidence for it."""
    evidence = {(entry.field, entry.value): entry for entry in company.evidence}
    for field in ontology.fields:
        if field.name not in ("evidence", "guesses"):
            for value in company.values_of(field.name):
                yield field, value, evidence.get((field.name, str(value)))


def evidence_rows(company: Company, ontology: Ontology) -> Iterator[dict[str, Any]]:
    for field, value, evidence in values_with_evidence(company, ontology):
        yield asdict(evidence or Evidence(field.name, str(value)))
