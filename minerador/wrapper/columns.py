"""What a column is called and what it holds, and the words that tell."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from minerador.page.visibility import strikes
from minerador.words import section

RESERVED_NAMES = ("page", "url", "image", "other")
_NEAREST_STEPS = 2


class Role(StrEnum):
    NAME = "name"
    PRICE = "price"
    OLD_PRICE = "old_price"
    SKU = "sku"
    DATE = "date"
    URL = "url"


@dataclass(frozen=True)
class Column:
    """A label or a button has no name. Columns that share a name make one field."""

    name: str | None
    role: Role | None = None
    prefix: str = ""
    """A label that opens every value, such as `Size:`."""
    heading: str = ""
    """What a table has over it, as written."""


@cache
def role_words(where: str) -> dict[Role, re.Pattern[str]]:
    return {Role(role): re.compile("|".join(forms)) for role, forms in section(f"column_role.{where}").items()}


def is_struck(place: str) -> bool:
    """Whether the tags on the way to a value, or the classes nearest to it, mark it as a former price."""
    steps = [step.partition(".") for step in reversed(place.split("/"))]
    return any(strikes(tag, name if depth < _NEAREST_STEPS else "") for depth, (tag, _, name) in enumerate(steps))
