"""Fields that users declare in Turtle: by a pattern with cue words, a term list or a schema.org property."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from time import process_time

import regex

from minerador.fields.claim import Claim, Reading, snippet_around
from minerador.fields.own_types import read_typed
from minerador.fields.weights import Signs
from minerador.ontology import Datatype, Field, Rule
from minerador.page.page import Page
from minerador.text import fold, tidy
from minerador.words import cues, words_of

PATTERN_SECONDS = 2.0
CUE_REACH = 80
MAX_VALUE_LENGTH = 500
DENIAL_REACH = 4
"""In words."""

_CLAUSE_END = re.compile(r"[.,;:!?\n]")
_ANSWER = re.compile(r" ?[:?]\s*(\w+) ?(?:[.,\n]|$)")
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
        for claim in _texts(field, field.rule, reading) if field.rule else ():
            value = read_typed(field, claim.value, reading.country)
            yield claim.refused(f"it reads as no {field.value_type}") if value is None else replace(claim, value=value)


def _texts(field: Field, rule: Rule, reading: Reading) -> Iterator[Claim]:
    if rule.pattern:
        yield from _by_pattern(field, rule, reading)
    for page in reading.pages:
        if rule.terms:
            yield from _by_terms(field, rule, page, reading.country)
        if rule.schema_property:
            yield from _by_markup(field, rule.schema_property, page)


def _as_yes_or_no(field: Field, value: str, page: Page, span: tuple[int, int], country: str | None) -> str:
    """For a field of yes or no, a mention is a yes unless a denial stands just before it, or `no` as its answer."""
    if field.datatype is not Datatype.BOOLEAN or read_typed(field, value, None) is not None:
        return value
    start, end = span
    clause = _CLAUSE_END.split(page.text[max(0, start - CUE_REACH) : start])[-1]
    answer = _ANSWER.match(page.text, end)
    # In Portuguese, `no` is "in the".
    languages = ("pt",) if country in ("BR", "PT") else None
    is_denied = cues("custom.denials", languages=languages).among(words_of(clause)[-DENIAL_REACH:])
    return "no" if is_denied or (answer and answer[1] in cues("custom.no")) else "yes"


def _by_pattern(field: Field, rule: Rule, reading: Reading) -> Iterator[Claim]:
    pattern = regex.compile(rule.pattern or "")
    wanted = "value" if "value" in pattern.groupindex else 0
    timed = TimedPattern(pattern, field.name)
    for page in reading.pages:
        for match in timed.matches(page.text):
            value = tidy(match[wanted] or "")
            if 0 < len(value) <= MAX_VALUE_LENGTH and _is_cued(rule, page.text, *match.span()):
                snippet = snippet_around(page.text, *match.span())
                value = _as_yes_or_no(field, value, page, match.span(), reading.country)
                yield Claim(field.name, value, page, snippet, "pattern", Signs("custom", near_cue=bool(rule.cues)))


def _by_terms(field: Field, rule: Rule, page: Page, country: str | None) -> Iterator[Claim]:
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
                    value = _as_yes_or_no(field, name, page, span, country)
                    yield Claim(field.name, value, page, snippet, "term", Signs("custom", near_cue=bool(rule.cues)))
                break


@lru_cache(maxsize=64)  # Else a long list of terms would be folded again for each page.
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
