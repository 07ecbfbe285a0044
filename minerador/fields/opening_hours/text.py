"""Reads days and times from text, in whichever of our languages makes most of it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, islice

from minerador.fields.opening_hours.value import ALL_DAY, DAYS, Span, Week, days_from
from minerador.text import fold
from minerador.words import any_phrase, entries, languages_of, section, words_of

MAX_WORDS_BETWEEN = 3
"""Days and times further apart than this are not of one statement."""
EARLIEST_HOUR = 6
"""`2-5pm` opens in the afternoon, and `7-11pm` may too, but `9-5` does not."""
NOON = ALL_DAY[1] // 2
MAX_BREAKS = 14
"""Two a day. The text before each is parsed again, so with no limit the time would grow with its square."""

_DASHES = str.maketrans("‐‑‒–—−’", "------'")
_TIME_NEXT = re.compile(r"[^\d.;)]{0,12}\d")
_SCHEMA_DAYS = {day: number for number, day in enumerate(DAYS)}

Statement = tuple[list[int], list[Span]]


def read_week(text: str) -> Week:
    plain = fold(text).translate(_DASHES)
    readings = (list(_statements(plain, language)) for language in sorted(languages_of("hours"), key="en".__ne__))
    week = Week()
    for days, spans in max(readings, key=_fullness):
        week.state(days, spans)
    return week


def _fullness(statements: list[Statement]) -> tuple[int, int]:
    return sum(len(days) for days, _ in statements), sum(len(days) * len(spans) for days, spans in statements)


def _statements(text: str, language: str) -> Iterator[Statement]:
    """`Except Sunday` closes that day, wherever it stands; unless both it and the other days have their times."""
    closed: list[int] = []

    def lift(found: re.Match[str]) -> str:
        before, after = text[: found.start()].rpartition("\n")[2], text[found.end() :].partition("\n")[0]
        if any(map(str.isdigit, before)) and _TIME_NEXT.match(after):
            return found[0]
        closed.extend(_days(list(filter(_names_days, _grammar(language).finditer(found[0]))), language))
        return ""

    yield from _less_breaks(_exception(language).sub(lift, text), language)
    yield from (([day], []) for day in closed)


def _less_breaks(text: str, language: str) -> Iterator[Statement]:
    """`Closed for lunch 12-1` splits the hours that were stated since the last such break."""
    start = 0
    for begins, ends, pause in islice(_breaks(text, language), MAX_BREAKS):
        stated = list(_paired(text[start:begins], language))
        split = [(days, [part for span in spans for part in _around(pause, span)]) for days, spans in stated]
        if split != stated:
            yield from split
            start = ends
    yield from _paired(text[start:], language)


def _breaks(text: str, language: str) -> Iterator[tuple[int, int, Span]]:
    """Where each stands in the text, and its times."""
    for cue in _break(language).finditer(text):
        token = _grammar(language).match(text, cue.end())
        if token and (pause := _span(token)):
            yield cue.start(), token.end(), pause


def _around(pause: Span, span: Span) -> list[Span]:
    begins, ends = (minutes + NOON * (pause[0] < EARLIEST_HOUR * 60) for minutes in pause)
    return [(span[0], begins), (ends, span[1])] if span[0] < begins < ends < span[1] else [span]


def _paired(text: str, language: str) -> Iterator[Statement]:
    for tokens in _passages(text, language):
        runs = [list(run) for _, run in groupby(tokens, key=_names_days)]
        times_lead = not (_names_days(runs[0][0]) or runs[0][0]["all_day"]) and len(runs) % 2 == 0
        runs = runs if times_lead or _names_days(runs[0][0]) else runs[1:]
        for first, second in zip(runs[::2], runs[1::2], strict=False):
            days, times = (second, first) if times_lead else (first, second)
            spans = [span for token in times if (span := _span(token))]
            if spans or any(token["closed"] for token in times):
                yield _days(days, language), spans


def _passages(text: str, language: str) -> Iterator[list[re.Match[str]]]:
    tokens: list[re.Match[str]] = []
    for token in _grammar(language).finditer(text):
        if tokens and _starts_anew(tokens[-1], token):
            yield tokens
            tokens = []
        tokens.append(token)
    if tokens:
        yield tokens


def _starts_anew(last: re.Match[str], token: re.Match[str]) -> bool:
    """`Closed` after some times belongs to the days that follow it."""
    between = words_of(token.string[last.end() : token.start()])
    return len(between) > MAX_WORDS_BETWEEN or bool(token["closed"] and last["opens"])


def _names_days(token: re.Match[str]) -> bool:
    return bool(token["first"] or token["days"])


def _days(tokens: list[re.Match[str]], language: str) -> list[int]:
    """Days that are named outrank a group beside them, as in `daily from Monday to Friday`."""
    meaning = _meanings(language)
    named = [(meaning[token["first"]], meaning[token["last"] or token["first"]]) for token in tokens if token["first"]]
    groups = [meaning[token["days"]].split("-") for token in tokens if token["days"]]
    groups = [group for group in groups if not (named and group == ["mo", "su"])]
    ranges = (days_from(_SCHEMA_DAYS[first], _SCHEMA_DAYS[last]) for first, last in (*named, *groups))
    return list(dict.fromkeys(day for days in ranges for day in days))


def _span(token: re.Match[str]) -> Span | None:
    if not token["opens"]:
        return ALL_DAY if token["all_day"] else None
    opens, closes = (_minutes(token, name) for name in ("opens", "closes"))
    is_twelve_hour = not token["closes_half"] and not (token["closes_hour"] or "0").startswith("0")
    if is_twelve_hour and closes <= opens < NOON + 60:
        closes += NOON
    if not token["opens_half"] and token["closes_half"] == "p" and opens < EARLIEST_HOUR * 60 and opens + NOON < closes:
        opens += NOON
    closes = ALL_DAY[1] if closes in (0, ALL_DAY[1] - 1) else closes
    return (opens, closes) if opens != closes and opens < ALL_DAY[1] >= closes else None


def _minutes(token: re.Match[str], name: str) -> int:
    if not token[f"{name}_hour"]:
        return NOON if token[f"{name}_noon"] else 0
    hour, half = int(token[f"{name}_hour"]), token[f"{name}_half"]
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    return 60 * hour + int(token[f"{name}_minute"] or 0)


@cache
def _meanings(language: str) -> dict[str, str]:
    lists = section("hours.day", (language,)) | section("hours.days", (language,))
    return {word: meaning for meaning, words in lists.items() for word in words}


@cache
def _grammar(language: str) -> re.Pattern[str]:
    def any_of(name: str) -> str:
        return _choice(entries(f"hours.{name}", (language,)))

    def time(name: str) -> str:
        return (
            rf"(?P<{name}>(?P<{name}_noon>{any_of('noon')})|{any_of('midnight')}|(?P<{name}_hour>[012]?\d)"
            rf"(?:(?: ?[:hu] ?|\.)(?P<{name}_minute>[0-5]\d)(?::00)?)?"
            rf"(?: ?(?:(?P<{name}_half>[ap])\.? ?m\b\.?|{any_of('clock')}|[hu]\b|min\b))?)"
        )

    day, days = (
        _choice(word for words in section(f"hours.{name}", (language,)).values() for word in words)
        for name in ("day", "days")
    )
    to = rf"\s*(?:-|{any_of('to')})\s*"
    return re.compile(
        rf"(?<![a-z])(?!{any_of('also_words')} [a-z])"
        rf"(?:(?P<days>{days})|(?P<first>{day})(?:\.?{to}(?P<last>{day}))?|(?P<closed>{any_of('closed')}))"
        rf"|(?<!\d)(?<!\d[:.])(?:{time('opens')}{to}{time('closes')}(?![\d%])|(?P<all_day>{any_of('all_day')}))"
    )


@cache
def _exception(language: str) -> re.Pattern[str]:
    cue, day = _choice(entries("hours.except", (language,))), _choice(_meanings(language))
    return re.compile(rf"\b{cue} {day}(?:(?:, ?| ?[&/] ?| [a-z]{{1,3}} ){day})*")


@cache
def _break(language: str) -> re.Pattern[str]:
    """Up to its times, past a word such as `from`."""
    cue, day = _choice(entries("hours.break", (language,))), _choice(_meanings(language))
    return re.compile(rf"\b{cue}[ :(]+(?:(?!{day})[a-z]{{2,5}} )?(?=\d)")


def _choice(words: Iterable[str]) -> str:
    return f"{any_phrase(words)}(?![a-z])"
