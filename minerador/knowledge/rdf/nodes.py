"""A record as RDF, in the schema.org terms that the ontology gives, and in its own terms for the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote

from pyoxigraph import NamedNode
from rdflib import RDF, SKOS, XSD, Literal, URIRef

from minerador.knowledge.prolog.schema import EVIDENCE
from minerador.knowledge.rdf.prefixes import COMPANIES, ONTOLOGY, PREFIXES
from minerador.ontology import Datatype, Field, Ontology
from minerador.record.company import Company
from minerador.store.store import Store

_SCHEMA_CLASSES = {"Company": "Organization", "Address": "PostalAddress", "Product": "Offer"}
_KEPT_IN_URLS = "%/:?#[]@!$&'()*+,;=~"


@dataclass(frozen=True, slots=True)
class Node:
    iri: URIRef
    properties: list[tuple[URIRef, "Node | URIRef | Literal"]]


def all_nodes(store: Store) -> Iterator[Node]:
    ontology = store.ontology()
    yield from concept_nodes(ontology)
    yield from (company_node(company, ontology) for company in store.companies())


def concept_nodes(ontology: Ontology) -> Iterator[Node]:
    for field in ontology.fields:
        for concept in field.concepts:
            yield Node(
                _concept_iri(field, concept.name),
                [
                    (RDF.type, SKOS.Concept),
                    (SKOS.notation, Literal(concept.name)),
                    (SKOS.prefLabel, Literal(concept.english, lang="en")),
                    (SKOS.prefLabel, Literal(concept.portuguese, lang="pt")),
                ],
            )


def company_node(company: Company, ontology: Ontology) -> Node:
    iri = COMPANIES + quote(company.site, safe=":~")
    node = Node(URIRef(iri), [_type("Company"), (_link("url", None, "url"), _url(f"http://{company.site}/"))])
    for field in ontology.fields:
        if field.name != EVIDENCE:
            link = _link(field.name, None, field.schema_term)
            for position, value in enumerate(company.values_of(field.name), 1):
                part = _structure(field, value, f"{iri}#{field.predicate}-{position}") if field.parts else None
                node.properties.append((link, part or _term(field, value)))
    return node


def _structure(field: Field, value: Any, iri: str) -> Node:
    node = Node(URIRef(iri), [_type(field.structure)])
    for part in field.parts:
        if (content := getattr(value, part.name)) is not None and content is not False:
            node.properties.append((_link(part.name, field.structure, part.schema_term), _term(part, content)))
    return node


def _term(field: Field, value: Any) -> URIRef | Literal:
    if field.concepts:
        return _concept_iri(field, value)
    if field.value_type == "url":
        return _url(value)
    if field.schema_term == "availability" and field.shipped:
        return URIRef(PREFIXES["schema"] + quote(value, safe=""))
    if field.datatype is Datatype.DECIMAL:
        return Literal(format(value, "f"), datatype=XSD.decimal)
    return Literal(value)


def _url(text: str) -> URIRef | Literal:
    """A space or a `|` would stop the whole export, so it is escaped. What is still no IRI stays a literal."""
    escaped = quote(text, safe=_KEPT_IN_URLS)
    try:
        NamedNode(escaped)
    except ValueError:
        return Literal(text)
    return URIRef(escaped) if escaped.lower().startswith(("http://", "https://")) else Literal(text)


def _concept_iri(field: Field, name: str) -> URIRef:
    return URIRef(f"{ONTOLOGY}/{field.predicate}#{quote(name, safe='')}")


@cache
def _link(name: str, structure: str | None, schema_term: str | None) -> URIRef:
    if schema_term:
        return URIRef(PREFIXES["schema"] + quote(schema_term, safe=""))
    return URIRef(f"{ONTOLOGY}/{structure.lower()}#{name}" if structure else PREFIXES["m"] + quote(name, safe=""))


@cache
def _type(structure: str) -> tuple[URIRef, URIRef]:
    return RDF.type, _link(structure, None, _SCHEMA_CLASSES.get(structure))
