"""What a column is called and what it holds, and the words that tell."""

import re
import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

RESERVED_NAMES = ("page", "url", "image", "other")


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


@cache
def role_words(section: str) -> dict[Role, re.Pattern[str]]:
    words = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return {Role(role): re.compile("|".join(forms)) for role, forms in words[section].items()}


def is_struck(place: str) -> bool:
    """Whether the tags and classes on the way to a value mark it as a former price."""
    steps = place.lower().split("/")
    if any(step.partition(".")[0] in ("del", "s", "strike") for step in steps):
        return True
    return bool(role_words("classes")[Role.OLD_PRICE].search(" ".join(steps[-2:])))
