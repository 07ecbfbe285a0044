"""Lists of web addresses, as people keep them: text, CSV or a workbook, with or without a header."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from minerador.errors import MineradorError
from minerador.page.site import Status
from minerador.sources.names import web_address
from minerador.sources.target import Columns, Target, address_target
from minerador.sources.url_column import Layout, address_in, find_layout, is_url_heading
from minerador.tables.reading import Row, read_sheets
from minerador.text import tidy

_SAMPLE_ROWS = 200
_SHOWN_CHARACTERS = 60


def read_list(path: Path, url_column: str | None, warn: Callable[[str], None]) -> Iterator[Target]:
    """One target for each row of the first sheet with web addresses. The column is found before this returns."""
    sheets = read_sheets(path)
    first_sample: list[Row] = []
    for sheet in sheets:
        rows = (row for row in sheet if not _is_comment(row))
        sample = _one_to_a_row(list(islice(rows, _SAMPLE_ROWS)))
        first_sample = first_sample or sample
        if sample and (layout := find_layout(path, sample, url_column)):
            if layout.header and not url_column and not is_url_heading(heading := layout.header.cells[layout.column]):
                warn(f"{path}, line {layout.header.number}: {_shown(heading)!r} is taken as a heading")
            if layout.body_start == len(sample):
                warn(f"{path} has a header and no rows")
            if any(_has_addresses(other) for other in sheets):
                warn(f"{path}: only the first sheet with web addresses is read")
            return _targets(path, layout, chain(sample[layout.body_start :], rows))
    raise _no_column(path, first_sample, url_column)


def _targets(path: Path, layout: Layout, rows: Iterator[Row]) -> Iterator[Target]:
    header = layout.header.cells if layout.header else []
    names = _distinct_names(header)
    for row in rows:
        if row.cells == header:
            continue  # Files joined end to end repeat their header.
        text = row.cells[layout.column] if layout.column < len(row.cells) else ""
        address = address_in(row, layout.column)
        # A cell that says more than the address, such as a name with a hyperlink, is the user's data too.
        columns = _columns(names, row, without=layout.column if address == text or not text else None)
        target = address_target(address, columns) if address else None
        yield target or _invalid(text, f"{path.name}, line {row.number}", columns)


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
    if not text:
        return Target(f"({place})", columns, refusal=(Status.INVALID, "the row has no web address"))
    kind = "an e-mail address, not" if "@" in text and "/" not in text else "not"
    reason = f"{_shown(text)!r} is {kind} a domain or an HTTP address"
    return Target(f"{_shown(text)} ({place})", columns, refusal=(Status.INVALID, reason))


def _one_to_a_row(sample: list[Row]) -> list[Row]:
    """A single line of addresses is a list too."""
    if len(sample) == 1:
        words = [word for cell in sample[0].cells for word in cell.split()]
        if len(words) > 1 and all(map(web_address, words)):
            return [Row(sample[0].number, [word]) for word in words]
    return sample


def _is_comment(row: Row) -> bool:
    first, *others = row.cells or [""]
    if first.startswith("```"):
        return True
    if not first.startswith("#") or first.startswith(("#N/", "#REF!")) or row.links:
        return False
    return not any(others) or (first.startswith("# ") and not any(map(is_url_heading, others)))


def _has_addresses(rows: Iterator[Row]) -> bool:
    return any(web_address(cell) for row in islice(rows, _SAMPLE_ROWS) for cell in row.cells)


def _no_column(path: Path, sample: list[Row], url_column: str | None) -> MineradorError:
    if not sample:
        return MineradorError(f"{path} is empty")
    widest = max(sample[:30], key=lambda row: sum(map(bool, row.cells)))
    seen = ", ".join(repr(_shown(cell)) for cell in widest.cells[:20] if cell)
    if url_column:
        return MineradorError(f"{path} has no column {url_column!r}; line {widest.number} has {seen}")
    return MineradorError(
        f"{path} has no column of web addresses; line {widest.number} has {seen}. Choose one with --url-column"
    )


def _shown(text: str) -> str:
    return tidy(text)[:_SHOWN_CHARACTERS]
