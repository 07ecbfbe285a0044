"""Turns several claims of one value into one claim, whose confidence reflects them all."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from minerador.fields.claim import Claim

Key = TypeVar("Key", bound=Hashable)

MAX_CONFIDENCE = 0.99
OTHER_METHOD_WEIGHT = 0.6
"""One author wrote both the markup and the text, so a second method is less than a second witness."""
OTHER_PAGE_WEIGHT = 0.25
MAX_OTHER_PAGES = 2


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
