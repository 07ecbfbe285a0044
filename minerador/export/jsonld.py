"""RDF in JSON-LD, a company at a time. The context is in the file, so reading it needs no network."""

import json
from typing import Any, TextIO

from rdflib import RDF, Literal, URIRef

from minerador.knowledge.rdf.nodes import Node, all_nodes
from minerador.knowledge.rdf.prefixes import PREFIXES, shortened
from minerador.store.store import Store


def write(store: Store, out: TextIO) -> None:
    out.write(f'{{"@context": {json.dumps({"@vocab": PREFIXES["schema"], **PREFIXES})},\n "@graph": [')
    for position, node in enumerate(all_nodes(store)):
        out.write(("," if position else "") + "\n  " + json.dumps(_object(node), ensure_ascii=False))
    out.write("\n]}\n")


def _object(node: Node) -> dict[str, Any]:
    values: dict[str, list[Any]] = {}
    for link, value in node.properties:
        if link == RDF.type:
            values.setdefault("@type", []).append(_name(str(value)))
        else:
            values.setdefault(_name(link), []).append(_value(value))
    return {"@id": node.iri, **{name: each if len(each) > 1 else each[0] for name, each in values.items()}}


def _value(value: Node | URIRef | Literal) -> Any:
    if isinstance(value, Node):
        return _object(value)
    if isinstance(value, URIRef):
        return {"@id": value}
    if value.language:
        return {"@value": value, "@language": value.language}
    return {"@value": value, "@type": _name(value.datatype)} if value.datatype else value


def _name(iri: str) -> str:
    return (shortened(iri) or str(iri)).removeprefix("schema:")
