"""The passage of a page that best shows what was searched for."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from minerador.answers.pages.stems import stems_in
from minerador.answers.pages.texts import LINE_BREAK, Text
from minerador.answers.pages.wanted import MAX_WORDS, Wanted

LENGTH, LEAD = 26, 6
"""In words: all of a snippet, and what comes before its first match."""
MAX_WORD_CHARACTERS = 60
STRETCH = 100
"""Only this many words are read one by one, which makes a long page's snippet several times quicker."""
HIDDEN = "[hidden]"

_WORD = re.compile(rf"\S{{1,{MAX_WORD_CHARACTERS}}}\s*")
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
    words = _WORD.findall(text.own if contacts else _without_contacts(text.own))
    phrases = wanted.phrases(text.language)
    stretch = _richest_stretch(words, phrases, text.language)
    matches = sorted(_matches(words, stretch, phrases, text.language))
    best = _richest(matches)
    start = max(0, best.first - LEAD)
    end = max(start + LENGTH, best.last + 1)
    shown = ("".join(words[first : last + 1]) for first, last, _ in matches if start <= first and last < end)
    passage = "… " * (start > 0) + "".join(words[start:end]).strip(LINE_BREAK) + " …" * (end < len(words))
    return Snippet(passage, list(dict.fromkeys(word.strip(" .,;:!?()\"'“”") for word in shown)))


def _richest_stretch(words: list[str], phrases: list[tuple[str, ...]], language: str) -> range:
    best, most = range(0), 0
    for start in range(0, len(words), STRETCH):
        stretch = range(start, min(len(words), start + STRETCH + MAX_WORDS))
        stems = " ".join(["", *stems_in("".join(words[start : stretch.stop]), language), ""])
        if (count := sum(f" {' '.join(phrase)} " in stems for phrase in phrases)) > most:
            best, most = stretch, count
        if most == len(phrases):
            break
    return best


def _matches(words: list[str], stretch: range, phrases: list[tuple[str, ...]], language: str) -> Iterator[_Match]:
    placed = [(place, stem) for place in stretch for stem in stems_in(words[place], language)]
    stems = [stem for _, stem in placed]
    for need, phrase in enumerate(phrases):
        for at, stem in enumerate(stems):
            if stem == phrase[0] and tuple(stems[at : at + len(phrase)]) == phrase:
                yield _Match(placed[at][0], placed[at + len(phrase) - 1][0], need)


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
