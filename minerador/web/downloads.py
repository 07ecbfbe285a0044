"""Files for the browser to save."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, BinaryIO, Literal, cast

from fastapi.responses import Response, StreamingResponse

from minerador.export.formats import write_sheet
from minerador.export.sheet import Sheet

SheetFormat = Literal["xlsx", "csv"]

_MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_CHUNK_BYTES = 1 << 18

SHEET_ANSWERS: dict[int | str, dict[str, Any]] = {200: {"content": {kind: {} for kind in _MEDIA_TYPES.values()}}}
"""Tells OpenAPI that an operation can answer with a sheet."""


def download(name: str, write: Callable[[BinaryIO], None]) -> Response:
    """The file is written whole before any of it is sent, so that a failure is an error and not a short file."""
    with ExitStack() as stack:
        file = cast(BinaryIO, stack.enter_context(tempfile.TemporaryFile()))
        write(file)
        headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(file.seek(0, 2))}
        stack.pop_all()
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return StreamingResponse(_chunks(file), media_type=media_type, headers=headers)


def download_sheet(stem: str, sheet: Sheet, file_format: SheetFormat) -> Response:
    return download(f"{stem}.{file_format}", lambda out: write_sheet(sheet, file_format, out))


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
