"""Tells what an amount is from the words around it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from minerador.text import fold
from minerador.words import any_pattern, section

REACH = 72
"""How many characters on either side of an amount can bear on it."""


class Role(StrEnum):
    CURRENT = "current"
    OLD = "old"
    INSTALMENT = "instalment"
    UNIT = "unit"
    FROM = "from"
    CONDITIONAL = "conditional"
    """Only for members or subscribers, or with a coupon."""
    OTHER = "other"
    """Money that is no price: a saving, a threshold, a total, an earlier low, the top of a range."""


PAYABLE = (Role.CURRENT, Role.FROM)


class Wording(NamedTuple):
    role: Role
    instalments: int | None = None
    unit: str | None = None


@dataclass(frozen=True)
class _Patterns:
    before: re.Pattern[str]
    after: re.Pattern[str]
    instalments: re.Pattern[str]
    unit: re.Pattern[str]
    new_price: re.Pattern[str]
    range: re.Pattern[str]


def read_wording(before: str, after: str) -> Wording:
    """The role of an amount, given the text on either side as far as its neighbours."""
    patterns = _patterns()
    before, after = fold(before[-REACH:]).rstrip(" :\n"), fold(after[:REACH].removeprefix(" *").removeprefix("*"))
    if before and (plan := patterns.instalments.search(before)) and int(plan[1]) > 1:
        return Wording(Role.INSTALMENT, int(plan[1]))
    cue = (before and patterns.before.search(before)) or (after and patterns.after.match(after))
    role = Role(str(cue.lastgroup)) if cue else Role.CURRENT
    if after and (per := patterns.unit.match(after)):
        return Wording(Role.UNIT if per["measure"] and role is Role.CURRENT else role, None, per["unit"])
    return Wording(role)


def announces_new_price(between: str) -> bool:
    """Whether the text between two amounts is like the `now` of `$30 now $20`."""
    return len(between) < REACH and bool(_patterns().new_price.fullmatch(fold(between)))


def joins_range(between: str) -> bool:
    return len(between) < REACH and bool(_patterns().range.fullmatch(fold(between).strip()))


@cache
def _patterns() -> _Patterns:
    def any_of(group: str, key: str) -> str:
        return any_pattern(f"money.{group}.{key}")

    def by_role(side: str) -> str:
        return "|".join(f"(?P<{role}>{any_of(side, role)})" for role in Role if role in section(f"money.{side}"))

    return _Patterns(
        before=re.compile(rf"\b(?:{by_role('before')})$"),
        after=re.compile(rf" ?(?:{by_role('after')})(?![\w:]| ?:|-\w)"),
        instalments=re.compile(
            rf"(?<![\d.,])(\d\d?) ?{any_of('instalments', 'words')}(?:\s?{any_of('instalments', 'fillers')})*$"
        ),
        unit=re.compile(
            rf" ?{any_of('units', 'per')}(?:(?<=/) ?| )"
            rf"(?P<unit>(?P<measure>(?:\d{{1,4}} ?)?{any_of('units', 'measures')})|{any_of('units', 'periods')})\b"
        ),
        new_price=re.compile(rf"\W*{any_of('pairs', 'new_price')}\W*"),
        range=re.compile(any_of("pairs", "range")),
    )
