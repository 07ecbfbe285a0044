"""What the index holds of one company."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from minerador.classify.schemes import SCHEMES, code_title
from minerador.fields.address.value import Address
from minerador.knowledge.keys import phrase
from minerador.learning.suggesting import Doubt, doubt_of
from minerador.ontology import Field, Ontology
from minerador.places.gazetteer import Place, place_of
from minerador.places.regions import regions_named
from minerador.record.company import Company
from minerador.search.matching import phone_key
from minerador.search.query import PLACE_FACETS, Facet
from minerador.text import fold

Tag = tuple[Facet, str | None]


class Branch(NamedTuple):
    north: float
    east: float
    position: int
    tags: list[Tag]
    """One for each of `PLACE_FACETS`."""


@dataclass(frozen=True)
class Entry:
    site: str
    sort_name: str
    filled: str
    """The names of the fields that have a value, set apart by spaces."""
    products: int
    currencies: Counter[str]
    """How many of its prices are in each."""
    tags: set[Tag]
    branches: list[Branch]
    words: tuple[str, str, str, str]
    """Its names, all that is said about it, its towns and its phones."""
    doubts: dict[str, Doubt]
    """By category."""


def reported_fields(ontology: Ontology) -> list[Field]:
    """The fields that mining fills."""
    return [field for field in ontology.fields if field.extractor or field.classifier or field.rule]


class EntryMaker:
    def __init__(self, ontology: Ontology) -> None:
        self._reported = reported_fields(ontology)
        self._classified = [field for field in ontology.fields if field.classifier]
        # Many companies share a town, and each look-up is a query.
        self._place_of = lru_cache(maxsize=50_000)(place_of)

    def entry(self, company: Company) -> Entry:
        branches = list(self._branches(company))
        tags: list[Tag] = [(Facet.INDUSTRY, company.industry), *((Facet.TRADE, code) for code in company.naics[:1])]
        tags += [(Facet.ACTIVITY, activity) for activity in company.activities]
        tags += [tag for branch in branches for tag in branch.tags]
        phones = (*company.phones, *company.faxes, *company.whatsapp, *(each.phone for each in company.addresses))
        return Entry(
            site=company.site,
            sort_name=fold(company.name or company.site).lstrip("\"'“‘(#*@ "),
            filled=" ".join(field.name for field in self._reported if company.values_of(field.name)),
            products=len(company.products),
            currencies=Counter(each.currency for each in company.products if each.currency and each.price is not None),
            tags={tag for tag in tags if tag[1]},
            branches=branches,
            words=(
                _searchable((company.name, company.legal_name, company.site, *company.aliases)),
                _searchable(self._about(company)),
                _searchable(part for address in company.addresses for part in (address.city, address.region)),
                " ".join(map(phone_key, filter(None, phones))),
            ),
            doubts={field.name: doubt for field in self._classified if (doubt := doubt_of(company, field))},
        )

    def _branches(self, company: Company) -> Iterator[Branch]:
        for position, address in (*enumerate(company.addresses), (-1, Address())):
            country = address.country or company.country
            place = self._place_of(address.city, address.region, address.postcode, country) if position >= 0 else None
            town, region, country = _whereabouts(address, place, company.country)
            names = (
                country,
                region and f"{region}, {country}",
                town and ", ".join(filter(None, (town, region, country))),
            )
            point = (place.latitude, place.longitude) if place else (math.nan, math.nan)
            yield Branch(*point, position, list(zip(PLACE_FACETS, names, strict=True)))

    def _about(self, company: Company) -> Iterator[str | None]:
        yield company.description
        for field in self._classified:
            for label in company.values_of(field.name) if field.shipped else ():
                yield from (concept.english, concept.portuguese) if (concept := field.concept(label)) else (label,)
        yield from (code_title(scheme, code) for scheme in SCHEMES for code in getattr(company, scheme)[:1])
        for name in ("addresses", "emails", "tax_ids", *company.extra):
            yield from map(str, company.values_of(name))
        yield from (column.value for column in company.columns)


def _searchable(texts: Iterable[str | None]) -> str:
    return phrase(" ".join(filter(None, texts)))


def _whereabouts(address: Address, place: Place | None, home: str | None) -> tuple[str | None, str | None, str | None]:
    """The gazetteer's spelling where it knows the town, so that `SAO PAULO` and `São Paulo` count as one."""
    if place:
        return place.name, place.region, place.country
    country = address.country or home
    regions = regions_named(address.region, country) if address.region and country else []
    return address.city and address.city.title(), regions[0].code if regions else None, country
