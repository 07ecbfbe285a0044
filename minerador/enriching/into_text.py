"""Adds cells to the ends of a CSV file's lines, and leaves the rest of each line as it is."""

import codecs
import csv
import io
from pathlib import Path
from typing import Any, BinaryIO

from minerador.enriching.additions import Additions
from minerador.tables.decoding import open_text
from minerador.tables.delimited import DECLARED_SEPARATOR, delimited_rows, separator_of
from minerador.tables.row import Warn
from minerador.tables.writing import inert_cell

_LINE_END = "\r\n\x1a"


def write(path: Path, additions: Additions, out: BinaryIO, warn: Warn) -> None:
    with open_text(path, newline="") as file:
        lines, encoding = list(file), file.encoding
    was_ascii = all(line.isascii() for line in lines)
    separator = separator_of(lines)
    rows = list(delimited_rows(path, lambda _: None))
    by_line = additions.by_line
    width = max(len(row.cells) for row in rows)
    for row, next_line in zip(rows, [*(row.number for row in rows[1:]), len(lines) + 1], strict=True):
        if row.number in by_line:
            last = lines[next_line - 2]
            kept = last.rstrip(_LINE_END)
            added = separator * (width - len(row.cells) + 1) + _joined(by_line[row.number], separator)
            lines[next_line - 2] = kept + added + last[len(kept) :]
    if additions.header_line is None:
        header = [f"Column {number}" for number in range(1, width + 1)] + additions.headings
        line_end = "\r\n" if lines[0].endswith("\r\n") else "\n"
        lines.insert(bool(DECLARED_SEPARATOR.match(lines[0])), _joined(header, separator) + line_end)
        warn(f"{path} has no header, so one is put above its rows")
    out.write(_encoded("".join(lines), encoding, was_ascii, lambda cause: warn(f"{path}: {cause}")))


def _joined(cells: list[Any], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(map(inert_cell, cells))
    return line.getvalue().removesuffix("\r\n")


def _encoded(text: str, encoding: str, was_ascii: bool, warn: Warn) -> bytes:
    """In the file's own encoding. Plain ASCII has none, and becomes UTF-8 with the mark that Excel needs."""
    if was_ascii and not codecs.lookup(encoding).name.startswith(("utf-16", "utf-32", "utf-8-sig")):
        return text.encode("ascii" if text.isascii() else "utf-8-sig")
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        warn(f"{encoding} cannot hold {text[error.start]!r}, so the new file is in UTF-8")
        return text.encode("utf-8-sig")
