"""Opening hours as spans of minutes, for the rules to compare."""

import re
from collections.abc import Iterable, Iterator

from minerador.fields.opening_hours.value import ALL_DAY, DAYS, days_from

_DAY = "|".join(DAYS)
_DAY_RANGE = re.compile(rf"({_DAY})(?:-({_DAY}))?")
_TIME_RANGE = re.compile(r"(\d\d?):(\d\d)-(\d\d?):(\d\d)")


def open_spans(opening_hours: Iterable[str]) -> Iterator[tuple[str, int, int]]:
    """The day, first minute and closing minute of each span. What runs past midnight belongs to the next day."""
    for entry in map(str.lower, opening_hours):
        times = [(int(h1) * 60 + int(m1), int(h2) * 60 + int(m2)) for h1, m1, h2, m2 in _TIME_RANGE.findall(entry)]
        for day in _days(entry):
            for opens, closes in times or [ALL_DAY]:
                yield DAYS[day], opens, closes if closes > opens else ALL_DAY[1]
                if 0 < closes <= opens:
                    yield DAYS[(day + 1) % len(DAYS)], 0, closes


def _days(entry: str) -> Iterator[int]:
    for first, last in _DAY_RANGE.findall(entry):
        yield from days_from(DAYS.index(first), DAYS.index(last or first))
