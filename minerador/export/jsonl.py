"""JSON Lines: one line for each company, or for each product."""

from typing import TextIO

from minerador.record.plain import to_dict
from minerador.store.store import Store
from minerador.tables.writing import json_line


def write(store: Store, out: TextIO) -> None:
    ontology = store.ontology()
    out.writelines(json_line(to_dict(company, ontology)) for company in store.companies())
