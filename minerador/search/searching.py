"""One search: filters the companies, counts the facets and puts the hits in order."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from minerador.errors import MineradorError
from minerador.money.currencies import currency_of
from minerador.places.distance import EARTH_RADIUS_KM
from minerador.places.gazetteer import candidates
from minerador.search.columns import Mask, Measures, Numbers
from minerador.search.entries import direction
from minerador.search.facets import facet_counts
from minerador.search.index import SearchIndex
from minerador.search.matching import match_words
from minerador.search.query import Count, Facet, Hit, Order, Origin, Query

_MOST_NAMESAKES = 5


class Search:
    """The answer to a query. A record is read only when its hit is asked for."""

    def __init__(self, index: SearchIndex, query: Query) -> None:
        self.query, self._store = query, index.store
        self.origin = _origin(query)
        with index.reading() as (connection, columns):
            self._columns = columns
            self._matches = match_words(query.words, index.kinds, connection, columns) if query.words.strip() else None
        self._chosen = {facet: columns.tagged(facet, list(values)) for facet, values in query.chosen.items() if values}
        self._branch_km = self._branch_distances()
        self._km = np.full(len(columns.ids), np.inf)
        np.minimum.at(self._km, columns.branches.rows, self._branch_km)
        self._candidates = self._matches.companies if self._matches else columns.everyone()
        if query.within is not None:
            self._candidates = self._candidates & (self._km <= query.within)
        self.wants_products = bool(self._matches or query.max_price is not None or query.order is Order.PRICE)
        self._offers = self._matches.offers if self._matches else np.full(len(columns.offers.rows), self.wants_products)
        self.currencies = self._currencies()
        """Those of the matching products, with their numbers of products, the commonest first."""
        self.currency = self._currency()
        """The one that prices are compared in. Others pass no ceiling, and sort last."""
        if query.max_price is not None:
            self._offers = self._comparable() & (columns.offers.values["price"] <= query.max_price)
            self._candidates = self._candidates & columns.only(columns.offers.rows[self._offers])
        self._rows = self._ordered(np.flatnonzero(self._passing()))

    @property
    def total(self) -> int:
        return len(self._rows)

    def hits(self, start: int = 0, stop: int | None = None) -> Iterator[Hit]:
        offers = self._columns.offers
        rows, positions = offers.rows[self._offers], offers.values["position"][self._offers]
        for row in self._rows[start:stop]:
            first, last = np.searchsorted(rows, (row, row + 1))
            km, branch = self._nearest_branch(row)
            # The record may have shrunk, or gone, since the index saw it.
            for _, company in self._store.records([int(self._columns.ids[row])]):
                products = tuple(company.products[at] for at in positions[first:last] if at < len(company.products))
                yield Hit(company, products, km, next(iter(company.addresses[branch:]), None))

    def facets(self) -> dict[Facet, list[Count]]:
        """Each facet is counted without its own choices, so that its other values show what they would add."""
        columns, ontology = self._columns, self._store.ontology()
        among_hits = columns.tag_counts(self._passing())
        counts = {}
        for facet in Facet:
            by_tag = columns.tag_counts(self._passing(but=facet)) if facet in self._chosen else among_hits
            counts[facet] = facet_counts(facet, columns, by_tag, ontology, self.query.chosen.get(facet, ()))
        return counts

    def _passing(self, but: Facet | None = None) -> Mask:
        masks = (mask for facet, mask in self._chosen.items() if facet != but)
        return reduce(np.logical_and, masks, self._candidates)

    def _branch_distances(self) -> Measures:
        branches = self._columns.branches.values
        if self.origin is None:
            return np.full(len(branches), np.inf)
        x, y, z = direction(self.origin.place)
        cosines = branches["x"] * x + branches["y"] * y + branches["z"] * z
        km: Measures = (EARTH_RADIUS_KM * np.arccos(cosines.clip(-1, 1))).round(1)
        return km

    def _nearest_branch(self, row: int) -> tuple[float | None, int]:
        """Its distance, and its position among the addresses."""
        if not np.isfinite(self._km[row]):
            return None, 0
        first, last = np.searchsorted(self._columns.branches.rows, (row, row + 1))
        nearest = first + self._branch_km[first:last].argmin()
        return float(self._km[row]), int(self._columns.branches.values["position"][nearest])

    def _currencies(self) -> dict[str, int]:
        offers = self._columns.offers
        wanted = self._passing()[offers.rows] & (self._offers if self._matches else True)
        # Three bytes are counted far quicker as one number than as text.
        codes, counts = np.unique(offers.values["currency"][wanted].astype("S4").view("<u4"), return_counts=True)
        ranked = sorted(zip(counts.tolist(), codes.view("S4").tolist(), strict=True), reverse=True)
        return {code.decode(): count for count, code in ranked if code}

    def _currency(self) -> str | None:
        if self.query.currency:
            return self.query.currency.upper()
        local = currency_of(self.origin.place.country) if self.origin else None
        return local if local in self.currencies else next(iter(self.currencies), None)

    def _comparable(self) -> Mask:
        in_currency: Mask = self._columns.offers.values["currency"] == (self.currency or "").encode()
        return self._offers & in_currency

    def _ordered(self, rows: Numbers) -> Numbers:
        """The rows come in order of name, which so breaks every tie."""
        if self.query.order is Order.NAME:
            return rows
        keys = [self._km]
        if self.query.order is Order.PRICE:
            offers, comparable = self._columns.offers, self._comparable()
            keys.append(np.full(len(self._columns.ids), np.inf))
            np.minimum.at(keys[-1], offers.rows[comparable], offers.values["price"][comparable])
        elif self.query.order is Order.BEST and self._matches:
            keys.append(-self._matches.relevance)
        return rows[np.lexsort([key[rows] for key in keys])]


def _origin(query: Query) -> Origin | None:
    if not query.near.strip():
        if query.within is not None or query.order is Order.DISTANCE:
            raise MineradorError("a distance needs a place to measure from: give a town or a US ZIP code")
        return None
    places = candidates(query.near)
    if not places:
        raise MineradorError(f"no place is called “{query.near}”; try a town with its state or country")
    others = {str(place): place for place in places[1:] if str(place) != str(places[0])}
    return Origin(places[0], tuple(others.values())[:_MOST_NAMESAKES])
