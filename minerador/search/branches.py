"""Which of each company's branches a search is about, and how far they lie."""

from collections.abc import Collection

import numpy as np

from minerador.errors import MineradorError
from minerador.knowledge.questions import Questions
from minerador.places.areas import guess_place
from minerador.places.distance import EARTH_RADIUS_KM
from minerador.places.gazetteer import Place, candidates
from minerador.search.columns import Columns, Mask, Measures, Numbers
from minerador.search.query import PLACE_FACETS, Facet, Order, Origin, Query, Spot

_MOST_NAMESAKES = 5
_PLACE = "catch(coordinates(_Near, North, East), _, fail), ignore(town(_Near, Name, Region, Country))"


class Branches:
    def __init__(self, columns: Columns, query: Query, origin: Origin | None) -> None:
        self._columns, self._rows, self._values = columns, columns.branches.rows, columns.branches.values
        self._km = self._distances(origin.place) if origin else np.full(len(self._rows), np.inf)
        self._tests: dict[Facet | None, Mask] = {
            facet: np.isin(self._values[facet], columns.numbers_of(facet, values))
            for facet in PLACE_FACETS
            if (values := query.chosen.get(facet))
        }
        if query.within is not None:
            self._tests[None] = self._km <= query.within
        self._matching = self._passing(self._tests)
        self.km = np.full(len(columns.ids), np.inf)
        """Of each company's nearest matching branch."""
        np.minimum.at(self.km, self._rows[self._matching], self._km[self._matching])

    def companies(self) -> Mask:
        """Those with a matching branch."""
        return self._columns.only(self._rows[self._matching]) if self._tests else self._columns.everyone()

    def placed(self) -> Mask:
        """Those with a matching branch whose coordinates are known."""
        return self._columns.only(self._rows[self._matching & ~np.isnan(self._values["north"])])

    def of(self, row: int) -> list[tuple[float, int]]:
        """The distance and the position among the addresses of each matching branch, the nearest first."""
        own = np.arange(*np.searchsorted(self._rows, (row, row + 1)))
        own = own[self._matching[own] & (self._values["position"][own] >= 0)]
        return sorted(zip(self._km[own].tolist(), self._values["position"][own].tolist(), strict=True))

    def counts(self, facet: Facet, among: Mask) -> Numbers:
        """By tag, how many of these companies would pass if it were the facet's only choice."""
        passing = among[self._rows] & self._passing([test for test in self._tests if test != facet])
        return self._companies_by_tag(facet, passing)

    def spots(self, among: Mask) -> list[Spot]:
        placed = among[self._rows] & self._matching & ~np.isnan(self._values["north"])
        counts, values = self._companies_by_tag(Facet.TOWN, placed), self._values[placed]
        names = {number: town for town, number in self._columns.tag_numbers[Facet.TOWN].items()}
        _, first = np.unique(values[Facet.TOWN], return_index=True)
        towns = values[first][[Facet.TOWN, "north", "east"]].tolist()
        return [Spot(names[tag], north, east, int(counts[tag])) for tag, north, east in towns]

    def _passing(self, tests: Collection[Facet | None]) -> Mask:
        passing = np.ones(len(self._rows), np.bool_)
        for test in tests:
            passing &= self._tests[test]
        return passing

    def _companies_by_tag(self, facet: Facet, branches: Mask) -> Numbers:
        size = self._columns.tag_count
        pairs = np.sort(self._rows[branches] * size + self._values[facet][branches])
        return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % size, minlength=size)

    def _distances(self, origin: Place) -> Measures:
        north, east = np.radians(self._values["north"]), np.radians(self._values["east"] - origin.longitude)
        home = np.radians(origin.latitude)
        cosines = np.sin(home) * np.sin(north) + np.cos(home) * np.cos(north) * np.cos(east)
        km: Measures = np.nan_to_num((EARTH_RADIUS_KM * np.arccos(cosines.clip(-1, 1))).round(1), nan=np.inf)
        return km


def origin_of(query: Query, base: Questions) -> Origin | None:
    if not (near := query.near.strip()):
        if query.within is not None or query.order is Order.DISTANCE:
            raise MineradorError("a distance needs a place to measure from: give a town or a postcode")
        return None
    places = candidates(near)
    # The rules know whose postcode it is, and the user's own places.
    for row in base.query(_PLACE, _Near=near) if not places or any(map(str.isdigit, near)) else ():
        places = [Place(row["Name"] or near, row["Region"], row["Country"] or "", row["North"], row["East"], 0)]
    if not places:
        advice = f"did you mean {guess}?" if (guess := guess_place(near)) else "try a town with its state or country"
        raise MineradorError(f"no place is called “{near}”; {advice}")
    others = {str(place): place for place in places[1:] if str(place) != str(places[0])}
    return Origin(places[0], tuple(others.values())[:_MOST_NAMESAKES])
