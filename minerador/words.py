"""The one loader of word lists, which lie in `ontology/words/TOPIC/LANGUAGE.toml` and `common.toml`.

A list is called `topic.key` or `topic.section.key`, and lists of one name add up across a topic's files. A string
holds plain phrases between commas; an array holds entries that may contain commas, such as regular expressions.
Unless a caller names its languages, all apply, since sites mix them.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from minerador.resources import resource
from minerador.text import fold

COMMON = "common"
COMPOUNDING = frozenset(("de", "nl"))
"""The languages that write a compound as one word."""

Languages = tuple[str, ...] | None

WORD = re.compile(r"[^\W_]+")
_OTHER_MARK = re.compile(r"[^\x00-\x7f\w]")
_ONLY_WORDS = bytes(code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256))


def words_of(text: str) -> list[str]:
    """The folded words of a text, which is the form in which cues are compared."""
    folded = fold(text)
    # A table of bytes is several times as fast as `WORD`.
    return (
        (folded if folded.isascii() else _OTHER_MARK.sub(" ", folded)).encode().translate(_ONLY_WORDS).decode().split()
    )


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
        return not self.first_words.isdisjoint(words) and any(self._spans(words))

    def opens(self, words: Sequence[str]) -> bool:
        return any(start == 0 for start, _ in self.spans(words))

    def closes(self, words: Sequence[str]) -> bool:
        return any(end == len(words) for _, end in self.spans(words))

    def found_in(self, text: str) -> bool:
        return self.among(words_of(text))

    def __contains__(self, text: str) -> bool:
        """Whether the whole text is one of the phrases."""
        if text.isalnum() and text.isascii():
            return (text.lower(),) in self._phrases
        return tuple(words_of(text)) in self._phrases


@cache
def entries(name: str, languages: Languages = None) -> tuple[str, ...]:
    """One list as it is written, in these languages and the common file. A name that no file has is an error."""
    topic, _, key = name.partition(".")
    by_language = _topic(topic)[key]
    chosen = by_language if languages is None else (COMMON, *languages)
    return tuple(dict.fromkeys(entry for language in chosen for entry in by_language.get(language, ())))


def section(name: str, languages: Languages = None) -> dict[str, tuple[str, ...]]:
    """The lists of a topic or of one of its sections, by the rest of their names."""
    topic = name.partition(".")[0]
    names = [full for key in _topic(topic) if (full := f"{topic}.{key}").startswith(f"{name}.")]
    return {full.removeprefix(f"{name}."): entries(full, languages) for full in names}


@cache
def cues(*names: str, languages: Languages = None) -> Cues:
    """The phrases of one or more lists, such as `phone.fax`, ready to be looked for."""
    return Cues(phrase for name in names for phrase in entries(name, languages))


def any_pattern(name: str, languages: Languages = None) -> str:
    """A regular expression that matches any entry of a list of regular expressions."""
    return f"(?:{'|'.join(entries(name, languages)) or '(?!)'})"


def any_phrase(phrases: Iterable[str]) -> str:
    """A regular expression for plain phrases, grouped by first letter because `re` tries alternatives one by one."""
    groups: dict[str, list[str]] = defaultdict(list)
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        groups[re.escape(phrase[0])].append(re.escape(phrase[1:]).replace(r"\.\ ", r"\.\ ?"))
    return "(?:" + ("|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in groups.items()) or "(?!)") + ")"


def languages_of(topic: str) -> tuple[str, ...]:
    return tuple(sorted({language for lists in _topic(topic).values() for language in lists} - {COMMON}))


@cache
def _topic(topic: str) -> dict[str, dict[str, list[str]]]:
    lists: dict[str, dict[str, list[str]]] = {}
    for path in sorted(resource("ontology", "words", topic).glob("*.toml")):
        for key, written in _flattened(tomllib.loads(path.read_text(encoding="utf-8"))):
            lists.setdefault(key, {})[path.stem] = written
    return lists


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, held in table.items():
        if isinstance(held, dict):
            yield from _flattened(held, f"{prefix}{key}.")
        elif isinstance(held, str):
            yield prefix + key, [" ".join(phrase.split()) for phrase in held.split(",") if phrase.strip()]
        else:
            yield prefix + key, held
