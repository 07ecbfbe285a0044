"""Guesses at what a query meant, where a value or a variable is nearly right."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches

from minerador.knowledge.terms import name_or_atom
from minerador.text import fold

LIKENESS = 0.8

_SHORTEST_NAME = 4
_PROLOG_TOKEN = re.compile(r"""0'.|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|\w+|\S""")
_PHONE = re.compile(r"\+?(?:[ ().-]*\d){7,}")
_SITE = re.compile(r"(?:https?://)?(?:www\.)?(\S+?)/?")


def nearest(typed: str, choices: Iterable[str], likeness: float = LIKENESS) -> str | None:
    """The choice most like the text, whatever the case or accents."""
    folded = {fold(choice): choice for choice in choices}
    return next((folded[near] for near in get_close_matches(fold(typed), folded, 1, likeness)), None)


def value_meant(typed: str, held: Collection[str]) -> str | None:
    """The same phone or site in its standard form, a value that is spelt nearly so, or one that starts so."""
    digits, start = "".join(filter(str.isdigit, typed)).lstrip("0"), fold(typed)
    if _PHONE.fullmatch(typed) and (phones := [each for each in held if each.startswith("+")]):
        return next((phone for phone in phones if phone.endswith(digits)), None)
    if (site := _SITE.fullmatch(start)) and site[1] in held:
        return site[1]
    longer = (each for each in held if fold(each).startswith((f"{start} ", f"{start},")))
    return nearest(typed, held) or next(longer, None)


def missing_brackets(signs: list[str]) -> Iterator[str]:
    for opening, closing in ("{}", "()", "[]"):
        if surplus := signs.count(opening) - signs.count(closing):
            yield f"a {closing if surplus > 0 else opening} is missing"


def misspelt_variables(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each variable that stands only once and is a slip of another, with that other."""
    counts = Counter(names)
    for name in reversed(counts):
        if counts[name] == 1 and (meant := next((other for other in counts if _is_slip(name, other)), None)):
            counts[meant] += 1
            yield name, meant


def _is_slip(name: str, other: str) -> bool:
    """Another case, two letters swapped, or an inner one dropped. `Size` and `Sites` are no slips of `Site`."""
    if name == other or max(len(name), len(other)) < _SHORTEST_NAME or not (name + other).isalpha():
        return False
    short, long = sorted((name.lower(), other.lower()), key=len)
    swapped = (long[:at] + long[at + 1] + long[at] + long[at + 2 :] for at in range(len(long) - 1))
    dropped = (long[:at] + long[at + 1 :] for at in range(1, len(long) - 1))
    return short in (long, *swapped, *dropped)


def prolog_variable_hints(goal: str) -> list[str]:
    variables = (token for token in _PROLOG_TOKEN.findall(goal) if token[0].isupper())
    return [f"{name} stands only once; did you mean {meant}?" for name, meant in misspelt_variables(variables)]


def prolog_bracket_hints(goal: str) -> list[str]:
    tokens = _PROLOG_TOKEN.findall(goal)
    return [] if {"'", '"'}.intersection(tokens) else list(missing_brackets(tokens))


def prolog_value_hint(name: str, arity: int, written: str, text: str, *held: str | float | None) -> str | None:
    """From the engine's event `likely`."""
    number = next((str(each) for each in held if isinstance(each, int | float)), None)
    near = value_meant(text, [each for each in held if isinstance(each, str)])
    meant = number or (near and name_or_atom(near))
    return meant and f"no {name}/{arity} has {written}; did you mean {meant}?"
