"""The one writer of Prolog terms. Whatever a text holds, it is read back as that text and never as code."""

import math
import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

_BARE = re.compile(r"[a-z][A-Za-z0-9_]*")
_TO_ESCAPE = re.compile(r"[^ -&(-\[\]-~]")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
# Lone surrogates, and unassigned codes that SWI-Prolog 9.0 takes for them.
_UNREADABLE = re.compile("[\ud800-\udfff\U000d8000-\U000dffff]")
_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\t": "\\t"}


class Compound(NamedTuple):
    name: str
    arguments: tuple[object, ...]


class Variable(NamedTuple):
    name: str


def term(value: object) -> str:
    """Text becomes an atom, None `null`, and a list or tuple a list. The text `null` becomes a string, to stay text."""
    if isinstance(value, str):
        return '"null"' if value == "null" else atom(value)
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, float | Decimal):
        return _float(float(value))
    if isinstance(value, date):
        return atom(value.isoformat())
    if isinstance(value, Variable):
        return value.name
    if isinstance(value, Compound):
        return call(value.name, *value.arguments)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(term, value))}]"
    raise TypeError(f"a {type(value).__name__} has no Prolog form; give text, a number, None or a list")


def atom(text: str) -> str:
    """Always quoted, because a bare word such as `table` or `dynamic` may be an operator."""
    if text.isprintable() and "'" not in text and "\\" not in text:
        return f"'{text}'"
    return f"'{_TO_ESCAPE.sub(_escape, text)}'"


def name_or_atom(text: str) -> str:
    return text if _BARE.fullmatch(text) else atom(text)


def call(name: str, *arguments: object) -> str:
    return f"{name_or_atom(name)}({', '.join(map(term, arguments))})"


def fact(name: str, *arguments: object) -> str:
    return call(name, *arguments) + ".\n"


def in_ascii(written: str) -> str:
    """The same term in ASCII alone, which is all that pyswip passes on unharmed."""
    return written if written.isascii() else _BEYOND_ASCII.sub(lambda found: _code(found[0]), written)


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    if _UNREADABLE.match(character):
        return "\ufffd"
    return _ESCAPES.get(character) or (character if character.isprintable() else _code(character))


def _code(character: str) -> str:
    return f"\\x{ord(character):x}\\"


def _float(number: float) -> str:
    if math.isnan(number):
        return "1.5NaN"
    if math.isinf(number):
        return "1.0Inf" if number > 0 else "-1.0Inf"
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")
