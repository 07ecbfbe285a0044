"""Splits German and Dutch compound words into words that the shipped models know: `Dachsanierung`, `fietsverhuur`."""

from collections.abc import Iterable, Mapping
from functools import cache

from minerador.classify.tokens import MAX_WORD_LENGTH
from minerador.resources import resource

MIN_PART = 3
MIN_LONE_PART = 6
"""A word this long counts even where the rest of the compound is unknown. Shorter ones turn up by chance."""

_ENDINGS = ("", "s", "n", "e", "en", "es", "er")
"""What joins two parts, or ends the last."""


class Splitter:
    def __init__(self, words: Iterable[str]) -> None:
        self._forms: Mapping[str, str] = _forms_of([word for word in words if len(word) >= MIN_PART])

    def parts(self, word: str) -> tuple[str, ...]:
        """Nothing for a word that is no compound. A part that is a compound itself is followed by its own parts."""
        if len(word) > MAX_WORD_LENGTH:
            return ()
        cuts = range(MIN_PART, len(word) - MIN_PART + 1)
        halves = [(self._forms.get(word[:cut], ""), self._forms.get(word[cut:], "")) for cut in cuts]
        if whole := [pair for pair in halves if all(pair)]:
            found = list(max(whole, key=lambda pair: len(pair[0]) * len(pair[1])))
        else:
            found = [part for side in zip(*halves, strict=True) if len(part := max(side, key=len)) >= MIN_LONE_PART]
        shorter = [part for part in found if len(part) < len(word)]
        return tuple(dict.fromkeys(each for part in shorter for each in (part, *self.parts(part))))


def _forms_of(words: list[str]) -> dict[str, str]:
    """Each word under the spellings that it takes in a compound, its own winning over another's."""
    return {word + ending: word for ending in reversed(_ENDINGS) for word in words}


def parts_of(words: Iterable[str], language: str) -> dict[str, tuple[str, ...]]:
    """The parts of each word that is long enough to have any."""
    return {word: _splitter(language).parts(word) for word in words if len(word) > 2 * MIN_PART}


@cache
def _splitter(language: str) -> Splitter:
    return Splitter(resource("training_data", "models", "word_parts", f"{language}.txt").read_text("utf-8").split())
