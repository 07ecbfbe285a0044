"""Mines one site: pages, ontology and models in, one record out."""

from pathlib import Path
from typing import Any

from minerador.extract.claim import Reading
from minerador.extract.labels import label_site
from minerador.extract.registry import EXTRACTORS
from minerador.extract.settle import settle
from minerador.extract.settle.country import decide_country
from minerador.page.site import Site, reading_order
from minerador.record.company import Company
from minerador.record.ontology import Ontology


def read_site(site: Site, ontology: Ontology) -> Reading:
    """The pages go in a fixed order, so that the record does not depend on the order of fetching."""
    pages = tuple(sorted((page for page in site.pages if not page.problem), key=lambda page: reading_order(page.url)))
    return Reading(site.name, pages, ontology, decide_country(site.aliases[-1] if site.aliases else site.name, pages))


def mine_site(site: Site, ontology: Ontology, models: Path | None = None) -> Company:
    """`models` is a folder of models that replace the shipped ones or stand beside them."""
    reading = read_site(site, ontology)
    fields = {field.name: field for field in ontology.fields}
    extractors = dict.fromkeys(field.extractor for field in ontology.fields if field.extractor)
    claims = [claim for name in extractors for claim in EXTRACTORS[name](reading)]
    values: dict[str, list[Any]] = {name: [] for name in fields}
    for claim in settle(claims, reading):
        if not (fields[claim.field].functional and values[claim.field]):
            values[claim.field].append(claim.value)
            values["evidence"].append(claim.evidence())
    company = Company(site.name, aliases=site.aliases, country=reading.country, catalogue_cut=site.catalogue_cut)
    return label_site(company.with_values({name: held for name, held in values.items() if held}), reading, models)
