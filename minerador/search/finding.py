"""The companies that a search's words find, before its facets and places narrow them."""

from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from minerador.answers.filters import Filters
from minerador.answers.finder import Search
from minerador.answers.shortlisting import Shortlisting
from minerador.errors import MineradorError
from minerador.search.columns import Columns, Mask, Measures
from minerador.search.index import SearchIndex
from minerador.search.matching import relevance_of, sellers_named
from minerador.search.offers import Offers
from minerador.search.query import Order, Origin, Query

MOST_BY_PAGES = 1000
MOST_LOOKALIKES = 100


@dataclass
class Found:
    columns: Columns
    relevance: Measures
    """Above 0 for each that is found, unless it is by its offers."""
    offers: Offers | None = None
    excerpts: dict[str, dict[str, Any]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def companies(self) -> Mask:
        return (self.relevance > 0) | self.columns.named(self.offers.sites if self.offers else ())


def find(base: Shortlisting, index: SearchIndex, query: Query, origin: Origin | None, stack: ExitStack) -> Found:
    place = f"{origin.place.latitude:.6f}, {origin.place.longitude:.6f}" if origin else None
    filters = replace(query.filters, near=place, within=query.within)
    if query.like or (query.in_pages and query.words.strip()):
        return _by_text(base, index, query, query.filters if query.within is None else filters)
    near = str(origin.place) if origin and origin.namesakes else query.near.strip()
    basis = replace(query.basis, to=query.basis.to or near or None)
    ceilings = query.max_price, query.max_delivered
    search = Search(query.words, filters, basis, *ceilings, query.per, all_offers=query.order is Order.PRICE)
    found = _by_records(base, index, search, stack)
    if query.has_ceiling:
        found.relevance[:] = 0
    elif query.filters != Filters():
        sites = [found.columns.sites[row] for row in np.flatnonzero(found.relevance)]
        found.relevance *= found.columns.named(base.shortlist(query.filters, sites))
        if not found.offers:
            found.warnings += query.filters.unknowns(base.store, partial(base.query, limit=None), sites)
    return found


def _by_records(base: Shortlisting, index: SearchIndex, search: Search, stack: ExitStack) -> Found:
    words = search.words.strip()
    with index.reading() as (connection, columns):
        found = Found(columns, relevance_of(words, connection, columns) if words else np.ones(len(columns.ids)))
        try:
            found.offers = offers = Offers(base, search, stack) if words or search.is_for_offers else None
        except MineradorError as error:  # Such as a faulty background file, which need not hide the companies.
            if search.is_for_offers:
                raise
            offers, found.warnings = None, [f"products cannot be searched: {error}"]
        if offers and not (offers.sellers or offers.finder.costs.currencies):
            readings = (
                offers.changed(words=part, sites=sites) for part, sites in sellers_named(words, connection, columns)
            )
            found.offers = next((each for each in readings if each.sellers), offers)
        if words and not found.companies().any():
            found.relevance = relevance_of(words, connection, columns, as_starts=True)
    return found


def _by_text(base: Shortlisting, index: SearchIndex, query: Query, filters: Filters) -> Found:
    if query.like:
        rows = base.similar(query.like, limit=MOST_LOOKALIKES, **asdict(filters))
    else:
        rows = base.search(query.words, by_company=True, limit=MOST_BY_PAGES, **asdict(filters))
    with index.reading() as (_, columns):
        found = Found(columns, np.zeros(len(columns.ids)), None, {row["site"]: row for row in rows}, rows.warnings)
    for rank, site in enumerate(reversed(found.excerpts), 1):
        found.relevance[columns.rows_of([site])] = rank
    if rows.cut:
        found.warnings.append(f"only the best {len(rows):,} companies are counted here")
    return found
