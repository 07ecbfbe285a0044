"""The forms in which facts are looked up. kb/text.pl brings a goal's text to the same forms."""

import re
from collections.abc import Iterable
from functools import cache

from minerador.ontology import ProductKind
from minerador.text import fold

_FOLDED_CODES = (range(0x2200), range(0xFB00, 0xFB07), range(0xFF01, 0xFF5F))
_TOKEN = re.compile("[0-9]+|[a-z\xd8-\u1fff\u3040-\U0010ffff]+")
_LONGEST_KIND_NAME = 4


@cache
def fold_table() -> dict[int, str]:
    """The rules get this very table, so the two sides cannot disagree."""
    return {code: folded for codes in _FOLDED_CODES for code in codes if (folded := fold(chr(code))) != chr(code)}


def folded(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(fold_table())


def phrase(text: str) -> str:
    """`Tires 80R13` gives ` tire 80 r 13 `."""
    return " ".join(["", *_tokens(text), ""])


class KindNames:
    """Knows each product kind by all its names."""

    def __init__(self, kinds: Iterable[ProductKind]) -> None:
        self.phrases = {phrase(name): phrase(kind.name) for kind in kinds for name in (*kind.synonyms, kind.name)}
        self._first_words = {name.split()[0] for name in self.phrases if name.strip()}

    def searchable(self, *texts: str | None) -> str:
        """The phrase of the texts, followed by the main name of each kind that they call by another."""
        tokens = _tokens(" ".join(filter(None, texts)))
        text = " ".join(["", *tokens, ""])
        for start, token in enumerate(tokens):
            if token in self._first_words:
                for end in range(start + 1, start + _LONGEST_KIND_NAME + 1):
                    kind = self.phrases.get(f" {' '.join(tokens[start:end])} ")
                    if kind and kind not in text:
                        text += kind
        return text


def _tokens(text: str) -> list[str]:
    return [word[:-1] if word[-1] == "s" and len(word) > 3 else word for word in _TOKEN.findall(folded(text))]
