"""A shopping list as people type it into a page, or upload it."""

import csv
import io
import re
import tempfile
from pathlib import Path

from fastapi import UploadFile

from minerador.answers.basket.shopping_list import Item, read_list
from minerador.errors import MineradorError
from minerador.knowledge.numbers import is_ambiguous
from minerador.measures import unit_named
from minerador.web.uploads import given_table, without_folder
from minerador.words import cues

_TYPED = "your list"
_LONGEST_LINE = 1000
_COUNT_FIRST = re.compile(r"([0-9]+) ?[x×] (\D.*)")
_COUNT_LAST = re.compile(r"(.*[^\W\d]) [x×] ([0-9]+)")
_MEASURE_FIRST = re.compile(r"([0-9][0-9.,]*) ([^\W\d]+) (?:of |de )?(\D.*)")
_LIST_MARKS = re.compile(r"^(?:[0-9]{1,3}[.)]|[-*•]) +|\.$")
# The comma of `oil 1,5 l` is a decimal mark, and that of `tire, 155/80R13` is part of the item.
_QUANTITY_LAST = re.compile(
    r"(.+?)(?:[,:] +|(?<! \d)(?<! \d\d),)(-?[0-9][0-9.,]*? *(?:[^\W\d]+2?)?)(?:, *([^\W\d]\w*))?"
)


def read_given_list(file: UploadFile | None, text: str) -> tuple[list[Item], list[str]]:
    """The items, and the warnings about them. Typed lines go through the reader of files too."""
    name, content = given_table(file, text, _TYPED)
    if not content.strip():
        raise MineradorError("type what you need, one item to a line, or choose a sheet that lists it")
    warnings: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content if file and file.filename else _as_table(text))
        try:
            return read_list(path, warnings.append), [without_folder(each, path.parent) for each in warnings]
        except MineradorError as error:
            raise MineradorError(without_folder(str(error), path.parent)) from error


def as_typed(items: list[Item]) -> str:
    """Lines that are read as these items again."""
    lines = []
    for words, amount, unit in items:
        number = f"{amount.normalize():f}"
        quantity = f"{number}{'0' * is_ambiguous(number)} {unit or ''}".rstrip()
        lines.append(f"{words}\t{quantity}" if re.search(r"^\d|[,;]", words) else f"{words}, {quantity}")
    return "\n".join(lines)


def _as_table(text: str) -> bytes:
    """Typed lines are ragged, so their separator could not be told as a file's is."""
    rows = [_cells(line.strip(" \ufeff")) for line in text.splitlines()]
    table = io.StringIO()
    csv.writer(table, delimiter="\t").writerows([*row, *[""] * (3 - len(row))] for row in rows)
    return table.getvalue().encode("utf-8-sig")


def _cells(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE:
        raise MineradorError(f"a line of {_TYPED} is longer than {_LONGEST_LINE:,} characters")
    for sign in "\t;,":
        if sign in line and (sign != "," or line.partition(",")[0] in cues("shopping.item")):
            return line.split(sign)
    line = _LIST_MARKS.sub("", line)
    if counted := _COUNT_FIRST.fullmatch(line):
        return [counted[2], counted[1]]
    if counted := _COUNT_LAST.fullmatch(line):
        return [counted[1], counted[2]]
    if (measured := _MEASURE_FIRST.fullmatch(line)) and unit_named(measured[2]) and "," not in measured[3]:
        return [measured[3], measured[1], measured[2]]
    if measured := _QUANTITY_LAST.fullmatch(line):
        return list(measured.groups(""))
    return [line, "1"] if line else []
