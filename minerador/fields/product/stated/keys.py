"""Reads an object of a shop's JSON by what its keys are called. The names are in `ontology/words/offer/`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from minerador.fields.product.memory import remembered
from minerador.fields.product.stated.terms import plain
from minerador.text import fold
from minerador.words import section

Json = dict[str, Any]

_SEPARATORS = re.compile(r"[\W_]+")


class Keyed:
    """An object whose values are asked for by role, such as `price`. The better name for a role comes first."""

    __slots__ = ("held", "roles")

    def __init__(self, held: Json) -> None:
        self.held = held
        self.roles = roles_of(tuple(held))

    def values(self, role: str) -> list[Any]:
        return [self.held[key] for key in self.roles.get(role, ())]

    def texts(self, role: str) -> Iterator[str]:
        return filter(None, map(text_of, self.values(role)))

    def text(self, role: str) -> str | None:
        return next(self.texts(role), None) if role in self.roles else None

    def parts(self, role: str) -> list["Keyed"]:
        return [Keyed(value) for value in self.values(role) if isinstance(value, dict)]

    def label(self, role: str) -> str | None:
        """A text, or the name of the thing that stands in its place."""
        return next(filter(None, map(label_of, self.values(role))), None) if role in self.roles else None


def text_of(value: Any) -> str | None:
    if isinstance(value, str):
        # React's servers write `$undefined`.
        return plain(value[:2000]) if value != "$undefined" else None
    return str(value) if type(value) in (int, Decimal) else None


def label_of(value: Any) -> str | None:
    value = value[0] if isinstance(value, list) and value else value
    return Keyed(value).text("label") if isinstance(value, dict) else text_of(value)


def members_of(value: Any) -> list[Keyed]:
    """The objects of a list, of a GraphQL connection, or of a table of objects by their numbers."""
    if isinstance(value, dict):
        value = value.get("edges") or value.get("nodes") or list(value.values())
    members = [each.get("node", each) for each in value if isinstance(each, dict)] if isinstance(value, list) else []
    return [Keyed(each) for each in members if isinstance(each, dict)]


@remembered
def roles_of(keys: tuple[str, ...]) -> dict[str, list[str]]:
    """A document has thousands of objects of a few dozen shapes."""
    roles: dict[str, list[str]] = {}
    for _, role, key in sorted((rank, role, each) for each in keys for role, rank in _meanings(each)):
        roles.setdefault(role, []).append(key)
    return roles


@remembered
def _meanings(key: str) -> list[tuple[str, int]]:
    return _names().get(_SEPARATORS.sub("", fold(key)), [])


@cache
def _names() -> dict[str, list[tuple[str, int]]]:
    names: dict[str, list[tuple[str, int]]] = {}
    for role, written in section("offer.keys").items():
        for rank, name in enumerate(written):
            names.setdefault(name.replace(" ", ""), []).append((role, rank))
    return names
