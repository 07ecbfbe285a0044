"""Lists of web addresses, as people keep them: text, CSV or a workbook, with or without a header."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from minerador.errors import MineradorError
from minerador.page.site import Status
from minerador.sources.target import Columns, Target, address_target
from minerador.sources.url_column import Layout, address_in, addresses_among, addresses_in, find_layout, is_url_heading
from minerador.tables.reading import HEADER_SEARCH_ROWS, read_samples, warn_of_other_sheets
from minerador.tables.row import Row, Warn
from minerador.text import tidy

SAMPLE_ROWS = 200

_SHOWN_CHARACTERS = 60


def read_list(path: Path, url_column: str | None, warn: Warn) -> Iterator[Target]:
    """A target for each address, and for each row without one. The column is found before this returns."""
    samples = read_samples(path, SAMPLE_ROWS, warn)
    for sample in samples:
        rows = chain(sample.start, sample.rest)
        if not url_column and _may_be_pasted(sample.start):
            sample.start[:] = map(_rejoined, sample.start)
            rows = chain(sample.start, map(_rejoined, sample.rest))
        if layout := list_layout(path, sample.start, url_column):
            warn_of_other_sheets(path, samples, sample, warn)
            _warn_of_header(path, layout, sample.start, url_column, warn)
            listed_in = path.resolve()
            targets = _targets(path, layout, entries(path, layout, rows, warn), warn)
            return (replace(target, listed_in=listed_in) for target in targets)
    raise no_column(path, samples[0].start, url_column)


def list_layout(path: Path, start: list[Row], url_column: str | None) -> Layout | None:
    """Judged by the rows that are surely no comments."""
    sure = [row for row in start if not _looks_like_comment(row)]
    wide = [row for row in start if row.filled > 1 or not _looks_like_comment(row)]
    return next(filter(None, (find_layout(path, rows, url_column) for rows in (sure, wide) if rows)), None)


def entries(path: Path, layout: Layout, rows: Iterable[Row], warn: Warn) -> Iterator[Row]:
    """The rows of data. A title or a comment that might have been meant as one is reported."""
    for row in rows:
        if layout.header and row.cells == layout.header.cells:
            continue  # Files joined end to end repeat their header.
        is_title = row.number < layout.first_line
        if not is_title and not _is_comment(row, layout):
            yield row
        elif (layout.header and not is_title) or any(map(addresses_among, row.cells)):
            role = "title" if is_title else "comment"
            warn(f"{path}, line {row.number}: {shown(' '.join(row.cells))!r} is taken as a {role}, and is not mined")


def why_unusable(text: str) -> str:
    if not text:
        return "the row has no web address"
    kind = "an e-mail address, not" if "@" in text and "/" not in text else "not"
    return f"{shown(text)!r} is {kind} a domain or an HTTP address"


def _warn_of_header(path: Path, layout: Layout, start: list[Row], url_column: str | None, warn: Warn) -> None:
    if layout.header and not url_column and not is_url_heading(heading := layout.header.cell(layout.column)):
        warn(f"{path}, line {layout.header.number}: {shown(heading)!r} is taken as a heading")
    if layout.header is start[-1] and len(start) < SAMPLE_ROWS:
        warn(f"{path} has a header and no rows")


def _targets(path: Path, layout: Layout, rows: Iterator[Row], warn: Warn) -> Iterator[Target]:
    names = _distinct_names(layout.header.cells if layout.header else [])
    for row in rows:
        text, addresses = row.cell(layout.column), addresses_in(row, layout.column)
        # A cell that says more than the address, such as a name with a hyperlink, is the user's data too.
        is_bare = addresses == [text] or len(addresses) > 1 or not text
        columns = _columns(names, row, without=layout.column if is_bare else None)
        beyond = row.cells[len(names) :] if names else []
        strays = [word for cell in [*([] if is_bare else [text]), *beyond] for word in addresses_among(cell)]
        if strays := [word for word in strays if not any(word in address for address in addresses)]:
            warn(f"{path}, line {row.number}: {strays[0]!r} is not mined; give it a row of its own")
        targets = [target for address in addresses if (target := address_target(address, columns))]
        yield from targets or [_invalid(text, f"{path.name}, line {row.number}", columns)]


def _columns(names: list[str], row: Row, without: int | None) -> Columns:
    cells = row.cells + [""] * (len(names) - len(row.cells))
    names = names + [""] * (len(cells) - len(names))
    return tuple(
        (name or f"column {position + 1}", cell)
        for position, (name, cell) in enumerate(zip(names, cells, strict=True))
        if position != without and (name or cell)
    )


def _distinct_names(header: list[str]) -> list[str]:
    names: list[str] = []
    for position, name in enumerate(map(tidy, header), 1):
        names.append(f"{name} ({position})" if name and name in names else name)
    return names


def _invalid(text: str, place: str, columns: Columns) -> Target:
    """The place is part of the name, so that twenty rows with `n/a` stay twenty rows."""
    name = f"{shown(text)} ({place})".lstrip()
    return Target(name, columns, refusal=(Status.INVALID, why_unusable(text)))


def _may_be_pasted(start: list[Row]) -> bool:
    """Whether no header names several columns, so that `a.example, b.example` is two sites and not two columns."""
    wide = (row for row in start if row.filled > 1 and not _looks_like_comment(row))
    return all(any(map(addresses_among, row.cells)) for row in wide)


def _rejoined(row: Row) -> Row:
    if row.filled < 2 or not all(addresses_among(cell) for cell in row.cells if cell):
        return row
    joined = Row(row.number, [", ".join(filter(None, row.cells))])
    return joined if len(addresses_in(joined, 0)) > 1 else row


def _looks_like_comment(row: Row) -> bool:
    first, *others = row.cells or [""]
    if first.startswith("```"):
        return True
    if not first.startswith("#") or first.startswith(("#N/", "#REF!")) or row.links:
        return False
    return not any(others) or (first.startswith("# ") and not any(map(is_url_heading, others)))


def _is_comment(row: Row, layout: Layout) -> bool:
    """`# 1 Auto Parts` is a firm's name where the row has the table's shape."""
    fits_header = layout.header is not None and min(layout.header.filled, row.filled) > 1
    return _looks_like_comment(row) and not fits_header and not (layout.column and address_in(row, layout.column))


def no_column(path: Path, sample: list[Row], url_column: str | None) -> MineradorError:
    widest = max(sample[:HEADER_SEARCH_ROWS], key=lambda row: sum(map(bool, row.cells)))
    seen = ", ".join(repr(shown(cell)) for cell in widest.cells[:20] if cell)
    if url_column:
        return MineradorError(f"{path} has no column {url_column!r}; line {widest.number} has {seen}")
    return MineradorError(
        f"{path} has no column of web addresses; line {widest.number} has {seen}. Choose one with --url-column"
    )


def shown(text: str) -> str:
    return tidy(text)[:_SHOWN_CHARACTERS]
