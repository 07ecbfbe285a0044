"""What the index holds of one company."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from minerador.fields.address.value import Address
from minerador.fields.product.kinds import product_kinds
from minerador.knowledge.keys import KindNames, phrase
from minerador.learning.suggesting import Doubt, doubt_of
from minerador.ontology import Field, Ontology
from minerador.places.gazetteer import Place, place_of
from minerador.places.regions import regions_named
from minerador.record.company import Company, Product
from minerador.search.query import Facet
from minerador.text import fold

_CONTACTS = ("phones", "faxes", "whatsapp", "emails", "tax_ids")


@dataclass(frozen=True)
class Entry:
    sort_name: str
    filled: str
    """The names of the fields that have a value, set apart by spaces."""
    tags: set[tuple[Facet, str]]
    branches: list[tuple[float, float, float, int]]
    """The direction and position of each address whose town is known."""
    offers: list[tuple[float, int, str]]
    """Each product's price, position and currency, the cheapest first. An unknown price is infinite."""
    names: str
    about: str
    seller: str
    goods: list[str]
    doubts: dict[str, Doubt]
    """By category."""


def reported_fields(ontology: Ontology) -> list[Field]:
    """The fields that mining fills."""
    return [field for field in ontology.fields if field.extractor or field.classifier or field.rule]


def direction(place: Place) -> tuple[float, float, float]:
    """The unit vector from the Earth's centre, so that the cosine of a distance is a dot product."""
    north, east = math.radians(place.latitude), math.radians(place.longitude)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


class EntryMaker:
    def __init__(self, ontology: Ontology) -> None:
        self.kinds = KindNames(product_kinds(ontology))
        self._reported = reported_fields(ontology)
        self._classified = [field for field in ontology.fields if field.classifier]
        self._place_of = lru_cache(maxsize=50_000)(place_of)

    def entry(self, company: Company) -> Entry:
        places = [
            self._place_of(address.city, address.region, address.postcode, address.country or company.country)
            for address in company.addresses
        ]
        names = self.kinds.searchable(company.name, company.legal_name, company.site, *company.aliases)
        towns = phrase(" ".join(filter(None, (part for at in company.addresses for part in (at.city, at.region)))))
        return Entry(
            sort_name=fold(company.name or company.site).lstrip("\"'“‘(#*@ "),
            filled=" ".join(field.name for field in self._reported if company.values_of(field.name)),
            tags={(facet, value) for facet, value in _tags(company, places) if value},
            branches=[(*direction(place), position) for position, place in enumerate(places) if place],
            offers=sorted(_offer(position, product) for position, product in enumerate(company.products)),
            names=names,
            about=self.kinds.searchable(*self._about(company)),
            seller=towns + names,
            goods=[self._goods(product) for product in company.products],
            doubts={field.name: doubt for field in self._classified if (doubt := doubt_of(company, field))},
        )

    def _about(self, company: Company) -> Iterator[str | None]:
        yield company.description
        for field in self._classified:
            for label in company.values_of(field.name) if field.shipped else ():
                yield from (concept.english, concept.portuguese) if (concept := field.concept(label)) else (label,)
        yield from map(str, company.addresses)
        yield from (value for name in (*_CONTACTS, *company.extra) for value in map(str, company.values_of(name)))
        yield from (column.value for column in company.columns)

    def _goods(self, product: Product) -> str:
        parts = (product.name, product.kind, product.specialization, product.brand, product.sku, product.gtin)
        return self.kinds.searchable(*parts)


def _offer(position: int, product: Product) -> tuple[float, int, str]:
    if product.price is None:
        return math.inf, position, ""
    return float(product.price), position, product.currency or ""


def _tags(company: Company, places: list[Place | None]) -> Iterator[tuple[Facet, str | None]]:
    yield Facet.INDUSTRY, company.industry
    yield from ((Facet.ACTIVITY, activity) for activity in company.activities)
    yield Facet.COUNTRY, company.country
    for address, place in zip(company.addresses, places, strict=True):
        town, region, country = _whereabouts(address, place, company.country)
        yield Facet.COUNTRY, country
        yield Facet.REGION, region and f"{region}, {country}"
        yield Facet.TOWN, town and ", ".join(filter(None, (town, region, country)))


def _whereabouts(address: Address, place: Place | None, home: str | None) -> tuple[str | None, str | None, str | None]:
    """The gazetteer's spelling where it knows the town, so that `SAO PAULO` and `São Paulo` count as one."""
    if place:
        return place.name, place.region, place.country
    country = address.country or home
    regions = regions_named(address.region, country) if address.region and country else []
    return address.city and address.city.title(), regions[0].code if regions else None, country
