"""A record as RDF, in the schema.org terms that the ontology gives, and in its own terms for the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from decimal import Decimal
from functools import cache
from typing import Any
from urllib.parse import quote

from pyoxigraph import NamedNode
from rdflib import RDF, SKOS, XSD, Literal, URIRef

from minerador.knowledge.prolog.schema import EVIDENCE
from minerador.knowledge.rdf.prefixes import COMPANIES, ONTOLOGY, PREFIXES, shortened
from minerador.ontology import Datatype, Field, Ontology
from minerador.record.company import Company
from minerador.record.history import OfferState
from minerador.store.store import Store

_SCHEMA_CLASSES = {"Company": "Organization", "Address": "PostalAddress", "Product": "Offer"}
_NAMESPACES = {"DeliveryTerms": "delivery"}
_STATE = URIRef(PREFIXES["history"] + "state")
"""Not under `m:`, where a user may have a field called history."""
_KEPT_IN_URLS = "%/:?#[]@!$&'()*+,;=~"


@dataclass(frozen=True, slots=True)
class Node:
    iri: URIRef
    properties: list[tuple[URIRef, "Node | URIRef | Literal"]]


def all_nodes(store: Store) -> Iterator[Node]:
    ontology = store.ontology()
    yield from concept_nodes(ontology)
    for company in store.companies():
        yield company_node(company, ontology, store.history(company.site))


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


def vocabulary(ontology: Ontology) -> list[tuple[str, str]]:
    """Each property, class and concept that records may use: a name that it goes by, and its prefixed name."""
    terms = [_type("Company")[1], _schema("url"), _schema("itemOffered"), _STATE]
    elsewhere = [("Company", terms[0]), ("history", _STATE)]
    for field in ontology.fields:
        if field.name != EVIDENCE:
            for each, structure in ((field, None), *((part, field.structure) for part in field.parts)):
                terms.append(link := _link(each.name, structure, each.schema_term))
                elsewhere += [(name, link) for name in (each.name, each.predicate) if name]
            terms += [_concept_iri(field, concept.name) for concept in field.concepts]
            terms += [_type(field.structure)[1]] if field.structure else []
    terms += [_link(part.name, "history", None) for part in fields(OfferState)]
    terms += [*map(_schema, ("InStock", "OutOfStock")), SKOS.notation, SKOS.prefLabel]
    own = [(name.partition(":")[2], name) for term in terms if (name := shortened(term))]
    return own + [(other, name) for other, term in elsewhere if (name := shortened(term))]


def company_node(company: Company, ontology: Ontology, history: Iterable[OfferState] = ()) -> Node:
    iri = COMPANIES + quote(company.site, safe=":~")
    node = Node(URIRef(iri), [_type("Company"), (_link("url", None, "url"), _url(_home_page(company)))])
    for field in ontology.fields:
        if field.name != EVIDENCE:
            link = _link(field.name, None, field.schema_term)
            for position, value in enumerate(company.values_of(field.name), 1):
                part = _structure(field, value, f"{iri}#{field.predicate}-{position}") if field.parts else None
                node.properties.append((link, part or _term(field, value)))
    for position, state in enumerate(history, 1):
        node.properties.append((_STATE, _state(state, f"{iri}#history-{position}")))
    return node


def _home_page(company: Company) -> str:
    is_secure = any((each.page or "").startswith("https://") for each in company.evidence)
    return f"{'https' if is_secure else 'http'}://{company.site}/"


def _state(state: OfferState, iri: str) -> Node:
    """In the ontology's own terms, so that a query for schema:price meets no price of the past."""
    values = {
        "product": Literal(state.product),
        "sku": state.sku and Literal(state.sku),
        "price": None if state.price is None else _decimal(state.price),
        "currency": state.currency and Literal(state.currency),
        "availability": state.availability and _schema(state.availability),
        "seen_at": Literal(state.seen_at, datatype=XSD.dateTime, normalize=False),
    }
    known = ((name, value) for name, value in values.items() if isinstance(value, URIRef | Literal))
    return Node(URIRef(iri), [_type("OfferState"), *((_link(name, "history", None), value) for name, value in known)])


def _structure(field: Field, value: Any, iri: str) -> Node:
    node = Node(URIRef(iri), [_type(field.structure or "")])
    if field.structure == "Product":
        # schema.org gives brand and model to a Product. One node is both, so that queries find each offer once.
        node.properties.extend([(RDF.type, _schema("Product")), (_schema("itemOffered"), node.iri)])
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
        return _schema(value)
    if field.datatype is Datatype.DECIMAL:
        return _decimal(value)
    return Literal(value)


def _decimal(number: Decimal) -> Literal:
    return Literal(format(number, "f"), datatype=XSD.decimal)


def _schema(name: str) -> URIRef:
    return URIRef(PREFIXES["schema"] + quote(name, safe=""))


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


@cache  # Saves an eighth of the time that writing a record takes.
def _link(name: str, structure: str | None, schema_term: str | None) -> URIRef:
    if schema_term:
        return _schema(schema_term)
    return URIRef(
        f"{ONTOLOGY}/{_NAMESPACES.get(structure, structure.lower())}#{name}"
        if structure
        else PREFIXES["m"] + quote(name, safe="")
    )


def _type(structure: str) -> tuple[URIRef, URIRef]:
    return RDF.type, _link(structure, None, _SCHEMA_CLASSES.get(structure))
