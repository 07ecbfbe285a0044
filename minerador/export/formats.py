"""Chooses the writer for a format, and puts its output in place only when it is whole."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, TextIO

from minerador.errors import MineradorError
from minerador.export.sheet import Sheet, company_sheet, product_sheet
from minerador.record.schemas import dtd, xsd
from minerador.store.store import Store
from minerador.tables.writing import json_line, write_csv

_DOCUMENTS = ("jsonl", "xml", "prolog", "turtle", "jsonld")
_SHEETS = ("csv", "xlsx")
_SCHEMAS = {"dtd": dtd, "xsd": xsd}


def export(store: Store, file_format: str, out: BinaryIO, *, products: bool = False, failed: bool = False) -> None:
    if file_format not in (known := (*_DOCUMENTS, *_SHEETS, *_SCHEMAS)):
        raise MineradorError(f"there is no format {file_format!r}; the formats are {', '.join(known)}")
    if (products or failed) and file_format not in (*_SHEETS, "jsonl"):
        raise MineradorError("rows of products, or of failed sites, come as csv, xlsx or jsonl")
    if file_format in _SHEETS or products or failed:
        write_sheet(product_sheet(store) if products else company_sheet(store, failed=failed), file_format, out)
        return
    with _as_text(out) as text:
        if file_format in _SCHEMAS:
            text.write(_SCHEMAS[file_format](store.ontology()))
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
