"""Claims whose confidence is a number set by their rule, for the fields that do not yet name their signs."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from minerador.fields.claim import MAX_SNIPPET
from minerador.fields.evidence import Evidence
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.text import tidy

Key = TypeVar("Key", bound=Hashable)

MAX_CONFIDENCE = 0.99
OTHER_METHOD_WEIGHT = 0.6
"""One author wrote both the markup and the text, so a second method is less than a second witness."""
OTHER_PAGE_WEIGHT = 0.25
MAX_OTHER_PAGES = 2


@dataclass(frozen=True, slots=True)
class Claim:
    """A value that one place on one page proposes for a field."""

    field: str
    value: Any
    page: Page | None
    snippet: str
    method: str
    confidence: float
    line: Line | None = None
    """Where it stood, so that the settling step can look at its surroundings."""

    refusal: str | None = None
    is_sure_enough = True

    def refused(self, reason: str | None) -> "Claim":
        return replace(self, refusal=reason) if reason else self

    def evidence(self) -> Evidence:
        url, fetched_at = (self.page.url, self.page.fetched_at) if self.page else (None, None)
        snippet = tidy(self.snippet)[:MAX_SNIPPET].rstrip() or None
        return Evidence(self.field, str(self.value), url, snippet, self.method, round(self.confidence, 2), fetched_at)


def combined_confidence(claims: Sequence[Claim]) -> float:
    """The best claim's confidence, raised by each other method and a little by other pages. Repeats add nothing."""
    by_method: dict[str, float] = {}
    for claim in claims:
        by_method[claim.method] = max(claim.confidence, by_method.get(claim.method, 0.0))
    best, *others = sorted(by_method.values(), reverse=True)
    doubt = 1 - best
    for confidence in others:
        doubt *= 1 - OTHER_METHOD_WEIGHT * confidence
    other_pages = min(len({claim.page for claim in claims}) - 1, MAX_OTHER_PAGES)
    doubt *= (1 - OTHER_PAGE_WEIGHT * best) ** other_pages
    return max(best, min(1 - doubt, MAX_CONFIDENCE))


def combine(claims: Sequence[Claim]) -> Claim:
    """The best of some claims of one value, with the confidence of them all."""
    return replace(max(claims, key=lambda claim: claim.confidence), confidence=combined_confidence(claims))


def group_by(claims: Iterable[Claim], key: Callable[[Claim], Key]) -> dict[Key, list[Claim]]:
    groups: dict[Key, list[Claim]] = {}
    for claim in claims:
        groups.setdefault(key(claim), []).append(claim)
    return groups


def best_first(claims: Iterable[Claim]) -> list[Claim]:
    """Equal claims keep their order, which is that of the pages."""
    return sorted(claims, key=lambda claim: -claim.confidence)


def one_per_value(claims: Iterable[Claim]) -> list[Claim]:
    """One combined claim for each distinct value, best first."""
    return best_first(map(combine, group_by(claims, lambda claim: claim.value).values()))
