"""Proposes weeks of opening hours from markup, text and tables. A claim's value is the week's lines."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from minerador.fields.claim import Claim, Reading
from minerador.fields.opening_hours.text import read_week
from minerador.fields.opening_hours.value import ALL_DAY, DAYS, Week, days_from
from minerador.fields.own_markup import own_organizations
from minerador.fields.page_topics import company_pages
from minerador.fields.scanning import lines_matching
from minerador.fields.weights import Signs
from minerador.page.lines import Line
from minerador.page.markup import Item
from minerador.page.page import Page
from minerador.words import cues, words_of

MAX_LINE_LENGTH = 400
MAX_PASSAGE_LINES = 30
MAX_LABEL_WORDS = 6
LEAST_USUAL_DAYS = 4

_TIMES = re.compile(
    r"[0-9](?:[:.hu][0-5]\d\D{1,12}\d| ?(?:[ap]\.? ?m|uhr|uur|h|hs)\b|4(?<=24)(?:/7| ?(?:h|ore|uur|st)))", re.I
)
_DAY_LISTS = (*(f"hours.day.{day}" for day in DAYS), "hours.closed")
_SHORT_SPAN = re.compile(r"\d ?[-–] ?\d")


def find(reading: Reading) -> Iterator[Claim]:
    week_in = cache(read_week)  # A footer's hours are parsed once for the site.
    for page in reading.pages:
        for organization in reading.once(own_organizations).get(page, ()):
            text = "; ".join(_declared_hours(organization))
            yield from _claims(week_in(text), page, text, "markup", Signs("opening_hours", in_markup=True))
        if page in reading.once(company_pages) or cues("hours.heading").found_in(f"{page.url} {page.title}"):
            for passage in _passages(page):
                text = "\n".join(line.text for line in passage)
                yield from _text_claims(week_in(text), text, passage[0], page)


def _declared_hours(organization: Item) -> Iterator[str]:
    yield from (text if re.search(r"\d", text) else f"{text} 24h" for text in organization.texts("openingHours"))
    for hours in organization.children("openingHoursSpecification"):
        days = ", ".join(day.rpartition("/")[2] for day in hours.texts("dayOfWeek"))
        opens, closes = ((hours.text(name) or "")[:5] for name in ("opens", "closes"))
        # Hours with a last day are a season's or a holiday's.
        if not hours.text("validThrough"):
            yield f"{days} {opens}-{closes}" if opens != closes else f"{days} closed"


def _passages(page: Page) -> Iterator[Sequence[Line]]:
    """Each line with a time, among the neighbouring lines that have a time or a day."""
    read_up_to = 0
    for line in lines_matching(page, _TIMES):
        if line.number >= read_up_to and len(line.text) <= MAX_LINE_LENGTH:
            above = page.lines[max(read_up_to, line.number - MAX_PASSAGE_LINES) : line.number]
            below = page.lines[line.number + 1 : line.number + MAX_PASSAGE_LINES]
            passage = [*reversed([*takewhile(_continues, reversed(above))]), line, *takewhile(_continues, below)]
            read_up_to = passage[-1].number + 1
            yield passage


def _continues(line: Line) -> bool:
    words = words_of(line.text[:MAX_LINE_LENGTH])
    if len(words) <= MAX_LABEL_WORDS and (cues(*_DAY_LISTS).among(words) or not words or _SHORT_SPAN.match(line.text)):
        return True
    return len(line.text) <= MAX_LINE_LENGTH and bool(_TIMES.search(line.text))


def _text_claims(week: Week, text: str, first: Line, page: Page) -> Iterator[Claim]:
    heading = page.lines[first.number - 1].text[-MAX_LINE_LENGTH:] if first.number else ""
    opening = words_of(f"{heading} {first.text}")
    in_break = {at for span in cues("hours.break").spans(opening) for at in range(*span)}
    is_always_open = not week.open_days and cues("hours.always").among(opening)
    if is_always_open:
        week = Week({day: [ALL_DAY] for day in days_from(0, 6)})
    signs = Signs(
        "opening_hours",
        in_text=not is_always_open,
        says_always_open=is_always_open,
        under_heading=cues("hours.heading").among(opening),
        of_something_else=cues("hours.other").among([w for at, w in enumerate(opening) if at not in in_break]),
        beside_a_date=cues("hours.months").found_in(first.text),
    )
    return _claims(week, page, text, "text", signs, first)


def _claims(week: Week, page: Page, text: str, method: str, signs: Signs, line: Line | None = None) -> Iterator[Claim]:
    if week.open_days:
        signs = signs.plus(most_days=week.open_days >= LEAST_USUAL_DAYS, whole_week=len(week.spans) / 7)
        yield Claim("opening_hours", tuple(week.lines()), page, text, method, signs, line)
