"""One record as text for a terminal."""

from collections.abc import Iterator

from minerador.classify.schemes import code_title
from minerador.fields.reasons import reasons
from minerador.ontology import Field, Ontology
from minerador.page.site import Site
from minerador.record.company import Company, Evidence
from minerador.record.plain import values_with_evidence
from minerador.text import tidy

_INDENT = 17


def record_lines(company: Company, ontology: Ontology, *, with_evidence: bool = True) -> Iterator[str]:
    shown = None
    for field, value, evidence in values_with_evidence(company, ontology):
        yield f"{field.label if field is not shown else '':{_INDENT - 1}} {tidy(_titled(field, value))}"
        shown = field
        if evidence and with_evidence:
            yield from _evidence_lines(field, evidence)
    if with_evidence:
        for guess in company.guesses:
            title = "Best guesses" if guess is company.guesses[0] else ""
            text = f"{guess.category}: {guess.label} {guess.confidence or 0:.2f}"
            yield f"{title:{_INDENT}}" + tidy(f"{text} ({guess.words})" if guess.words else text)


def rejected_lines(site: Site, ontology: Ontology, *, personal: bool) -> Iterator[str]:
    """The best candidates that lost, worked out again from the site's stored pages."""
    from minerador.extract.mining import rejected_claims

    claims = rejected_claims(site, ontology, personal=personal)
    yield "Rejected candidates" if claims else "No candidate was rejected." if site.pages else "It has no stored pages."
    for claim in claims:
        field = ontology.field(claim.field)
        yield f"{field.label:{_INDENT - 1}} " + tidy(f"{claim.value}: {claim.refusal}")
        yield from _evidence_lines(field, claim.evidence())


def _titled(field: Field, value: object) -> str:
    title = code_title(field.name, str(value)) if field.shipped else None
    return f"{value} {title}" if title else str(value)


def _evidence_lines(field: Field, evidence: Evidence) -> Iterator[str]:
    confidence = None if evidence.confidence is None else f"confidence {evidence.confidence:.2f}"
    source = ", ".join(filter(None, (evidence.method, confidence, evidence.page, (evidence.fetched_at or "")[:10])))
    lines = source, evidence.snippet and f"“{evidence.snippet}”", reasons(field, evidence)
    return (" " * (_INDENT + 2) + tidy(line) for line in lines if line is not None)
