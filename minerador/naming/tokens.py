"""Splits a name into words and numbers, so that `P205/55 R16` and `p 205 55r16` come out the same."""

import re

from minerador.text import fold

Phrase = tuple[str, ...]

TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W\d_]+")

_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
_IDLE_ZEROS = re.compile(r"(?<=[0-9])\.(?:(000)|0{1,2})(?![0-9])")


def plain(text: str) -> str:
    """Folded, and with one spelling of each number: `1,5`, `2.0` and `12.000` give `1.5`, `2` and `12000`."""
    folded = fold(text.replace("™", " ")).replace("œ", "oe")
    return _IDLE_ZEROS.sub(r"\1", _DECIMAL_COMMA.sub(".", folded))


def tokens(text: str) -> Phrase:
    return tuple(TOKEN.findall(plain(text)))
