"""Questions to start from, written around this knowledge base's own companies so that each has answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from minerador.knowledge.terms import atom
from minerador.places.gazetteer import candidates
from minerador.record.company import Company
from minerador.search.index import SearchIndex
from minerador.search.query import Count, Facet, Order, Query
from minerador.search.searching import Search
from minerador.web.wording import product_title

Language = Literal["prolog", "sparql"]

_SAMPLE = 10


@dataclass(frozen=True)
class Example:
    language: Language
    title: str
    text: str


def examples_for(index: SearchIndex) -> list[Example]:
    everyone = Search(index, Query(order=Order.PRICE))
    facets = everyone.facets()
    sample = [hit.company for hit in everyone.hits(0, _SAMPLE)]
    return list(chain(_general(sample), _by_industry(facets), _by_place(facets[Facet.TOWN]), _by_product(sample)))


def _general(sample: list[Company]) -> Iterator[Example]:
    yield Example("prolog", "Every company", "company(Site)")
    yield Example("sparql", "Every company", _select("?site ?name", "OPTIONAL { ?company schema:name ?name }"))
    if any(company.name and company.phones for company in sample):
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
    if not priced:
        return
    yield Example("prolog", "Everything with a price", "offer(Site, Product, Price, Currency)")
    if words := next((product.kind for product in priced if product.kind), product_title(priced[0])):
        goal = f"cheapest({atom(words)}, Site, Product, Price, Currency)"
        yield Example("prolog", f"The cheapest {words[:40]}", goal)
    where = "?company schema:makesOffer ?offer .\n  ?offer schema:price ?price .\n"
    where += "  OPTIONAL { ?offer schema:name ?product }\n  OPTIONAL { ?offer schema:priceCurrency ?currency }"
    yield Example("sparql", "The lowest prices", _select("?site ?product ?price ?currency", where, "ORDER BY ?price"))


def _select(columns: str, where: str, ending: str = "") -> str:
    companies = "?company a schema:Organization ; schema:identifier ?site ."
    return f"SELECT {columns} WHERE {{\n  {companies}\n  {where}\n}} {ending}".rstrip()
