"""A learnt wrapper, and its file: versioned JSON that a person can read and whose column names they can change."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from minerador.errors import MineradorError
from minerador.tables.reading import read_text
from minerador.wrapper.alignment import MOST_SLOTS, MOST_TOKENS_IN_SLOT, Token
from minerador.wrapper.columns import RESERVED_NAMES, Column, Role
from minerador.wrapper.locator import Locator
from minerador.wrapper.mait.extractor import Extractor
from minerador.wrapper.mait.pattern import LONGEST_BLOCK, Pattern
from minerador.wrapper.method import Method
from minerador.wrapper.template import Template

_FORMAT = "minerador-wrapper"
_VERSION = 1
_LARGEST_FILE = 20_000_000
_T = TypeVar("_T")


@dataclass(frozen=True)
class Wrapper:
    """Reads the records of more pages like those that it was learnt from, into the same columns."""

    reader: Template | Extractor
    columns: tuple[Column, ...]

    @property
    def method(self) -> Method:
        return Method.MAIT if isinstance(self.reader, Extractor) else Method.DEFAULT

    def save(self, path: str | os.PathLike[str]) -> None:
        """A file that is already there is replaced only once the new one is whole."""
        target = Path(path)
        draft = target.parent / f".{target.name}.{os.getpid()}.part"
        try:
            draft.write_text(json.dumps(_document(self), ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
            draft.replace(target)
        except OSError as error:
            if draft.is_file():
                draft.unlink()
            raise MineradorError(f"cannot write the wrapper {path}: {error.strerror}") from error

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Wrapper":
        if Path(path).is_file() and Path(path).stat().st_size > _LARGEST_FILE:
            raise MineradorError(f"{path} is not a wrapper: it is larger than {_LARGEST_FILE // 1_000_000} MB")
        try:
            document = json.loads(read_text(Path(path)))
        except (ValueError, RecursionError) as error:
            raise MineradorError(f"the wrapper {path} is damaged: it is not valid JSON ({error})") from error
        if not isinstance(document, dict) or document.get("format") != _FORMAT:
            raise MineradorError(f"{path} is not a wrapper; `minerador records --save-wrapper` writes one")
        try:
            if (version := _get(document, "version", int)) > _VERSION:
                raise MineradorError(
                    f"the wrapper {path} has version {version}, and this Minerador reads up to {_VERSION}; upgrade it"
                )
            return _wrapper(document)
        except ValueError as error:
            raise MineradorError(f"the wrapper {path} is damaged: {error}") from error


def _document(wrapper: Wrapper) -> dict[str, Any]:
    columns: list[dict[str, Any]] = [
        {"name": column.name} | _stated(role=column.role, prefix=column.prefix, heading=column.heading)
        for column in wrapper.columns
    ]
    document = {"format": _FORMAT, "version": _VERSION, "method": wrapper.method, "columns": columns}
    reader = wrapper.reader
    if isinstance(reader, Extractor):
        return document | {"block_tag": reader.block_tag, "pattern": reader.pattern.runs, "parts": reader.parts}
    for column, slot in zip(columns, reader.slots, strict=True):
        column["takes"] = [_stated(**token._asdict()) for token in slot]
    return document | {
        "path": reader.locator.path,
        "traits": sorted(reader.locator.traits),
        "highlights": sorted(reader.highlights),
    }


def _stated(**values: str | None) -> dict[str, str]:
    return {key: value for key, value in values.items() if value}


def _wrapper(document: dict[str, Any]) -> Wrapper:
    entries = _list(document, "columns", dict)
    reader = _extractor(document) if Method(_get(document, "method", str)) is Method.MAIT else _template(document)
    if not entries or reader.width != len(entries):
        raise ValueError(f'"columns" has {len(entries)} entries, where {reader.width or "some"} are needed')
    return Wrapper(reader, tuple(map(_column, entries)))


def _column(entry: dict[str, Any]) -> Column:
    name, role = _get(entry, "name", str, ""), _get(entry, "role", str, "")
    if name in RESERVED_NAMES:
        raise ValueError(f'a column cannot be called "{name}", which Minerador fills itself')
    return Column(
        name or None, Role(role) if role else None, _get(entry, "prefix", str, ""), _get(entry, "heading", str, "")
    )


def _template(document: dict[str, Any]) -> Template:
    slots = tuple(
        tuple(Token(*(_get(token, key, str, "") for key in Token._fields)) for token in _list(entry, "takes", dict))
        for entry in document["columns"]
    )
    if len(slots) > MOST_SLOTS or not all(0 < len(slot) <= MOST_TOKENS_IN_SLOT for slot in slots):
        raise ValueError(f'it may have {MOST_SLOTS} columns, each with 1 to {MOST_TOKENS_IN_SLOT} entries in "takes"')
    locator = Locator(tuple(_list(document, "path", str)), frozenset(_list(document, "traits", str)))
    return Template(locator, frozenset(_list(document, "highlights", str)), slots)


def _extractor(document: dict[str, Any]) -> Extractor:
    runs = tuple(tuple(_list({"pattern": run}, "pattern", str)) for run in _list(document, "pattern", list))
    parts = tuple(_list(document, "parts", int))
    if sum(map(len, runs)) > LONGEST_BLOCK:
        raise ValueError(f'"pattern" has more than {LONGEST_BLOCK} tokens')
    if len(parts) != len(runs) - 1 or min(parts, default=0) < 0:
        raise ValueError('"parts" must hold a count for each gap in "pattern"')
    return Extractor(_get(document, "block_tag", str), Pattern(runs), parts)


def _get(entry: dict[str, Any], key: str, kind: type[_T], default: _T | None = None) -> _T:
    value = default if entry.get(key) is None else entry[key]
    if not isinstance(value, kind):
        raise ValueError(f'"{key}" is missing' if value is None else f'"{key}" holds the wrong kind of value')
    return value


def _list(entry: dict[str, Any], key: str, kind: type[_T]) -> list[_T]:
    return [_get({key: item}, key, kind) for item in _get(entry, key, list)]
