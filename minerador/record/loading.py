"""Reads the shipped ontology and users' extensions from Turtle."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal
from rdflib.term import Node

from minerador.ontology import OWN_TYPES, Concept, Datatype, Extension, Field, Ontology, ProductKind, Rule
from minerador.record.extension import check_extension, parse_extension
from minerador.record.own_names import making_way
from minerador.record.vocabulary import M, local_name
from minerador.resources import resource

_USER_ORDER = 1000


def load_ontology(extensions: Iterable[Extension] = ()) -> Ontology:
    """The shipped ontology with these extensions. A field declared again replaces the earlier declaration."""
    ontology = _shipped()
    for extension in extensions:
        graph = parse_extension(extension)
        fields = {node: _user_field(graph, node) for node in sorted(graph.subjects(RDF.type, M.Field), key=local_name)}
        check_extension(extension, graph, fields, ontology)
        taken_over = {field.name for field in fields.values()} & {field.name for field in _shipped().fields}
        kinds = sorted((_product_kind(graph, node) for node in graph.subjects(RDF.type, M.ProductKind)), key=repr)
        ontology = Ontology(
            (*making_way(ontology.fields, fields.values()), *fields.values()),
            (*ontology.product_kinds, *kinds),
            ontology.taken_over | taken_over,
        )
    return ontology


@cache
def _shipped() -> Ontology:
    graph = Graph(store="SimpleMemory", bind_namespaces="none")
    for name in ("company.ttl", "industries.ttl"):
        graph.parse(data=resource("ontology", name).read_text(encoding="utf-8"), format="turtle")
    return Ontology(_fields_of(graph, M.Company))


def _fields_of(graph: Graph, owner: Node) -> tuple[Field, ...]:
    nodes = sorted(graph.subjects(RDFS.domain, owner), key=lambda node: int(_text(graph, node, M.order) or 0))
    return tuple(_shipped_field(graph, node) for node in nodes)


def _shipped_field(graph: Graph, node: Node) -> Field:
    range_ = next(graph.objects(node, RDFS.range))
    parts = _fields_of(graph, range_)
    scheme = graph.value(node, M.scheme)
    members = sorted(graph.subjects(SKOS.inScheme, scheme), key=local_name) if scheme else []
    return replace(
        _field(graph, node),
        datatype=Datatype.STRUCTURE if parts else Datatype.TEXT if scheme else Datatype(local_name(range_)),
        xml_order=int(_text(graph, node, M.xmlOrder) or _text(graph, node, M.order) or 0),
        value_type=_text(graph, node, M.valueType),
        extractor=_text(graph, node, M.extractor),
        structure=local_name(range_) if parts else None,
        parts=parts,
        concepts=tuple(_concept(graph, member) for member in members),
    )


def _user_field(graph: Graph, node: Node) -> Field:
    field = _field(graph, node)
    source = graph.value(node, M.schemaProperty)
    rule = Rule(
        pattern=_text(graph, node, M.pattern),
        cues=_texts(graph, node, M.cue),
        terms=tuple(sorted((_term(graph, term) for term in graph.objects(node, M["term"])), key=repr)),
        schema_property=local_name(source) if source else None,
    )
    has_rule = bool(rule.pattern or rule.terms or rule.schema_property)
    type_name = _text(graph, node, M.type)
    datatype = OWN_TYPES.get(type_name or "", Datatype.TEXT)
    return replace(
        field,
        datatype=datatype,
        value_type=type_name,
        functional=field.functional or datatype is Datatype.BOOLEAN,
        predicate=field.predicate or field.name,
        schema_term=field.schema_term or rule.schema_property,
        extractor="custom" if has_rule else None,
        rule=rule if has_rule else None,
        shipped=False,
    )


def _field(graph: Graph, node: Node) -> Field:
    name = local_name(node)
    broader = graph.value(node, RDFS.subPropertyOf)
    return Field(
        name=name,
        label=_text(graph, node, RDFS.label) or name.replace("_", " ").capitalize(),
        comment=_text(graph, node, RDFS.comment) or "",
        datatype=Datatype.TEXT,
        functional=(node, RDF.type, OWL.FunctionalProperty) in graph,
        xml_path=tuple((_text(graph, node, M.xml) or name).split("/")),
        xml_order=_USER_ORDER,
        predicate=_text(graph, node, M.predicate),
        schema_term=local_name(broader) if broader and "schema.org" in str(broader) else None,
        classifier=_text(graph, node, M.classifier),
    )


def _concept(graph: Graph, node: Node) -> Concept:
    labels = {label.language: str(label) for label in graph.objects(node, SKOS.prefLabel) if isinstance(label, Literal)}
    synonyms, naics, cnae = (_texts(graph, node, link) for link in (SKOS.altLabel, M.naics, M.cnae))
    return Concept(local_name(node), labels["en"], labels["pt"], synonyms, naics, cnae)


def _term(graph: Graph, node: Node) -> Concept:
    name, *synonyms = (str(node),) if isinstance(node, Literal) else _names(graph, node)
    return Concept(name, name, name, tuple(synonyms))


def _product_kind(graph: Graph, node: Node) -> ProductKind:
    name, *synonyms = _names(graph, node)
    return ProductKind(name, tuple(synonyms), _texts(graph, node, M.specialization), _text(graph, node, M.pattern))


def _names(graph: Graph, node: Node) -> tuple[str, ...]:
    preferred = _texts(graph, node, SKOS.prefLabel) or (local_name(node).replace("_", " "),)
    return preferred + _texts(graph, node, SKOS.altLabel)


def _texts(graph: Graph, node: Node, link: Node) -> tuple[str, ...]:
    return tuple(sorted(str(value) for value in graph.objects(node, link)))


def _text(graph: Graph, node: Node, link: Node) -> str | None:
    return next(iter(_texts(graph, node, link)), None)
