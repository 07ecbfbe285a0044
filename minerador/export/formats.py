"""Chooses the writer for a format, and puts its output in place only when it is whole."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, TextIO

from minerador.errors import MineradorError
from minerador.export.sheet import SHEETS, Sheet, company_sheet
from minerador.store.store import Store
from minerador.tables.writing import json_line, write_csv

_DOCUMENTS = ("jsonl", "xml", "prolog", "turtle", "jsonld")
_SHEETS = ("csv", "xlsx", "parquet")
_SCHEMAS = ("dtd", "xsd")
_FORMATS = (*_DOCUMENTS, *_SHEETS, *_SCHEMAS)
_BY_SUFFIX = {f".{name}": name for name in _FORMATS} | {".pl": "prolog", ".ttl": "turtle", ".ndjson": "jsonl"}


def format_named_by(path: Path | None) -> str:
    """A stream or a device has no name to go by, and gets JSON Lines."""
    if path is None or path.is_char_device() or path.is_fifo():
        return "jsonl"
    if path.suffix.lower() not in _BY_SUFFIX:
        raise MineradorError(
            f"the name {path.name} tells no format; give --format, or end it in {' '.join(_BY_SUFFIX)}"
        )
    return _BY_SUFFIX[path.suffix.lower()]


def names_a_folder(path: Path) -> bool:
    return path.is_dir() or not (path.suffix or path.exists())


def check_table(name: str) -> None:
    if name not in SHEETS:
        raise MineradorError(f"there is no table {name!r}; the tables are {', '.join(SHEETS)}")


def export_parquet_folder(store: Store, folder: Path) -> None:
    from minerador.export.arrow import write_parquet

    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise MineradorError(f"cannot make {folder}: {error.strerror}") from error
    with ExitStack() as drafts:
        for table in SHEETS:
            write_parquet(store, table, drafts.enter_context(replacing(folder / f"{table}.parquet")))


def export(store: Store, file_format: str, out: BinaryIO, *, table: str | None = None, failed: bool = False) -> None:
    if file_format not in _FORMATS:
        raise MineradorError(f"there is no format {file_format!r}; the formats are {', '.join(_FORMATS)}")
    if failed and file_format not in ("csv", "xlsx", "jsonl"):
        raise MineradorError("rows of failed sites come as csv, xlsx or jsonl")
    if table and file_format not in (*_SHEETS, "jsonl"):
        raise MineradorError("rows of products, or of another table, come as csv, xlsx, jsonl or parquet")
    check_table(name := table or "companies")
    if file_format == "parquet":
        from minerador.export.arrow import write_parquet

        write_parquet(store, name, out)
    elif file_format in _SHEETS or table or failed:
        sheet = company_sheet(store, failed=failed) if name == "companies" else SHEETS[name](store)
        write_sheet(sheet, file_format, out)
    else:
        _write_document(store, file_format, out)


def _write_document(store: Store, file_format: str, out: BinaryIO) -> None:
    with _as_text(out) as text:
        if file_format in _SCHEMAS:
            from minerador.record.schemas import dtd, xsd

            text.write((dtd if file_format == "dtd" else xsd)(store.ontology()))
        else:
            import_module(f"minerador.export.{file_format}").write(store, text)


def write_sheet(sheet: Sheet, file_format: str, out: BinaryIO) -> None:
    if file_format == "xlsx":
        from minerador.export import xlsx

        xlsx.write(sheet, out)
        return
    with _as_text(out) as text:
        if file_format == "csv":
            # Excel needs the mark to read UTF-8; programs at the end of a pipe do better without.
            text.write("\ufeff" if out.seekable() and getattr(out, "name", "") != "<stdout>" else "")
            write_csv(text, sheet.columns, sheet.rows)
        else:
            text.writelines(json_line(dict(zip(sheet.columns, row, strict=True))) for row in sheet.rows)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, so that a failed export loses no earlier one."""
    is_special = path.exists() and not path.is_file()
    draft = path if is_special else path.resolve().with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as out:
            yield out
        if not is_special:
            draft.replace(path.resolve())
    except OSError as error:
        raise MineradorError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if not is_special and draft.exists():
            draft.unlink()


@contextmanager
def _as_text(out: BinaryIO) -> Iterator[TextIO]:
    text = io.TextIOWrapper(out, encoding="utf-8", newline="")
    try:
        yield text
    finally:
        text.detach()
