"""Lays out the hits' towns by their coordinates. The gazetteer's other towns give the shape of the land."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from minerador.places.gazetteer import towns_within
from minerador.search.query import Origin, Spot

WIDTH, HEIGHT = 900, 480

_MOST_SPOTS = 1000
_BACKDROP_TOWNS = 8000
_MOST_LABELS = 10
_LABEL_ROOM = 150, 26
_SMALLEST_SPAN_DEGREES = 1.0
_MARGIN = 1.25


class Mark(NamedTuple):
    spot: Spot
    x: int
    y: int
    radius: float
    is_labelled: bool


class Plot:
    width, height = WIDTH, HEIGHT

    def __init__(self, spots: list[Spot], unplaced: int, origin: Origin | None) -> None:
        self.unplaced, self.left_out = unplaced, max(0, len(spots) - _MOST_SPOTS)
        spots = sorted(spots, key=lambda spot: (-spot.count, spot.town))[:_MOST_SPOTS]
        points = [(each.latitude, each.longitude) for each in (*spots, *([origin.place] if origin else ()))]
        norths, easts = zip(*points or [(0, 0)], strict=True)
        self._north, self._east = (max(norths) + min(norths)) / 2, (max(easts) + min(easts)) / 2
        self._narrowing = math.cos(math.radians(self._north))
        wide, high = (max(easts) - min(easts)) * self._narrowing, max(norths) - min(norths)
        self._scale = HEIGHT / max(high, wide * HEIGHT / WIDTH, _SMALLEST_SPAN_DEGREES) / _MARGIN
        self.marks = list(self._marks(spots))
        self.origin = origin and self._point(origin.place.latitude, origin.place.longitude)

    def backdrop(self) -> str:
        """An SVG path with a dot for each town."""
        high, wide = HEIGHT / 2 / self._scale, WIDTH / 2 / self._scale / self._narrowing
        box = self._north - high, self._north + high, self._east - wide, self._east + wide
        points = {self._point(town.latitude, town.longitude) for town in towns_within(*box, _BACKDROP_TOWNS)}
        return "".join(f"M{x} {y}h0" for x, y in sorted(points))

    def _point(self, north: float, east: float) -> tuple[int, int]:
        across, down = (east - self._east) * self._narrowing, self._north - north
        return round(WIDTH / 2 + across * self._scale), round(HEIGHT / 2 + down * self._scale)

    def _marks(self, largest_first: list[Spot]) -> Iterator[Mark]:
        labelled: list[tuple[int, int]] = []
        for spot in largest_first:
            x, y = self._point(spot.latitude, spot.longitude)
            has_room = all(abs(x - left) > _LABEL_ROOM[0] or abs(y - top) > _LABEL_ROOM[1] for left, top in labelled)
            if is_labelled := has_room and len(labelled) < _MOST_LABELS:
                labelled.append((x, y))
            yield Mark(spot, x, y, round(4 + 1.5 * math.log2(spot.count), 1), is_labelled)
