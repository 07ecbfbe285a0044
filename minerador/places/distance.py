"""Distances over the Earth's surface."""

from math import asin, cos, radians, sin, sqrt

from minerador.places.gazetteer import Place

EARTH_RADIUS_KM = 6371.0088


def distance_km(a: Place, b: Place) -> float:
    """The great-circle distance, by the haversine formula."""
    north, east = radians(b.latitude - a.latitude), radians(b.longitude - a.longitude)
    haversine = sin(north / 2) ** 2 + cos(radians(a.latitude)) * cos(radians(b.latitude)) * sin(east / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(min(1.0, sqrt(haversine)))
