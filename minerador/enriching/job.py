"""One sheet: read it, mine its sites, and write it out again."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from minerador.arguments import Paths, StrPath, each
from minerador.errors import MineradorError
from minerador.record.corrections import UNCORRECTABLE
from minerador.store.store import Store
from minerador.tables.row import Warn

if TYPE_CHECKING:
    from minerador.enriching.additions import Additions

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_EXCEL_SUFFIXES = (".xlsx", ".xlsm")


@dataclass(frozen=True)
class Enriched:
    out: Path
    columns: list[str]
    """The headings that were added."""
    statuses: Counter[str]
    """They add up to the sheet's rows of data."""
    filled: int
    """The rows that got a company."""


class Enriching:
    store: Store
    mine: Callable[..., Any]
    extend: Callable[..., None]

    def enrich(
        self,
        sheet: StrPath,
        out: StrPath,
        *,
        fields: Iterable[str] = (),
        sheet_name: str | None = None,
        url_column: str | None = None,
        overwrite: bool = False,
        ontology: Paths = (),
        product_list: Paths = (),
        warn: Warn = warnings.warn,
        **options: Any,
    ) -> Enriched:
        """Mine a sheet's sites, and write the sheet to `out` with new columns, as `minerador enrich` does.

        The other options are those of `mine`, such as `refresh`, `max_pages` and `progress`.
        """
        from minerador.enriching.additions import Additions
        from minerador.enriching.columns import headings, new_cells
        from minerador.enriching.given import read_given
        from minerador.enriching.matching import Directory
        from minerador.export.formats import replacing

        path, out = Path(sheet), Path(out)
        given = read_given(path, sheet_name, url_column, warn)
        read_at = path.stat().st_mtime_ns
        write = _writer(path, out, overwrite)
        self.extend(ontology, product_list)
        names = (name.strip() for names in each(fields) for name in names.split(","))
        asked = [self.store.ontology().field(name) for name in dict.fromkeys(names) if name]
        if any(field.shipped and field.name == "evidence" for field in asked):
            raise MineradorError("evidence fits in no cell; `show` and `export` give it")
        targets = [target for entry in given.entries for target in (entry.target, *entry.targets) if target]
        if sites := [target for target in targets if target.url]:
            if only := each(options.get("only") or ()):
                options["only"] = [*only, *(field.name for field in asked if field.name not in UNCORRECTABLE)]
            self.mine(sites, warn=warn, **options)
        if path.stat().st_mtime_ns != read_at:
            raise MineradorError(f"{path} changed meanwhile; run this again, which will not fetch its sites again")
        directory = Directory(self.store)
        cells, statuses, filled = {}, Counter[str](), 0
        for entry in given.entries:
            match = directory.match(entry)
            cells[entry.line] = [cell for _, cell in new_cells(given, asked, entry, match)]
            statuses[str(match.status)] += 1
            filled += match.company is not None
        additions = Additions(given.sheet, given.header.number if given.header else None, headings(given, asked), cells)
        with replacing(out) as file:
            write(path, additions, file, warn)
        return Enriched(out, additions.headings, statuses, filled)


def _writer(path: Path, out: Path, overwrite: bool) -> "Callable[[Path, Additions, BinaryIO, Warn], None]":
    """Whatever is wrong with `out` is found here, before any site is mined."""
    from minerador.enriching import into_copy, into_text, into_workbook
    from minerador.tables.reading import kind_of
    from minerador.tables.workbook import is_xlsx

    old, new = path.suffix.lower(), out.suffix.lower()
    if out.exists() and out.samefile(path) and not overwrite:
        raise MineradorError(f"{out} is the sheet itself; name another file, or give --overwrite")
    if out.is_dir() or not out.resolve().parent.is_dir():
        raise MineradorError(
            f"cannot write {out}: " + ("it is a folder" if out.is_dir() else "there is no such folder")
        )
    if is_xlsx(path) and new in _EXCEL_SUFFIXES:
        if new != old and old in _EXCEL_SUFFIXES:
            raise MineradorError(f"Excel would not open {out}: it must end in {old}, as {path.name} does")
        return into_workbook.write
    if kind_of(path) == "delimited" and new not in _EXCEL_SUFFIXES and new in (old, *_TEXT_SUFFIXES):
        return into_text.write
    if new in (".xlsx", ".csv"):
        return partial(into_copy.write, file_format=new[1:])
    raise MineradorError(f"cannot write {out}: its name must end in .xlsx or .csv")
