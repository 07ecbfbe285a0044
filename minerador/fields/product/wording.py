"""Asks a text about the word lists in `ontology/words/product/`. A list has plain phrases, patterns or both.

Another topic's list is named with its topic, as in `offer.option_label`, and is laid out alike.
"""

import re
from functools import cache
from typing import NamedTuple

from minerador.fields.product.memory import remembered
from minerador.text import fold
from minerador.words import Cues, Languages, any_pattern, entries, section, words_of

EDGE_MARKS = " .,:;!*|/\\-–—_~=·•…>→("
LONGEST_WHOLE = 80
WORD = re.compile(r"[^\W_]+")
_COUNT = re.compile(r"(\D*?)~? ?\d[\d.,/ x-]{0,9}([^\W\d]+|\")\.?(?: \d+ ?min\w*)?")


class _List(NamedTuple):
    phrases: Cues
    as_words: frozenset[tuple[str, ...]]
    whole: re.Pattern[str] | None
    anywhere: re.Pattern[str] | None


@remembered
def is_listed_as(name: str, text: str) -> bool:
    """Whether the whole of a short text is an entry of the list."""
    if len(text) >= LONGEST_WHOLE:
        return False
    (folded, words), listed = _read(text), _list(name)
    return words in listed.as_words or bool(listed.whole and listed.whole.fullmatch(folded.strip(EDGE_MARKS + ")+")))


def has_word_for(name: str, text: str) -> bool:
    """Whether an entry of the list stands anywhere in the text."""
    (folded, words), listed = _read(text), _list(name)
    return listed.phrases.among(words) or bool(listed.anywhere and listed.anywhere.search(folded))


@remembered
def _read(text: str) -> tuple[str, tuple[str, ...]]:
    folded = fold(text)
    return folded, tuple(words_of(folded))


@remembered
def has_class_for(name: str, classes: str) -> bool:
    return bool(classes and _classes(name).search(classes.lower()))


def phrases(name: str) -> Cues:
    return _list(name).phrases


@cache
def any_of(name: str) -> str:
    """A regular expression for any entry of the list in folded text, to build others from."""
    plain = sorted((r"\W{1,2}".join(words_of(phrase)) for phrase in phrases(name).written), key=len, reverse=True)
    return f"(?:{'|'.join([*_entries('patterns', name), *plain])})"


@cache
def pattern_for(name: str) -> re.Pattern[str]:
    """Finds where an entry of the list stands in folded text."""
    return re.compile(rf"\b{any_of(name)}\b")


@remembered
def is_option(text: str) -> bool:
    """Whether a text is a size, an amount or a length of time, which completes a name and is none itself."""
    if is_listed_as("variant", text):
        return True
    count = _COUNT.fullmatch(text.strip(EDGE_MARKS + ")+")) if len(text) < LONGEST_WHOLE else None
    if not count or (count[1] and count[1] not in phrases("before_count")):
        return False
    return count[2] == '"' or count[2] in phrases("counted")


def is_furniture(text: str) -> bool:
    """Whether a text is a button, a badge or a note, and so no name."""
    return is_listed_as("furniture", text)


def lines_with(names: tuple[str, ...], text: str, languages: Languages = None) -> set[str]:
    """The lines that may hold a phrase of these lists. Few do, and this finds them without a look at each."""
    # Lowering keeps every character in its place, but for the Turkish dotted capital.
    lowered, lines = text.replace("İ", "I").lower().replace("\n", " "), set()
    for scrap in _scraps(names, languages):
        end = 0
        while (at := lowered.find(scrap, end)) >= 0:
            end = text.find("\n", at + 1) % (len(text) + 1)
            lines.add(text[text.rfind("\n", 0, at + 1) + 1 : end])
    return lines


@cache
def _scraps(names: tuple[str, ...], languages: Languages) -> set[str]:
    """The longest word of each phrase; a short one with a space before it."""
    written = (phrase for name in names for phrase in entries(f"product.phrases.{name}", languages))
    return {word if len(word) > 3 else f" {word}" for word in (max(phrase.split(), key=len) for phrase in written)}


def names_no_product(name: str) -> bool:
    return is_listed_as("no_product_name", name) or has_word_for("no_product", name)


def is_sentence(text: str) -> bool:
    return "?" in text or phrases("sentence_words").found_in(text.replace("-", ""))


@remembered
def without_fillers(text: str) -> str:
    """The text before a price, less the `from only` or `de` that leads up to the amount."""
    words, fillers = text.rstrip(EDGE_MARKS).split(), phrases("fillers")
    while words:
        last = words_of(words[-1])
        if (last and last[-1] not in fillers.last_words) or (not last and words[-1].strip(EDGE_MARKS + ")")):
            break
        if len(words[-1]) == 1 and words[-1].isupper():
            break  # As in `Vitamin A`.
        count = next((n for n in (4, 3, 2, 1) if " ".join(words[-n:]) in fillers), 0) if last else 1
        if not count:
            break
        del words[-count:]
    return " ".join(words).strip(EDGE_MARKS)


@cache
def _list(name: str) -> _List:
    plain, either = _entries("phrases", name), "|".join(_entries("patterns", name))
    if not plain and not either:
        raise KeyError(name)
    whole, anywhere = (re.compile(either), re.compile(rf"\b(?:{either})\b")) if either else (None, None)
    return _List(Cues(plain), frozenset(tuple(words_of(phrase)) for phrase in plain), whole, anywhere)


def _entries(kind: str, name: str) -> tuple[str, ...]:
    topic, _, key = name.rpartition(".")
    return _lists(topic or "product").get(f"{kind}.{key}", ())


_lists = cache(section)


@cache
def _classes(name: str) -> re.Pattern[str]:
    topic, _, key = name.rpartition(".")
    return re.compile(any_pattern(f"{topic or 'product'}.classes.{key}"), re.M)
