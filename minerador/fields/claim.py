"""What a field's rules read, and what they propose."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from minerador.fields import step_of
from minerador.fields.evidence import Evidence
from minerador.fields.weights import Signs
from minerador.ontology import Ontology
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.text import tidy

MAX_SNIPPET = 240
TOO_UNSURE = "too little speaks for it"
OUTRANKED = "another value ranks higher"

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

_FIRST_WORD = re.compile(r"^\S*\s")


@dataclass(frozen=True, slots=True)
class Claim:
    """A value that one place on one page proposes for a field."""

    field: str
    value: Any
    page: Page | None
    snippet: str
    method: str
    signs: Signs
    line: Line | None = None
    """Where it stood, so that the settling step can look at its surroundings."""
    refusal: str | None = None
    """Why it cannot be kept whatever its signs, in plain words: "its check digit fails"."""

    @property
    def confidence(self) -> float:
        return self.signs.confidence

    @property
    def is_sure_enough(self) -> bool:
        return self.signs.are_enough

    def noting(self, **noticed: float) -> "Claim":
        return replace(self, signs=self.signs.plus(**noticed))

    def refused(self, reason: str | None) -> "Claim":
        """The claim with this refusal, unless there is none or it has one already."""
        return replace(self, refusal=reason) if reason and not self.refusal else self

    def evidence(self) -> Evidence:
        url, fetched_at = (self.page.url, self.page.fetched_at) if self.page else (None, None)
        if self.page and self.line:
            url = self.page.url_of(self.line.element)
        snippet = tidy(self.snippet)[:MAX_SNIPPET].rstrip() or None
        confidence, signs = round(self.confidence, 2), " ".join(self.signs.names()) or None
        return Evidence(self.field, str(self.value), url, snippet, self.method, confidence, fetched_at, signs)


@dataclass(frozen=True)
class Reading:
    """One site, being mined. Each home is asked once, when a field of it is first wanted."""

    site: str
    pages: tuple[Page, ...]
    """The readable pages, the home page first."""
    ontology: Ontology
    country: str | None = None
    note: Callable[[str], object] = lambda _: None
    """Takes a sentence for the site's reason, such as a limit that bit."""
    _done: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def once(self, read: Callable[["Reading"], Result]) -> Result:
        """Shares a reading of the whole site among the homes."""
        if read not in self._done:
            self._done[read] = read(self)
        return cast(Result, self._done[read])

    def candidates(self, name: str) -> list[Claim]:
        """One claim for each value that was proposed for a field, best first. Those that lost have a refusal."""
        wanted = self.ontology.field(name)
        judged, is_filled = [], False
        for claim in self._of_home(wanted.extractor or ""):
            if claim.field == name:
                claim = claim.refused(OUTRANKED if is_filled else None if claim.is_sure_enough else TOO_UNSURE)
                is_filled = is_filled or (wanted.functional and not claim.refusal)
                judged.append(claim)
        return judged

    def kept(self, name: str) -> list[Claim]:
        """The claims that a field keeps. One field's rules may ask this of another, as a branch does for its phone."""
        return [claim for claim in self.candidates(name) if not claim.refusal]

    def _of_home(self, home: str) -> list[Claim]:
        if home not in self._done:
            find, settle = step_of(home, "find"), step_of(home, "settle")
            claims = list(find(self)) if find else []
            self._done[home] = list(settle(claims, self)) if settle else one_per_value(claims)
        return cast(list[Claim], self._done[home])


def merged(claims: Sequence[Claim]) -> Claim:
    """The best of some claims of one value, with the support of the others. It is refused only if they all are.

    The table needs the sign `on_several_pages`. Repeats on one page add nothing.
    """
    best, *others = best_first([claim for claim in claims if not claim.refusal] or claims)
    signs = best.signs
    for other in others:
        signs = signs.with_support_of(other.signs)
    is_widespread = any(other.page is not best.page for other in others)
    return replace(best, signs=signs.plus(on_several_pages=True) if is_widespread else signs)


def one_per_value(claims: Iterable[Claim]) -> list[Claim]:
    """One merged claim for each distinct value, best first."""
    return best_first(map(merged, group_by(claims, lambda claim: (claim.field, claim.value)).values()))


def best_first(claims: Iterable[Claim]) -> list[Claim]:
    """Equal claims keep their order, which is that of the pages."""
    return sorted(claims, key=lambda claim: -claim.signs.score)


def group_by(claims: Iterable[Claim], key: Callable[[Claim], Key]) -> dict[Key, list[Claim]]:
    groups: dict[Key, list[Claim]] = {}
    for claim in claims:
        groups.setdefault(key(claim), []).append(claim)
    return groups


def snippet_around(text: str, start: int, end: int) -> str:
    """The part of a text that shows `text[start:end]` among its neighbouring words."""
    margin = max(0, (MAX_SNIPPET - (end - start)) // 3)
    first = max(0, start - margin)
    # A word that the margin cuts is left out.
    before = _FIRST_WORD.sub("", text[first - 1 : start]) if first else text[:start]
    after = text[end : end + margin + 1]
    return before + text[start:end] + (after.rpartition(" ")[0] or after[:margin] if len(after) > margin else after)
