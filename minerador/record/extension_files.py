"""Reads users' ontology files and product lists as extensions."""

import re
from collections.abc import Iterable
from pathlib import Path

from rdflib import RDF, SKOS, BNode, Graph, Literal

from minerador.errors import MineradorError
from minerador.ontology import Extension
from minerador.record.extension import pattern_mistake
from minerador.record.vocabulary import M
from minerador.tables.reading import read_table, read_text
from minerador.text import xml_safe

_KIND = ("kind", "product", "produto", "name", "nome")
_DETAILS = {
    SKOS.altLabel: ("synonyms", "synonym", "sinônimos"),
    M.specialization: ("specialization", "specializations", "especialização", "especializações"),
    M.pattern: ("pattern", "padrão"),
}


def read_extensions(ontologies: Iterable[Path], product_lists: Iterable[Path]) -> list[Extension]:
    turtles = [Extension(path.name, xml_safe(read_text(path))) for path in ontologies]
    return turtles + [_product_list(path) for path in product_lists]


def _product_list(path: Path) -> Extension:
    """A table with a `kind` column, and perhaps `specialization`, `synonyms` and `pattern`. It is kept as Turtle."""
    table = read_table(path, [*_KIND, *(name for names in _DETAILS.values() for name in names)])
    kind_column = table.column(*_KIND)
    if kind_column is None:
        raise MineradorError(f"{path} has no `kind` column; its columns are {', '.join(table.columns)}")
    graph = Graph(bind_namespaces="none")
    graph.bind("m", M)
    graph.bind("skos", SKOS)
    nodes: dict[str, BNode] = {}
    for row in table.rows:
        if not (kind := row.cells[kind_column]):
            raise MineradorError(f"{path}, line {row.number}: the kind is empty")
        node = nodes.setdefault(kind, BNode(f"kind{len(nodes):06}"))
        graph.add((node, RDF.type, M.ProductKind))
        graph.add((node, SKOS.prefLabel, Literal(kind)))
        for link, names in _DETAILS.items():
            cell = "" if (column := table.column(*names)) is None else row.cells[column]
            if cell and link == M.pattern and (mistake := pattern_mistake(cell)):
                raise MineradorError(f"{path}, line {row.number}: {mistake}")
            for value in [cell] if link == M.pattern else re.split(r"[;|\n]", cell):
                if value.strip():
                    graph.add((node, link, Literal(value.strip())))
    if not nodes:
        raise MineradorError(f"{path} lists no product")
    return Extension(path.name, graph.serialize(format="turtle"))
