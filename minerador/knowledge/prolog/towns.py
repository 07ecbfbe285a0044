"""What the rules ask of the gazetteer."""

import re

from minerador.knowledge.terms import Compound
from minerador.places.gazetteer import Place, candidates, place_of
from minerador.places.postcodes import postcode_places, towns_beside_postcode

_COORDINATES = re.compile(r"\s*(-?\d{1,2}\.\d+)\s*,\s*(-?\d{1,3}\.\d+)\s*")


def towns_meant(text: str) -> list[Compound]:
    """`town(Name, Region, Country, Latitude, Longitude)` for each place that the text may mean."""
    if (point := _COORDINATES.fullmatch(text)) and abs(float(point[1])) <= 90 and abs(float(point[2])) <= 180:
        return [Compound("town", (text, None, None, float(point[1]), float(point[2])))]
    places = _without_twins(_in_named_state(candidates(text), text)) + postcode_places(text)
    places = places or _without_twins(towns_beside_postcode(text))
    return [Compound("town", (each.name, each.region, each.country, each.latitude, each.longitude)) for each in places]


def _in_named_state(places: list[Place], text: str) -> list[Place]:
    """In `Pasadena, CA` the code is the largest candidate's state, so it does not stand for Canada as well."""
    code = "".join(re.findall(r"\w+", text)[-1:]).upper()
    if places and places[0].region == code:
        return [place for place in places if place.region == code]
    return places


def _without_twins(places: list[Place]) -> list[Place]:
    """The gazetteer may list a town twice, or with a hamlet of its name and state. No text could tell those apart."""
    if len(places) > 1 and len(set(map(str, places))) == 1:
        town = place_of(places[0].name, places[0].region, None, places[0].country)
        return [town] if town else places
    return places
