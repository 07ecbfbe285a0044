"""The passage of a page that best shows what was searched for."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from minerador.answers.pages.stems import stems_in
from minerador.answers.pages.texts import LINE_BREAK, Text
from minerador.answers.pages.wanted import Wanted

LENGTH, LEAD = 26, 6
"""In words: all of a snippet, and what comes before its first match."""
MAX_WORD_CHARACTERS = 60
HIDDEN = "[hidden]"

_WORD = re.compile(rf"\S{{1,{MAX_WORD_CHARACTERS}}}")
_PHONE = re.compile(r"[+(]{0,2}\d(?:[ ()./·•\u2010-\u2015-]{0,3}\d){6,}")


class Snippet(NamedTuple):
    text: str
    words: list[str]
    """The matches, as they stand in it."""


class _Match(NamedTuple):
    first: int
    last: int
    need: int


def snippet_of(text: Text, wanted: Wanted, *, contacts: bool) -> Snippet:
    body = text.own if contacts else _without_contacts(text.own)
    words = list(_WORD.finditer(body))
    matches = sorted(_matches([word[0] for word in words], wanted.phrases(text.language), text.language))
    best = _richest(matches)
    start = max(0, best.first - LEAD)
    end = min(len(words), max(start + LENGTH, best.last + 1))

    def between(first: int, last: int) -> str:
        return body[words[first].start() : words[last].end()]

    shown = (between(each.first, each.last) for each in matches if start <= each.first and each.last < end)
    passage = "… " * (start > 0) + between(start, end - 1).strip(LINE_BREAK) + " …" * (end < len(words))
    return Snippet(passage, list(dict.fromkeys(word.strip(".,;:!?()\"'“”") for word in shown)))


def _matches(words: list[str], phrases: list[tuple[str, ...]], language: str) -> Iterator[_Match]:
    stems_of = {word: stems_in(word, language) for word in set(words)}
    stems = [stem for word in words for stem in stems_of[word]]
    places = [place for place, word in enumerate(words) for _ in stems_of[word]]
    for need, phrase in enumerate(phrases):
        for at, stem in enumerate(stems):
            if stem == phrase[0] and tuple(stems[at : at + len(phrase)]) == phrase:
                yield _Match(places[at], places[at + len(phrase) - 1], need)


def _richest(matches: list[_Match]) -> _Match:
    """The first match that has the most different needs close behind it."""
    best, most = _Match(0, 0, 0), 0
    window: deque[_Match] = deque()
    needs: Counter[int] = Counter()
    for match in matches:
        while window and match.last - window[0].first >= LENGTH - LEAD:
            needs[window.popleft().need] -= 1
        window.append(match)
        needs[match.need] += 1
        if len(+needs) > most:
            best, most = window[0], len(+needs)
    return best


def _without_contacts(text: str) -> str:
    """Every e-mail address and all that may be a phone: the record no longer tells which are a person's."""
    from minerador.fields.email.value import find_emails, find_spelt_emails

    for find in (find_emails, find_spelt_emails):
        edges = [0, *(edge for written in find(text) for edge in (written.start, written.end)), len(text)]
        text = HIDDEN.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return _PHONE.sub(HIDDEN, text)
