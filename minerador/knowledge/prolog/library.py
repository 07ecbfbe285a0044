"""The shipped rules in kb/, and the PlDoc comments that describe predicates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from minerador.resources import resource

# The thesis comes last, so that its term expansion has all that it calls.
_RULE_FILES = ("text.pl", "places.pl", "companies.pl", "prices.pl", "evidence.pl", "thesis.pl")
_PLDOC = re.compile(r"^%![ \t]+(\w+)\(([^)\n]*)\).*\n((?:%(?!!).*\n)*)", re.M)


@dataclass(frozen=True)
class Predicate:
    name: str
    arguments: tuple[str, ...]
    doc: str
    source: str = "facts"
    """`facts`, `rules`, `thesis`, or the name of a user's file."""

    @property
    def arity(self) -> int:
        return len(self.arguments)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.arguments)})" if self.arguments else self.name


@cache
def rule_texts() -> dict[str, str]:
    return {name: resource("kb", name).read_text(encoding="utf-8") for name in _RULE_FILES}


def documented_rules() -> Iterator[Predicate]:
    for name, text in rule_texts().items():
        yield from documented_in(text, "thesis" if name == "thesis.pl" else "rules")


def documented_in(text: str, source: str) -> Iterator[Predicate]:
    for name, arguments, comment in _PLDOC.findall(text):
        doc = " ".join(line.lstrip("% \t") for line in comment.splitlines()).strip()
        yield Predicate(name, tuple(argument.strip() for argument in arguments.split(",")), doc, source)


@cache
def rule_names() -> frozenset[str]:
    """The names of the shipped rules that have two arguments, as a user's field has."""
    return frozenset(rule.name for rule in documented_rules() if rule.arity == 2)
