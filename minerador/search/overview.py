"""A knowledge base in numbers."""

from collections import Counter
from dataclasses import dataclass

from minerador.search.entries import reported_fields
from minerador.search.facets import facet_counts
from minerador.search.index import SearchIndex
from minerador.search.query import Count, Facet


@dataclass(frozen=True)
class Overview:
    companies: int
    products: int
    statuses: dict[str, int]
    """The sites, with or without a record, by status."""
    filled: list[Count]
    """How many companies have each field."""
    facets: dict[Facet, list[Count]]


def overview(index: SearchIndex) -> Overview:
    ontology = index.store.ontology()
    filled: Counter[str] = Counter()
    with index.reading() as (connection, columns):
        for names, count in connection.execute("SELECT filled, count(*) FROM companies GROUP BY filled"):
            filled.update(dict.fromkeys(names.split(), count))
        (products,) = connection.execute("SELECT coalesce(sum(products), 0) FROM companies").fetchone()
    by_tag = columns.tag_counts(columns.everyone()).tolist()
    return Overview(
        companies=len(columns.ids),
        products=products,
        statuses=index.store.status_counts(),
        filled=[Count(field.name, field.label, filled[field.name]) for field in reported_fields(ontology)],
        facets={facet: facet_counts(facet, columns, by_tag, ontology) for facet in Facet},
    )
