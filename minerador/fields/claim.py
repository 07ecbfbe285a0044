"""What extractors read, and what they propose."""

import re
from dataclasses import dataclass
from typing import Any

from minerador.ontology import Ontology
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.record.company import Evidence
from minerador.text import tidy

MAX_SNIPPET = 240

_FIRST_WORD = re.compile(r"^\S*\s")


@dataclass(frozen=True)
class Reading:
    """One site, ready to be mined."""

    site: str
    pages: tuple[Page, ...]
    """The readable pages, the home page first."""
    ontology: Ontology
    country: str | None = None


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

    def evidence(self) -> Evidence:
        url, fetched_at = (self.page.url, self.page.fetched_at) if self.page else (None, None)
        snippet = tidy(self.snippet)[:MAX_SNIPPET].rstrip() or None
        return Evidence(self.field, str(self.value), url, snippet, self.method, round(self.confidence, 2), fetched_at)


def snippet_around(text: str, start: int, end: int) -> str:
    """The part of a text that shows `text[start:end]` among its neighbouring words."""
    margin = max(0, (MAX_SNIPPET - (end - start)) // 3)
    first = max(0, start - margin)
    # A word that the margin cuts is left out.
    before = _FIRST_WORD.sub("", text[first - 1 : start]) if first else text[:start]
    after = text[end : end + margin + 1]
    return before + text[start:end] + (after.rpartition(" ")[0] or after[:margin] if len(after) > margin else after)
