"""Counts companies by facet, and names each value for people."""

from collections.abc import Callable, Sequence
from heapq import nsmallest

from minerador.classify.schemes import code_title
from minerador.ontology import Field, Ontology
from minerador.places.countries import countries
from minerador.places.regions import regions_named
from minerador.search.columns import Columns
from minerador.search.query import Count, Facet

MOST_VALUES = 30


def label_of(field: Field, value: str) -> str:
    """A label's English name. A model of the user's own may give labels that the ontology does not list."""
    concept = field.concept(value)
    return concept.english if concept else value


def country_name(code: str) -> str:
    country = countries().get(code)
    return country.names[0] if country else code


def trade_title(code: str) -> str:
    return code_title("naics", code) or code


def facet_counts(
    facet: Facet,
    columns: Columns,
    by_tag: list[int],
    ontology: Ontology,
    chosen: Sequence[str] = (),
    whole: bool = False,
) -> list[Count]:
    """The chosen values, whatever their count, and the commonest others, or with `whole` all; the largest first."""
    counts = {value: by_tag[number] for value, number in columns.tag_numbers[facet].items() if by_tag[number]}

    def largest_first(value: str) -> tuple[int, str]:
        return -counts.get(value, 0), value

    shown = sorted(
        {*chosen, *nsmallest(len(counts) if whole else MOST_VALUES, counts, largest_first)}, key=largest_first
    )
    label = _labeller(facet, ontology)
    return [Count(value, label(value), counts.get(value, 0)) for value in shown]


def _labeller(facet: Facet, ontology: Ontology) -> Callable[[str], str]:
    if facet in (Facet.INDUSTRY, Facet.ACTIVITY):
        field = ontology.field(facet)
        return lambda value: label_of(field, value)
    if facet is Facet.TRADE:
        return trade_title
    return country_name if facet is Facet.COUNTRY else _region_name if facet is Facet.REGION else str


def _region_name(value: str) -> str:
    code, _, country = value.rpartition(", ")
    regions = regions_named(code, country)
    is_abbreviation = code.isupper() and regions and regions[0].names
    return f"{regions[0].names[0]}, {country}" if is_abbreviation else value
