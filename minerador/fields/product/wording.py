"""The words by which products are told on a page."""

import re
import tomllib
from functools import cache
from typing import Any

from minerador.fields.product.memory import remembered
from minerador.resources import resource
from minerador.text import fold

EDGE_MARKS = " .,:;!*|/\\-–—_~=·•…>→("
LONGEST_WHOLE = 80
WORD = re.compile(r"[^\W_]+")
_ONLY_WORDS = bytes(ord(char.lower() if char.isalnum() else " ") for char in map(chr, range(128))).ljust(256)


@cache
def phrases(name: str) -> frozenset[str]:
    return frozenset(phrase.strip() for phrase in _words()["phrases"][name].split(","))


@cache
def expression(section: str, name: str) -> re.Pattern[str]:
    either = "|".join(_words()[section][name])
    return re.compile(rf"\b(?:{either})\b" if section in ("anywhere", "availability") else f"(?:{either})")


def folded_words(text: str) -> list[str]:
    if text.isascii():
        # Several times as fast as the pattern.
        return text.encode().translate(_ONLY_WORDS).decode().split()
    return WORD.findall(fold(text))


@remembered
def is_a(name: str, text: str) -> bool:
    """Whether the whole of a short text is one of the expressions of this name."""
    return len(text) < LONGEST_WHOLE and bool(expression("whole", name).fullmatch(fold(text).strip(EDGE_MARKS + ")+")))


@remembered
def says(name: str, text: str) -> bool:
    return bool(expression("anywhere", name).search(fold(text)))


@remembered
def classed(name: str, classes: str) -> bool:
    return bool(classes and expression("classes", name).search(classes.lower()))


@remembered
def names_no_product(name: str) -> bool:
    return is_a("no_product", name) or says("no_product", name)


def is_sentence(text: str) -> bool:
    return "?" in text or not phrases("sentence_words").isdisjoint(folded_words(text.replace("-", "")))


@remembered
def without_fillers(text: str) -> str:
    """The text before a price, less the `from only` or `de` that leads up to the amount."""
    words, fillers = text.rstrip(EDGE_MARKS).split(), phrases("fillers")
    while words:
        last = fold(words[-1]).strip(EDGE_MARKS + ")")
        if last and last not in _last_words_of_fillers():
            break
        tail = [fold(word).strip(EDGE_MARKS + ")") for word in words[-3:]]
        count = next((n for n in (3, 2, 1) if " ".join(tail[-n:]) in fillers), 0 if tail[-1] else 1)
        if not count:
            break
        del words[-count:]
    return " ".join(words).strip(EDGE_MARKS)


@cache
def _last_words_of_fillers() -> frozenset[str]:
    return frozenset(filler.rpartition(" ")[2] for filler in phrases("fillers"))


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(resource("ontology", "products", "page_words.toml").read_text(encoding="utf-8"))
