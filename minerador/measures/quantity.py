"""Chooses, among the measures and counts of a name, the one that the price buys."""

import re
from decimal import Context, Decimal

from minerador.measures.mentions import Count, Measure, counts_in, has_power, measures_in, says_each
from minerador.measures.units import PIECE, Quantity, unit_named
from minerador.naming.lexicon import CONSUMED, LASTING, Role, languages
from minerador.naming.name import LONGEST_NAME, Name, read_name
from minerador.text import fold

_SHORTEST_LENGTH = Decimal("0.25")
"""Metres. Less is the width of a tape or a hose."""
_SURELY_A_LENGTH = 5
"""Metres. Few things that are not sold by length are as long."""
_NETWORK = re.compile(r"[2-5] ?g")
_NO_MEASURE = re.compile(r"\b3M\b|(?<=mm)[²2]\b")
"""A brand, and the gauge of a cable."""
_MODEL_X = re.compile(r"\bX ?[0-9]")
_HAS_AMOUNT = re.compile(r"[0-9]|do[zuc]|duz|dut|kg|lb")
_BY_WEIGHT = re.compile(r"(?<![0-9.,] )\b(kg|lb)\W*$")
_COUNTED = re.compile(r"[0-9] [^\W\d]")
_MIXED_FRACTION = re.compile(r"(?<=[0-9])(?=[½¼¾])")
# A unit price is rounded to the cent, so the quantity that it gives is good to about three digits.
_STATED = Context(prec=3)


def quantity_of(
    name: str | None, price: Decimal | None = None, unit_price: Decimal | None = None, unit: str | None = None
) -> Quantity | None:
    """All that the price buys: by the name with its options, else by a price for each `unit`, such as `100 g`."""
    return (_named(name) if name else None) or _stated(price, unit_price, unit)


def pieces_in(name: str) -> int:
    """How many cans, rolls or the like are sold together."""
    text = _folded(name)
    measures = measures_in(text)
    return _multiple(measures) or next((each.number for each in counts_in(text, measures)), 1)


def _multiple(measures: list[Measure]) -> int | None:
    return next((each.times for each in measures if each.times > 1 and each.each.unit in ("kg", "l")), None)


def _stated(price: Decimal | None, unit_price: Decimal | None, unit: str | None) -> Quantity | None:
    if not (price and unit_price and unit):
        return None
    each = unit_named(unit) or next((measure.each for measure in measures_in(fold(unit))), None)
    found = each.times(_STATED.divide(price, unit_price)) if each else None
    return found if found and found.amount else None


def _folded(name: str) -> str:
    return fold(_MIXED_FRACTION.sub(" ", _NO_MEASURE.sub("", name[:LONGEST_NAME])))


def _named(written: str) -> Quantity | None:
    text = _folded(written)
    if not _HAS_AMOUNT.search(text):
        return None
    measures = measures_in(text)
    if not (measures or _COUNTED.search(text) or _BY_WEIGHT.search(text) or next(counts_in(text, measures), None)):
        return None
    name = read_name(written)
    if name.head and name.is_among(name.head, "wholes"):
        return None
    count = _count(written, text, name, measures)
    bought = [each for each in measures if not each.rating and _is_bought(each, text, name)]
    if bought:
        return _total(bought, count, text)
    if count:
        return Quantity(Decimal(count.number), PIECE)
    if pieces := _multiple(measures):  # Of things that hold so much, as in `bin bags 50L x20`.
        return Quantity(Decimal(pieces), PIECE)
    return unit_named(loose[1]) if (loose := _BY_WEIGHT.search(text)) and not measures else None


def _is_bought(measure: Measure, text: str, name: Name) -> bool:
    head = name.head
    role = head.role if head else None
    if measure.each.unit == "m":
        if any(name.is_among(term, "by_length") for term in ([head] if head else name.terms)):
            return measure.each.amount >= _SHORTEST_LENGTH and not text[: measure.end].endswith("mm")
        return role not in LASTING and measure.each.amount >= _SURELY_A_LENGTH and not has_power(text)
    if role in CONSUMED:
        return True
    is_network = _NETWORK.fullmatch(text[measure.start : measure.end])
    return not (role in LASTING or role is Role.SERVICE or is_network or has_power(text))


def _total(bought: list[Measure], count: Count | None, text: str) -> Quantity:
    """A name may give one amount twice, as in `1.13L (2 Pint)`: the multipack or the metric one is the exact one."""
    lengths = all(each.each.unit == "m" for each in bought)
    measure = max(
        bought,
        key=lambda each: (each.each.unit != "m", each.each.amount if lengths else 0, each.times > 1, each.metric),
    )
    if measure.each.unit == "m" and measure.times > measure.each.amount * _SURELY_A_LENGTH:  # It is the width.
        return measure.each
    if measure.times > 1 or not count:
        return _with_ounces(measure, bought).times(measure.times)
    each_one = count.of_packs or says_each(text[count.end : measure.start])
    poured = measure.each.unit == "l" and text[count.start].isdigit() and measure.each.amount <= 1
    return measure.each.times(count.number if each_one or poured else 1)


def _with_ounces(measure: Measure, bought: list[Measure]) -> Quantity:
    """`1 lb 4 oz` is one amount."""
    rest = (each.each for each in bought if each.start == measure.end + 1 and not (each.metric or measure.metric))
    more = sum(each.amount for each in rest if each.unit == measure.each.unit and each.amount < measure.each.amount)
    return Quantity(measure.each.amount + more, measure.each.unit)


def _count(written: str, text: str, name: Name, measures: list[Measure]) -> Count | None:
    head = name.head
    is_model = _MODEL_X.search(written) and (not head or head.role is Role.DURABLE)
    counts = (each for each in counts_in(text, measures) if not (is_model and text[each.start] == "x"))
    return next(counts, None) or _counted_head(text, name)


def _counted_head(text: str, name: Name) -> Count | None:
    """A number before the plural of the thing itself: `33 Nappies`, `6 huevos`."""
    head = name.head
    if not head or not languages()[name.language].is_plural(name.tokens[head.end - 1]):
        return None
    found = re.search(rf"(?<![\w.,/-])(?<!size )([1-9][0-9]{{0,3}}) {re.escape(head.text)}\b", text)
    counted = found and (head.role is not Role.DURABLE or name.head_first or not found.start())
    return Count(int(found[1]), False, *found.span()) if found and counted else None
