"""A record as Prolog facts."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from minerador.fields.product.kinds import product_kinds
from minerador.knowledge.firms import firm_keys
from minerador.knowledge.freight import listed_freight
from minerador.knowledge.hours import open_spans
from minerador.knowledge.keys import KindNames, fold_table, folded, phrase
from minerador.knowledge.prolog.schema import (
    EVIDENCE,
    EVIDENCE_PARTS,
    KEYS_PER_COMPANY,
    is_keyed,
    keyed_parts,
    predicate_of,
)
from minerador.knowledge.terms import Compound, fact
from minerador.ontology import Datatype, Field, Ontology
from minerador.places.gazetteer import place_of
from minerador.places.names import postcode_key
from minerador.places.postcodes import postcode_point
from minerador.record.company import Company

Fact = tuple[Any, ...]
"""A predicate's name, and then its arguments."""


class FactWriter:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._kinds = product_kinds(ontology)
        self.kind_names = KindNames(self._kinds)
        self._fields = [
            (field, predicate_of(field), [(part.name, predicate_of(part)) for part in keyed_parts(field)])
            for field in ontology.fields
            if field.name != EVIDENCE
        ]

    def of_company(self, company_id: int, company: Company) -> dict[str, str]:
        """The text of its facts, by predicate."""
        first_key = company_id * KEYS_PER_COMPANY
        return _by_predicate(
            self._field_facts(first_key, company),
            self._search_facts(first_key, company),
            _place_facts(first_key, company),
            _profile_facts(company),
        )

    def of_background(self) -> dict[str, str]:
        """The facts that hold whatever was mined, by predicate."""
        return _by_predicate(self._background())

    def _field_facts(self, first_key: int, company: Company) -> Iterator[Fact]:
        site = company.site
        for field, predicate, parts in self._fields:
            for key, value in enumerate(company.values_of(field.name), first_key):
                if field.name == "site":
                    yield predicate, site
                elif parts:
                    yield predicate, site, key
                    for name, part_predicate in parts:
                        if (part := getattr(value, name)) is not None and part is not False:
                            yield part_predicate, site, key, part
                else:
                    yield predicate, site, *_arguments(field, value)

    def _search_facts(self, first_key: int, company: Company) -> Iterator[Fact]:
        site = company.site
        for key, item in enumerate(company.products, first_key):
            yield "kb_product_key", site, key, folded(item.kind or item.name or ""), folded(item.specialization or "")
        if freight := listed_freight(company):
            yield "kb_listed_freight", site, *freight

    def _background(self) -> Iterator[Fact]:
        for field in self._ontology.fields:
            for concept in field.concepts:
                yield "concept", predicate_of(field), concept.name, concept.english, concept.portuguese
                for scheme, codes in (("naics", concept.naics), ("cnae", concept.cnae)):
                    yield from (("concept_code", concept.name, scheme, code) for code in codes)
        for kind in self._kinds:
            yield from (("kind_synonym", kind.name, name) for name in dict.fromkeys((kind.name, *kind.synonyms)))
        yield from (("kb_kind_phrase", *pair) for pair in self.kind_names.phrases.items())
        yield from (("kb_fold_code", *pair) for pair in fold_table().items())


def record_facts(company_id: int, company: Company, ontology: Ontology) -> Iterator[Compound]:
    """The evidence, and the text by which evidence names each value that is no text."""
    parts = ontology.field(EVIDENCE).parts[:EVIDENCE_PARTS]
    for evidence in company.evidence:
        yield Compound(EVIDENCE, (company.site, *(getattr(evidence, part.name) for part in parts)))
    attested = {evidence.value for evidence in company.evidence}
    for field in ontology.fields:
        if field.name != EVIDENCE and field.datatype is not Datatype.TEXT:
            for key, value in enumerate(company.values_of(field.name), company_id * KEYS_PER_COMPANY):
                if str(value) in attested:
                    subject = key if is_keyed(field) else _arguments(field, value)
                    yield Compound("kb_structure_text", (company.site, subject, str(value)))


def _arguments(field: Field, value: object) -> list[object]:
    if isinstance(value, Decimal) and value == int(value):  # 1200.0 would not unify with the 1200 of a goal.
        return [int(value)]
    return [getattr(value, part.name) for part in field.parts] or [value]


def _profile_facts(company: Company) -> Iterator[Fact]:
    days = defaultdict(list)
    for day, *span in sorted(open_spans(company.opening_hours)):
        days[day].append(span)
    yield from (("kb_hours", company.site, day, spans) for day, spans in days.items())
    yield from (("kb_firm_key", company.site, key) for key in sorted(firm_keys(company)))


def _place_facts(first_key: int, company: Company) -> Iterator[Fact]:
    site, branches, towns = company.site, [], {}
    for key, address in enumerate(company.addresses, first_key):
        if address.city:
            yield "kb_city_key", site, key, folded(address.city)
        if address.street and (address.city or address.postcode):
            parts = (address.street, address.complement, address.city or address.postcode, address.region)
            yield "kb_address_key", site, key, phrase(" ".join(filter(None, parts)))
        country = address.country or company.country
        if place := place_of(address.city, address.region, address.postcode, country):
            branches.append([key, place.latitude, place.longitude])
            towns[town := (place.name, place.region, place.country)] = True
            if address.postcode and place.country != "US":
                yield "kb_postcode", postcode_key(address.postcode).lower(), *town, place.latitude, place.longitude
        elif address.postcode and country and (point := postcode_point(address.postcode, country)):
            branches.append([key, *point])
    if branches:
        yield "kb_branches", site, branches
    yield from (("kb_branch_town", site, *town) for town in towns)


def _by_predicate(*sources: Iterator[Fact]) -> dict[str, str]:
    lines = defaultdict(list)
    for facts in sources:
        for each in facts:
            lines[each[0]].append(fact(*each))
    return {predicate: "".join(texts) for predicate, texts in lines.items()}
