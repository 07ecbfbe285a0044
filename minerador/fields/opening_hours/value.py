"""A week of opening hours, and its lines as schema.org writes them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

DAYS = ("mo", "tu", "we", "th", "fr", "sa", "su")
ALL_DAY = (0, 24 * 60)

Span = tuple[int, int]
"""Minutes after midnight. A span that runs past midnight closes before it opens."""


@dataclass
class Week:
    spans: dict[int, list[Span]] = field(default_factory=dict)
    """By day, from Monday as 0. A day that is said to be closed has none."""
    _stated_for: dict[int, int] = field(default_factory=dict)

    def state(self, days: list[int], spans: list[Span]) -> None:
        """Adds hours. Against earlier ones they count only as an exception, that is, if they name fewer days."""
        for day in days:
            known = self.spans.setdefault(day, [])
            is_exception = len(days) < self._stated_for.setdefault(day, len(days))
            if is_exception and (not spans or any(_overlap(span, other) for span in spans for other in known)):
                known.clear()
            for span in spans:
                if not any(_overlap(span, other) for other in known):
                    known.append(span)

    @property
    def open_days(self) -> int:
        return sum(map(bool, self.spans.values()))

    def lines(self) -> Iterator[str]:
        """Such as `Mo-Fr 08:00-12:00,13:00-17:00`."""
        for spans, run in groupby(range(len(DAYS)), key=lambda day: sorted(self.spans.get(day, ()))):
            first, *others = (DAYS[day].title() for day in run)
            if spans:
                times = ",".join(f"{_clock(opens)}-{_clock(closes)}" for opens, closes in spans)
                yield f"{'-'.join([first, *others[-1:]])} {times}"


def days_from(first: int, last: int) -> list[int]:
    return [(first + step) % len(DAYS) for step in range((last - first) % len(DAYS) + 1)]


def read(text: str, country: str | None) -> str | None:
    """One line, in any wording that mining reads. Days that differ in their hours need a line each."""
    from minerador.fields.opening_hours.text import read_week

    by_times: dict[str, list[str]] = {}
    for days, times in map(str.split, read_week(text).lines()):
        by_times.setdefault(times, []).append(days)
    return next(f"{','.join(days)} {times}" for times, days in by_times.items()) if len(by_times) == 1 else None


def _overlap(one: Span, other: Span) -> bool:
    ends = [closes if closes > opens else ALL_DAY[1] for opens, closes in (one, other)]
    return max(one[0], other[0]) < min(ends)


def _clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
