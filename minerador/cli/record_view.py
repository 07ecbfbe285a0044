"""One record as text for a terminal."""

from collections.abc import Iterator

from minerador.ontology import Ontology
from minerador.record.company import Company, Evidence
from minerador.record.plain import values_with_evidence
from minerador.text import tidy

_INDENT = 17


def record_lines(company: Company, ontology: Ontology, *, with_evidence: bool = True) -> Iterator[str]:
    shown = None
    for field, value, evidence in values_with_evidence(company, ontology):
        yield f"{field.label if field is not shown else '':{_INDENT - 1}} {tidy(str(value))}"
        shown = field
        if evidence and with_evidence:
            yield from (" " * (_INDENT + 2) + tidy(line) for line in _evidence_lines(evidence))
    if with_evidence:
        for guess in company.guesses:
            title = "Best guesses" if guess is company.guesses[0] else ""
            text = f"{guess.category}: {guess.label} {guess.confidence or 0:.2f}"
            yield f"{title:{_INDENT}}" + tidy(f"{text} ({guess.words})" if guess.words else text)


def _evidence_lines(evidence: Evidence) -> Iterator[str]:
    confidence = None if evidence.confidence is None else f"confidence {evidence.confidence:.2f}"
    yield ", ".join(filter(None, (evidence.method, confidence, evidence.page, (evidence.fetched_at or "")[:10])))
    if evidence.snippet:
        yield f"“{evidence.snippet}”"
