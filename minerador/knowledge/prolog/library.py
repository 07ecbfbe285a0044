"""The shipped rules in kb/, and the PlDoc comments that describe predicates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from minerador.resources import resource

_THESIS = "thesis.pl"
"""It comes last, so that its term expansion has all that it calls."""
_SUPPLIED = "You supply this"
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
    paths = sorted(resource("kb").glob("*.pl"), key=lambda path: (path.name == _THESIS, path.name))
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def documented_rules() -> Iterator[Predicate]:
    for name, text in rule_texts().items():
        yield from documented_in(text, "thesis" if name == _THESIS else "rules")


def documented_in(text: str, source: str) -> Iterator[Predicate]:
    for name, arguments, comment in _PLDOC.findall(text):
        doc = " ".join(line.lstrip("% \t") for line in comment.splitlines()).strip()
        yield Predicate(name, tuple(argument.strip() for argument in arguments.split(",")), doc, source)


def calculations() -> list[tuple[str, int]]:
    """The name and arity of each shipped rule that needs an argument, and so cannot stand beside a list of facts."""
    return [(rule.name, rule.arity) for rule in documented_rules() if any(a.startswith("+") for a in rule.arguments)]


def later_rules() -> list[tuple[str, int]]:
    """The name and arity of each rule that the first release lacked, and that makes way for a user's namesake."""
    return [(rule.name, rule.arity) for rule in documented_rules() if is_later(rule) and _SUPPLIED not in rule.doc]


def is_later(predicate: Predicate) -> bool:
    return f"{predicate.name}/{predicate.arity}" not in _listed("first_release.txt")


@cache
def taken_names() -> frozenset[str]:
    """Those that Prolog or the first release's rules use with two arguments, which is what a user's field has."""
    rules = (rule.name for rule in documented_rules() if rule.arity == 2 and not is_later(rule))
    return _listed("reserved.txt").union(rules)


@cache
def _listed(file: str) -> frozenset[str]:
    _, _, names = resource("kb", file).read_text(encoding="utf-8").partition("\n")
    return frozenset(names.split())
