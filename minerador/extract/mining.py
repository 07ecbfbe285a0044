"""Mines a site: pages, ontology and models in, one record out."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from minerador.extract.labels import label_site
from minerador.fields.claim import Claim, Reading
from minerador.fields.country import decide_country
from minerador.fields.personal.hiding import is_quoted_in
from minerador.ontology import Ontology
from minerador.page.site import Site, reading_order
from minerador.record.company import Company

MAX_REJECTED = 5
"""For each field."""

Note = Callable[[str], object]


def read_site(site: Site, ontology: Ontology, note: Note = lambda _: None) -> Reading:
    """The pages go in a fixed order, so that the record does not depend on the order of fetching."""
    pages = tuple(sorted((page for page in site.pages if not page.problem), key=lambda page: reading_order(page.url)))
    for page in pages:
        for sentence in page.notes:
            note(f"{page.url}: {sentence}")
    country = decide_country(site.aliases[-1] if site.aliases else site.name, pages)
    return Reading(site.name, pages, ontology, country, note)


def mine_site(
    site: Site,
    ontology: Ontology,
    models: Path | None = None,
    *,
    only: Collection[str] | None = None,
    personal: bool = True,
    note: Note = lambda _: None,
) -> Company:
    """`models` is a folder of models that replace the shipped ones or stand beside them.

    `only` names the fields to fill. Without `personal`, named people's contacts are left out.
    `note` is given a sentence for each limit that bites.
    """
    reading = read_site(site, ontology, note)
    wanted = [field for field in ontology.fields if only is None or field.name in only]
    names = [field.name for field in wanted if field.extractor] + ["personal_contacts"] * (not personal)
    kept = {name: reading.kept(name) for name in names}
    values = {name: [claim.value for claim in claims] for name, claims in kept.items()}
    values["evidence"] = [claim.evidence() for claims in kept.values() for claim in claims]
    values |= {"aliases": [*site.aliases], "country": [reading.country], "catalogue_cut": [site.catalogue_cut]}
    users_fields = {field.name: () for field in ontology.fields if not field.shipped}
    company = Company(site.name, extra=users_fields).with_values(values)
    if any(field.classifier for field in wanted):
        company = label_site(company, replace(reading, ontology=replace(ontology, fields=tuple(wanted))), models)
    return company if personal else company.without_personal()


def rejected_claims(site: Site, ontology: Ontology, *, personal: bool = True) -> list[Claim]:
    """The best candidates that lost, field by field, each with its refusal."""
    reading = read_site(site, ontology)
    candidates = (reading.candidates(field.name) for field in ontology.fields if field.extractor)
    lost = [claim for claims in candidates for claim in [each for each in claims if each.refusal][:MAX_REJECTED]]
    hidden = [] if personal else [claim.value for claim in reading.kept("personal_contacts")]
    lost = [claim for claim in lost if not is_quoted_in(str(claim.value), hidden)]
    return [replace(claim, snippet="") if is_quoted_in(claim.snippet, hidden) else claim for claim in lost]
