"""The cue words of `ontology/cues/`, one file per language. All languages apply to every site, since sites mix them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from minerador.resources import resource
from minerador.text import fold

_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    """The folded words of a text, which is the form in which cues are compared."""
    folded = fold(text)
    return folded.split() if folded.replace(" ", "").isalnum() else _WORD.findall(folded)


class Cues:
    """A list of phrases that match whole words, whatever the case, accents or punctuation."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.written = tuple(phrases)
        self._phrases = frozenset(tuple(words_of(phrase)) for phrase in self.written)
        self._by_first_word: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        for phrase in sorted(self._phrases, key=len, reverse=True):
            self._by_first_word[phrase[0]].append(phrase)
        self.first_words = frozenset(self._by_first_word)
        self.last_words = frozenset(phrase[-1] for phrase in self._phrases)

    def spans(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """Where phrases stand among the words: the longest one at each start."""
        return [] if self.first_words.isdisjoint(words) else list(self._spans(words))

    def _spans(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        for start, word in enumerate(words):
            for phrase in self._by_first_word.get(word, ()):
                if tuple(words[start : start + len(phrase)]) == phrase:
                    yield start, start + len(phrase)
                    break

    def among(self, words: Sequence[str]) -> bool:
        return bool(self.spans(words))

    def found_in(self, text: str) -> bool:
        return self.among(words_of(text))

    def __contains__(self, text: str) -> bool:
        """Whether the whole text is one of the phrases."""
        if text.isalnum() and text.isascii():
            return (text.lower(),) in self._phrases
        return tuple(words_of(text)) in self._phrases


@cache
def cues(*names: str) -> Cues:
    """The phrases of one or more lists, such as `phone.fax`, in all languages."""
    return Cues(phrase for name in names for phrase in _lists()[name])


@cache
def _lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for path in sorted(resource("ontology", "cues").glob("*.toml")):
        for section, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for key, text in table.items():
                lists.setdefault(f"{section}.{key}", []).extend(filter(None, map(str.strip, text.split(","))))
    return lists
