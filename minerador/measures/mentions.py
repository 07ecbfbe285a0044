"""The measures and counts that a text mentions, whatever they are measures of."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from minerador.measures.units import NUMBER, Quantity, any_of, number, pattern_of, unit_key, units
from minerador.words import section

_TIMES = r"\s?[x×*]\s?"
_WHOLE = r"(?<![\w.,/])(?P<count>[1-9][0-9]{0,2}[.,]000|[1-9][0-9]{0,4})"
_COUNT = r"(?P<count>[1-9][0-9]{0,4})(?![0-9]|[.,/-][0-9])"
_END = r"(?![^\W_])"
_DOZEN = 12
_CONTEXT = 24


class Measure(NamedTuple):
    each: Quantity
    times: int
    """The 6 of `6 x 330ml`."""
    metric: bool
    rating: bool
    """Whether the words around it make it a limit, a range or a rate."""
    start: int
    end: int


class Count(NamedTuple):
    number: int
    of_packs: bool
    """Whether a measure beside it is that of each one, as in `6 pack, 12 oz`, and not that of all."""
    start: int
    end: int


def measures_in(text: str) -> list[Measure]:
    """`text` is folded."""
    patterns, found = _patterns(), []
    for match in patterns.measure.finditer(text):
        unit = units()[unit_key(match["unit"].replace("-", ""))]
        before, after = text[max(0, match.start() - _CONTEXT) : match.start()], text[match.end() :][:_CONTEXT]
        if patterns.in_code.search(before) or not (amount := number(match["amount"], unit)):
            continue
        rating = bool(patterns.rating_before.search(before) or patterns.rating_after.match(after))
        times = int(match["outer"] or 1) * int(match["times"] or 1) * int(match["later"] or 1)
        found.append(Measure(unit.size.times(amount), times, unit.metric, rating, *match.span()))
    return found


def counts_in(text: str, measures: list[Measure]) -> Iterator[Count]:
    """The surest first."""
    for pattern, of_packs, size in _patterns().counts:
        for match in pattern.finditer(text):
            if not any(each.start <= match.start("count") < each.end for each in measures):
                yield Count(int(number(match["count"] or "1") * size), of_packs, *match.span())


def has_power(text: str) -> bool:
    """Whether it states watts, volts or the like, as only a machine does."""
    return bool(_patterns().power.search(text))


def says_each(between: str) -> bool:
    """Whether these words between a count and a measure give the measure to each one: `4 unidades de 125 g`."""
    return bool(_patterns().each.fullmatch(between))


class _Patterns(NamedTuple):
    measure: re.Pattern[str]
    in_code: re.Pattern[str]
    rating_before: re.Pattern[str]
    rating_after: re.Pattern[str]
    power: re.Pattern[str]
    each: re.Pattern[str]
    counts: list[tuple[re.Pattern[str], bool, Decimal]]


@cache
def _patterns() -> _Patterns:
    unit = pattern_of(name for names in section("measures.units").values() for name in names)
    not_measured = rf"(?!\s?(?:{unit}|{any_of('power')}|in|inch|mg){_END}|[\"'%x]|-?[a-z])"
    plain_number = rf"[0-9]+(?![0-9]|[.,][0-9]){not_measured}"
    range_start = rf"(?<![\w/])[0-9.,]+{unit}?(?:[-–]|\s{any_of('ranges')}\s)"
    rate = r"/(?:m2|min|h|s|l|100)\b"
    rated = rf"\.?\s(?:{any_of('of')}\s)?{any_of('ratings')}\b(?![\s-]free)"
    one, dozen = Decimal(1), Decimal(_DOZEN)
    counts = [
        (rf"{_WHOLE}[\s-]?{any_of('counts.packs')}{_END}(?!\s(?:of|de)\s{plain_number})", True, one),
        (rf"\b{any_of('counts.boxes', 'counts.packs')}\.?\s{any_of('of')}[\s/]\s?{_COUNT}{not_measured}", True, one),
        (rf"\b(?:pack|kit|cx|c/)\s?{_COUNT}{not_measured}", True, one),
        (rf"(?P<count>)\b{any_of('half_dozen')}{_END}", False, dozen / 2),
        (rf"(?:{_WHOLE}\s?)?\b{any_of('dozen')}{_END}", False, dozen),
        (rf"{_WHOLE}[\s-]?{any_of('counts.pieces')}{_END}", False, one),
        (rf"(?<![\w\"'.-])(?<![0-9\"'.]\s)(?<!\bin\s)[x×]\s?{_COUNT}{not_measured}(?!\s[x×]\s)", False, one),
    ]
    return _Patterns(
        measure=re.compile(
            rf"(?:(?<![0-9.,])(?:(?P<outer>[1-9][0-9]?){_TIMES})?(?P<times>[1-9][0-9]{{0,3}}){_TIMES})?"
            rf"(?<![0-9])(?P<amount>{NUMBER})[\s-]?(?P<unit>{unit})"
            rf"(?:\.?{_TIMES}(?P<later>[1-9][0-9]{{0,2}})(?![0-9]|[.,][0-9]){not_measured}|(?=x[0-9])|{_END}(?!['’]))"
        ),
        in_code=re.compile(r"(?:\b[a-wyz]{1,2}|[0-9][a-wyz]+|[0-9]/|[a-z][0-9]+-)$"),
        rating_before=re.compile(rf"(?:\b{any_of('limits')}[\s:.]*|[<>≤]\s?|{range_start})$"),
        rating_after=re.compile(rf"\+(?!\s?[0-9])|{rate}|{rated}|-[0-9.,]+{unit}\b"),
        power=re.compile(rf"[0-9][\s-]?{any_of('power')}{_END}"),
        each=re.compile(rf"\.?\s?(?:{any_of('of', 'each')}|[x×])\s?"),
        counts=[(re.compile(pattern), of_packs, size) for pattern, of_packs, size in counts],
    )
