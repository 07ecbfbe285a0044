"""RDF in Turtle, a company at a time."""

from typing import TextIO

from minerador.knowledge.rdf.nodes import all_nodes
from minerador.knowledge.rdf.turtle import HEADER, as_turtle
from minerador.store.store import Store


def write(store: Store, out: TextIO) -> None:
    out.write(HEADER)
    out.writelines(map(as_turtle, all_nodes(store)))
