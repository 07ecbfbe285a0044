"""Mines a site: pages, ontology and models in, one record out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from minerador.extract.labels import label_site
from minerador.extract.registry import EXTRACTORS
from minerador.extract.settle import settle
from minerador.fields.claim import Claim, Reading
from minerador.fields.country import decide_country
from minerador.ontology import Ontology
from minerador.page.site import Site, reading_order
from minerador.record.company import Company


def read_site(site: Site, ontology: Ontology) -> Reading:
    """The pages go in a fixed order, so that the record does not depend on the order of fetching."""
    pages = tuple(sorted((page for page in site.pages if not page.problem), key=lambda page: reading_order(page.url)))
    return Reading(site.name, pages, ontology, decide_country(site.aliases[-1] if site.aliases else site.name, pages))


def mine_site(site: Site, ontology: Ontology, models: Path | None = None) -> Company:
    """`models` is a folder of models that replace the shipped ones or stand beside them."""
    return mine_sites([site], ontology, models)[0]


def mine_sites(sites: Sequence[Site], ontology: Ontology, models: Path | None = None) -> list[Company]:
    """The same records as one site at a time gives, but sooner: each step's code stays in the processor's caches."""
    readings = [read_site(site, ontology) for site in sites]
    proposed: list[list[Claim]] = [[] for _ in sites]
    for name in dict.fromkeys(field.extractor for field in ontology.fields if field.extractor):
        for claims, reading in zip(proposed, readings, strict=True):
            claims += EXTRACTORS[name](reading)
    companies = list(map(_settled_record, sites, readings, proposed))
    return [label_site(company, reading, models) for company, reading in zip(companies, readings, strict=True)]


def _settled_record(site: Site, reading: Reading, claims: list[Claim]) -> Company:
    fields = {field.name: field for field in reading.ontology.fields}
    values: dict[str, list[Any]] = {name: [] for name in fields}
    for claim in settle(claims, reading):
        if not (fields[claim.field].functional and values[claim.field]):
            values[claim.field].append(claim.value)
            values["evidence"].append(claim.evidence())
    company = Company(site.name, aliases=site.aliases, country=reading.country, catalogue_cut=site.catalogue_cut)
    return company.with_values({name: held for name, held in values.items() if held})
