"""Fields that users declare in Turtle: by a pattern with cue words, a term list or a schema.org property."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from time import process_time

import regex

from minerador.fields.claim import Claim, Reading, snippet_around
from minerador.fields.weights import Signs
from minerador.ontology import Field, Rule
from minerador.page.page import Page
from minerador.text import fold, tidy

PATTERN_SECONDS = 2.0
CUE_REACH = 80
MAX_VALUE_LENGTH = 500

_WORD = re.compile(r"\w+[+#]*")


class SlowPatternWarning(UserWarning):
    """A user's pattern was given up on one site."""


class TimedPattern:
    """A user's pattern on one site. Once it has used up its time, it warns and matches nothing more."""

    def __init__(self, pattern: regex.Pattern[str], owner: str) -> None:
        self._pattern: regex.Pattern[str] | None = pattern
        self._owner = owner
        self._seconds_left = PATTERN_SECONDS

    def matches(self, text: str) -> list[regex.Match[str]]:
        if self._pattern is None:
            return []
        start = process_time()
        try:
            return list(self._pattern.finditer(text, timeout=max(0.001, self._seconds_left)))
        except TimeoutError:
            self._pattern = None
            message = f"the pattern of {self._owner} took over {PATTERN_SECONDS:g} s and was given up"
            warnings.warn(message, SlowPatternWarning, stacklevel=1)
            return []
        finally:
            self._seconds_left -= process_time() - start


def find(reading: Reading) -> Iterator[Claim]:
    for field in reading.ontology.fields:
        if not (rule := field.rule):
            continue
        if rule.pattern:
            yield from _by_pattern(field, rule, reading.pages)
        for page in reading.pages:
            if rule.terms:
                yield from _by_terms(field, rule, page)
            if rule.schema_property:
                yield from _by_markup(field, rule.schema_property, page)


def _by_pattern(field: Field, rule: Rule, pages: tuple[Page, ...]) -> Iterator[Claim]:
    pattern = regex.compile(rule.pattern or "")
    wanted = "value" if "value" in pattern.groupindex else 0
    timed = TimedPattern(pattern, field.name)
    for page in pages:
        for match in timed.matches(page.text):
            value = tidy(match[wanted] or "")
            if 0 < len(value) <= MAX_VALUE_LENGTH and _is_cued(rule, page.text, *match.span()):
                snippet = snippet_around(page.text, *match.span())
                yield Claim(field.name, value, page, snippet, "pattern", Signs("custom", near_cue=bool(rule.cues)))


def _by_terms(field: Field, rule: Rule, page: Page) -> Iterator[Claim]:
    phrases = _phrases(rule)
    matches = list(_WORD.finditer(page.text))
    words = [fold(match[0]) for match in matches]
    resume = 0
    for start, word in enumerate(words):
        for phrase, name in phrases.get(word, ()) if start >= resume else ():
            if words[start : start + len(phrase)] == phrase:
                resume = start + len(phrase)
                span = matches[start].start(), matches[resume - 1].end()
                if _is_cued(rule, page.text, *span):
                    snippet = snippet_around(page.text, *span)
                    yield Claim(field.name, name, page, snippet, "term", Signs("custom", near_cue=bool(rule.cues)))
                break


@lru_cache(maxsize=64)
def _phrases(rule: Rule) -> dict[str, list[tuple[list[str], str]]]:
    """The words of each spelling with its term, by first word, longest first."""
    phrases: dict[str, list[tuple[list[str], str]]] = {}
    spellings = [(_WORD.findall(fold(text)), term.name) for term in rule.terms for text in (term.name, *term.synonyms)]
    for words, name in sorted(spellings, key=lambda spelling: -len(spelling[0])):
        if words:
            phrases.setdefault(words[0], []).append((words, name))
    return phrases


def _by_markup(field: Field, name: str, page: Page) -> Iterator[Claim]:
    for item in page.items:
        named = [child.text("name") or "" for child in item.children(name)]
        for value in item.texts(name) + named:
            if 0 < len(value) <= MAX_VALUE_LENGTH:
                yield Claim(field.name, value, page, f"{name}: {value}", item.syntax, Signs("custom", in_markup=True))


def _is_cued(rule: Rule, text: str, start: int, end: int) -> bool:
    if not rule.cues:
        return True
    around = fold(text[max(0, start - CUE_REACH) : end + CUE_REACH])
    return any(re.search(rf"(?<!\w){re.escape(fold(cue))}", around) for cue in rule.cues)
