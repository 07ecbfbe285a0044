"""Writes a node as Turtle. rdflib's own serializer needs the whole graph in memory, so it writes only the terms."""

from rdflib import RDF, Literal, URIRef

from minerador.knowledge.rdf.nodes import Node
from minerador.knowledge.rdf.prefixes import PREFIXES, shortened

HEADER = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())

_TYPE = RDF.type
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


def as_turtle(node: Node) -> str:
    """The node, and after it those that it holds."""
    lines = (f"{'a' if link == _TYPE else _iri(link)} {_object(value)}" for link, value in node.properties)
    held = (as_turtle(value) for _, value in node.properties if isinstance(value, Node))
    return f"\n{node.iri.n3()} " + " ;\n    ".join(lines) + " .\n" + "".join(held)


def _object(value: Node | URIRef | Literal) -> str:
    if isinstance(value, Node):
        return value.iri.n3()
    if isinstance(value, URIRef):
        return _iri(value)
    suffix = f"@{value.language}" if value.language else f"^^{_iri(value.datatype)}" if value.datatype else ""
    return f'"{value.translate(_ESCAPES)}"{suffix}'


def _iri(iri: URIRef) -> str:
    return shortened(iri) or iri.n3()
