"""Writes records into an Oxigraph store."""

import json
from pathlib import Path

import pyoxigraph as ox

from minerador.knowledge.caches import announce
from minerador.knowledge.rdf.nodes import company_node, concept_nodes, vocabulary
from minerador.knowledge.rdf.turtle import HEADER, as_turtle
from minerador.knowledge.rdf.versions import VOCABULARY
from minerador.store.store import Store

_COMPANIES_PER_LOAD = 5000
# A graph that queries do not see. It tells which subject each id has, for when its record is gone from the store.
_SUBJECTS = ox.NamedNode("urn:minerador:subjects")


def load_all(store: Store, folder: Path) -> None:
    graph = ox.Store(folder)
    graph.load(HEADER + "".join(map(as_turtle, concept_nodes(store.ontology()))), ox.RdfFormat.TURTLE)
    (folder / VOCABULARY).write_text(json.dumps(vocabulary(store.ontology())), encoding="utf-8")
    _load(store, graph, store.changed_ids(0))


def load_changes(store: Store, folder: Path, changed: list[int]) -> None:
    graph = ox.Store(folder)
    for company_id in changed:
        _remove(graph, company_id)
    _load(store, graph, changed)


def _load(store: Store, graph: ox.Store, changed: list[int]) -> None:
    announce(len(changed), "RDF")
    ontology = store.ontology()
    is_large = len(changed) > _COMPANIES_PER_LOAD
    for start in range(0, len(changed), _COMPANIES_PER_LOAD):
        texts = [HEADER]
        for company_id, company in store.records(changed[start : start + _COMPANIES_PER_LOAD]):
            node = company_node(company, ontology, store.history_of(company_id))
            texts += as_turtle(node), f"{_SUBJECTS} {{ {_id_node(company_id)} {_SUBJECTS} {node.iri.n3()} }}\n"
        (graph.bulk_load if is_large else graph.load)("".join(texts), ox.RdfFormat.TRIG)
    graph.flush()
    if is_large:
        graph.optimize()


def _remove(graph: ox.Store, company_id: int) -> None:
    for entry in list(graph.quads_for_pattern(_id_node(company_id), None, None, _SUBJECTS)):
        company = entry.object
        assert isinstance(company, ox.NamedNode)
        doomed = [entry]
        for quad in graph.quads_for_pattern(company, None, None, ox.DefaultGraph()):
            doomed.append(quad)
            if isinstance(quad.object, ox.NamedNode) and quad.object.value.startswith(f"{company.value}#"):
                doomed += graph.quads_for_pattern(quad.object, None, None, ox.DefaultGraph())
        for quad in doomed:
            graph.remove(quad)


def _id_node(company_id: int) -> ox.NamedNode:
    return ox.NamedNode(f"urn:minerador:id:{company_id}")
