"""One search: narrows the companies found, counts the facets and puts the hits in order."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from minerador.answers.shortlisting import Shortlisting
from minerador.knowledge.keys import phrase
from minerador.record.company import Company
from minerador.search.branches import Branches, origin_of
from minerador.search.columns import Mask
from minerador.search.facets import facet_counts
from minerador.search.finding import find
from minerador.search.index import SearchIndex
from minerador.search.matching import is_number
from minerador.search.offers import Offers
from minerador.search.query import PLACE_FACETS, Count, Facet, Hit, Order, Query, Spot

OFFERS_IN_A_HIT = 20


@contextmanager
def searching(base: Shortlisting, index: SearchIndex, query: Query) -> Iterator["Search"]:
    with ExitStack() as stack:
        yield Search(base, index, query, stack)


class Search:
    """The answer to a query, for one thread. A record is read only when its hit is asked for."""

    def __init__(self, base: Shortlisting, index: SearchIndex, query: Query, stack: ExitStack) -> None:
        self.query, self._store = query, base.store
        self.origin = origin_of(query, base)
        self._found = found = find(base, index, query, self.origin, stack)
        self._columns = columns = found.columns
        self._branches = Branches(columns, query, self.origin)
        self._chosen = {
            facet: columns.tagged(facet, values)
            for facet, values in query.chosen.items()
            if values and facet not in PLACE_FACETS
        }
        self.offers = self._narrowed_offers() if any(query.chosen.values()) else found.offers
        self._candidates = found.companies()
        self._passing = self._tagged() & self._branches.companies()
        self.total = int(self._passing.sum())

    @property
    def warnings(self) -> list[str]:
        """Those about offers are known once the hits have been asked for."""
        return self._found.warnings + (self.offers.warnings if self.offers else [])

    def hits(self, start: int = 0, stop: int | None = None, most_offers: int = OFFERS_IN_A_HIT) -> Iterator[Hit]:
        columns, rows = self._columns, list(islice(self._ordered(), start, stop))
        offers = self.offers.rows({columns.sites[row] for row in rows}, most_offers) if self.offers else {}
        for row in rows:
            # The record may have gone since the index saw it.
            for _, company in self._store.records([int(columns.ids[row])]):
                excerpt = self._found.excerpts.get(company.site)
                yield Hit(*self._at_its_branch(company, row), *offers.get(company.site, ([], 0)), excerpt)

    def facets(self, whole: Facet | None = None) -> dict[Facet, list[Count]]:
        """Each facet is counted without its own choices, so that its other values show what they would add."""
        columns, ontology, placed = self._columns, self._store.ontology(), self._branches.companies()
        counts = {}
        for facet in Facet:
            among = self._tagged(but=facet)
            by_tag = (
                self._branches.counts(facet, among) if facet in PLACE_FACETS else columns.tag_counts(among & placed)
            )
            chosen = self.query.chosen.get(facet, ())
            counts[facet] = facet_counts(facet, columns, by_tag.tolist(), ontology, chosen, whole=facet == whole)
        return counts

    def ids(self) -> list[int]:
        """Of all the hits' records."""
        return list(map(int, self._columns.ids[self._passing]))

    def spots(self) -> tuple[list[Spot], int]:
        """The towns of the hits, and how many hits have none that is known."""
        return self._branches.spots(self._passing), int((self._passing & ~self._branches.placed()).sum())

    def _narrowed_offers(self) -> Offers | None:
        """The currency to compare in depends on who is left, and a ceiling in turn on that currency."""
        if not (wide := self._found.offers):
            return None
        left = np.logical_and.reduce([self._branches.companies(), *self._chosen.values()])
        sites = {self._columns.sites[row] for row in np.flatnonzero(left)}
        narrow = wide.changed(sites=sites.intersection(wide.search.sites or sites))
        currency = narrow.finder.costs.currency
        if self.query.has_ceiling and currency not in (None, wide.finder.costs.currency):
            self._found.offers = wide.changed(basis=replace(wide.search.basis, currency=currency))
        return narrow

    def _tagged(self, but: Facet | None = None) -> Mask:
        masks = (mask for facet, mask in self._chosen.items() if facet != but)
        passing: Mask = np.logical_and.reduce([self._candidates, *masks])
        return passing

    def _ordered(self) -> Iterator[int]:
        """The rows come in order of name, which so breaks every tie."""
        columns, order, rows = self._columns, self.query.order, np.flatnonzero(self._passing)
        if order is Order.NAME:
            return iter(rows)
        keys = [self._branches.km] if order is Order.DISTANCE else [self._branches.km, -self._found.relevance]
        rows = rows[np.lexsort([key[rows] for key in keys])]
        if order is Order.DISTANCE or not self.offers:
            return iter(rows)
        sellers = self.offers.best_first({columns.sites[row] for row in rows})
        return chain(map(columns.row_of_site.__getitem__, sellers), rows[~columns.named(self.offers.sellers)[rows]])

    def _at_its_branch(self, company: Company, row: int) -> tuple[Company, float | None]:
        """With the nearest matching branch first, or the one whose town or phone the words name; and its distance."""
        addresses, words = list(company.addresses), phrase(self.query.words)
        branches = [(km, position) for km, position in self._branches.of(row) if position < len(addresses)]
        named = [(km, at) for km, at in branches if (city := addresses[at].city) and phrase(city) in words]
        named += [(km, at) for km, at in branches if is_number(self.query.words, addresses[at].phone)]
        for km, position in (named + branches)[:1]:
            addresses.insert(0, addresses.pop(position))
            return replace(company, addresses=tuple(addresses)), km if math.isfinite(km) else None
        return company, None
