"""Reads the number, year, date or answer that a text holds, for a user's field of that type."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from minerador.money.currencies import read_number
from minerador.ontology import Datatype, Field
from minerador.words import cues, words_of

_NUMBER = re.compile(r"(?P<minus>(?<!\w)[-−])?(?P<digits>\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*)")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_MONTHS = "january february march april may june july august september october november december".split()


def read_typed(field: Field, text: str, country: str | None) -> Any:
    """None if the text holds no such value, or a date that could be either of two."""
    match field.datatype:
        case Datatype.DECIMAL:
            return _number(text, country)
        case Datatype.INTEGER:
            return int(year[0]) if (year := _YEAR.search(text)) else None
        case Datatype.DATE:
            return _date(text, country)
        case Datatype.BOOLEAN:
            return True if text in cues("custom.yes") else False if text in cues("custom.no") else None
    return text


def _number(text: str, country: str | None) -> Decimal | None:
    found = _NUMBER.search(text)
    number = read_number(found["digits"], country) if found else None
    return -number if number and found and found["minus"] else number


def _date(text: str, country: str | None) -> date | None:
    parts = _numeric_date(text, country) or _worded_date(text)
    try:
        return date(*parts) if parts else None
    except ValueError:
        return None


def _numeric_date(text: str, country: str | None) -> tuple[int, int, int] | None:
    if found := _YEAR_FIRST.search(text):
        return int(found[1]), int(found[2]), int(found[3])
    if not (found := _YEAR_LAST.search(text)):
        return None
    first, second, year = map(int, found.groups())
    if first == second or max(first, second) > len(_MONTHS):
        return year, min(first, second), max(first, second)
    if country in (None, "CA"):
        return None
    return (year, first, second) if country == "US" else (year, second, first)


def _worded_date(text: str) -> tuple[int, int, int] | None:
    words, year, day = words_of(text), _YEAR.search(text), _DAY.search(text)
    months = [number for number, name in enumerate(_MONTHS, 1) if cues(f"custom.months.{name}").among(words)]
    return (int(year[0]), months[0], int(day[0])) if year and day and len(months) == 1 else None
