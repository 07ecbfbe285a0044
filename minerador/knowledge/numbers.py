"""Numbers and sums of money in the cells of a user's table."""

import re
from collections.abc import Iterable
from decimal import Decimal

_SPACING = re.compile(r"[\s'’]")
_DIGITS = re.compile(r"[-+−]?[0-9]*(?:[.,][0-9]+){0,6}")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,20})?[eE][-+][0-9]{1,2}")
_TWO_WAYS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_WHOLE = {mark: re.compile(rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{mark}][0-9]{{2,3}})*[{mark}][0-9]{{3}}") for mark in ".,"}
_LONGEST = 40


def is_ambiguous(cell: str) -> bool:
    """`1.250` is one and a quarter to some, and over a thousand to others."""
    return bool(_TWO_WAYS.fullmatch(cell))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that the unambiguous cells of a column agree on, if any."""
    marks = set()
    for cell in cells:
        last = max(".,", key=cell.rfind)
        if last in cell and not is_ambiguous(cell) and read_number(cell, None) is not None:
            marks.add(_mark_of(cell))
    return marks.pop() if len(marks) == 1 else None


def read_number(cell: str, mark: str | None) -> Decimal | None:
    """None if the cell is no number. `mark` decides only an ambiguous one, which is None without it."""
    if _SCIENTIFIC.fullmatch(cell):
        return Decimal(cell.replace(",", "."))
    if len(cell) > _LONGEST:
        return None
    if re.fullmatch(r"[-−]?[0-9]{1,3}(?:[\s'’][0-9]{3})+(?:[.,][0-9]+)?", cell):
        cell, mark = _SPACING.sub("", cell), None
    if not cell[-1:].isdigit() or not _DIGITS.fullmatch(cell) or (is_ambiguous(cell) and mark is None):
        return None
    mark = mark if is_ambiguous(cell) else _mark_of(cell)
    grouping = "," if mark == "." else "."
    whole, _, fraction = cell.lstrip("-+−").partition(mark or ".")
    if not _WHOLE[grouping].fullmatch(whole) or not (fraction or "0").isdigit():
        return None
    number = Decimal(whole.replace(grouping, "") + (f".{fraction}" if fraction else ""))
    return -number if cell.startswith(("-", "−")) else number


def _mark_of(cell: str) -> str:
    last, other = sorted(".,", key=cell.rfind, reverse=True)
    return other if cell.count(last) > 1 else last
