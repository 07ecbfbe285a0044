"""Questions to start from, written around this knowledge base's own companies so that each has answers."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from minerador.knowledge.terms import atom
from minerador.places.gazetteer import candidates
from minerador.record.company import Company
from minerador.record.pairing import title as product_title
from minerador.search.index import SearchIndex
from minerador.search.overview import overview
from minerador.search.query import Count, Facet

Language = Literal["prolog", "sparql"]

_SAMPLE = 10


@dataclass(frozen=True)
class Example:
    language: Language
    title: str
    text: str


def examples_for(index: SearchIndex) -> list[Example]:
    numbers = overview(index)
    filled, towns = {each.value for each in numbers.filled if each.count}, numbers.facets[Facet.TOWN]
    sellers = [company for _, company in index.store.records(index.priced(_SAMPLE))]
    return list(chain(_general(filled), _by_industry(numbers.facets), _by_place(towns), _by_product(sellers)))


def _general(filled: set[str]) -> Iterator[Example]:
    yield Example("prolog", "Every company", "company(Site)")
    yield Example("sparql", "Every company", _select("?site ?name", "OPTIONAL { ?company schema:name ?name }"))
    if filled >= {"name", "phones"}:
        yield Example("prolog", "Names and phone numbers", "company_name(Site, Name), phone(Site, Phone)")
        where = "?company schema:name ?name ; schema:telephone ?phone ."
        yield Example("sparql", "Names and phone numbers", _select("?site ?name ?phone", where))


def _by_industry(facets: dict[Facet, list[Count]]) -> Iterator[Example]:
    for industry in facets[Facet.INDUSTRY][:1]:
        yield Example("prolog", f"Companies in {industry.label}", f"industry(Site, {atom(industry.value)})")
        title = "How many in each industry"
        yield Example("prolog", title, "aggregate(count, _Site^industry(_Site, Industry), Companies)")
        where = "?company m:industry/skos:notation ?industry ."
        ending = "GROUP BY ?industry ORDER BY DESC(?companies)"
        yield Example("sparql", title, _select("?industry (COUNT(?site) AS ?companies)", where, ending))
        yield Example("prolog", "In the thesis's own words", "ramo(E, Ramo)")


def _by_place(towns: list[Count]) -> Iterator[Example]:
    if town := next((town.value for town in towns if len(candidates(town.value)) == 1), None):
        goal = f"near(Site, {atom(town)}, Km), Km =< 100"
        yield Example("prolog", f"Within 100 km of {town.partition(',')[0]}", goal)
    if towns:
        where = "?company schema:address/schema:addressLocality ?city ."
        yield Example("sparql", "Where each company is", _select("?site ?city", where, "ORDER BY ?city"))


def _by_product(sample: list[Company]) -> Iterator[Example]:
    priced = [product for company in sample for product in company.products if product.price is not None]
    if not (currency := priced and priced[0].currency):
        return
    priced = [product for product in priced if product.currency == currency]
    goal = f"order_by([asc(Price)], distinct(offer(Site, Product, Price, {atom(currency)})))"
    yield Example("prolog", f"The lowest prices in {currency}", goal)
    if words := next((product.kind for product in priced if product.kind), product_title(priced[0])):
        goal = f"distinct(cheapest({atom(words)}, Site, Product, Price, {atom(currency)}))"
        yield Example("prolog", f"The cheapest {words[:40]}", goal)
    where = "?company schema:makesOffer ?offer .\n"
    where += f"  ?offer schema:price ?price ; schema:priceCurrency {json.dumps(currency)} .\n"
    where += "  OPTIONAL { ?offer schema:name ?product }"
    query = _select("?site ?product ?price", where, "ORDER BY ?price")
    yield Example("sparql", f"The lowest prices in {currency}", query)


def _select(columns: str, where: str, ending: str = "") -> str:
    companies = "?company a schema:Organization ; schema:identifier ?site ."
    return f"SELECT DISTINCT {columns} WHERE {{\n  {companies}\n  {where}\n}} {ending}".rstrip()
