"""Opens a user's text file, whatever program saved it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from minerador.errors import MineradorError

# With more to choose from, a short Windows-1252 table is often taken for another code page.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_BLOCK = 1 << 20


def read_text(path: Path) -> str:
    """The whole file, with `\\n` line ends."""
    with open_text(path) as file:
        return file.read()


@contextmanager
def open_text(path: Path, newline: str | None = None) -> Iterator[TextIO]:
    encoding = chardet.detect(_sample(path), include_encodings=_ENCODINGS, max_bytes=_BLOCK)["encoding"]
    if encoding is None:
        raise MineradorError(f"{path} is not a text file, or holds control characters")
    try:
        with path.open(encoding=encoding, newline=newline) as file:
            yield file
    except UnicodeError as error:
        raise MineradorError(f"{path} is only partly in {encoding}; save it again as UTF-8") from error


def _sample(path: Path) -> bytes:
    """A block that tells encodings apart, as plain ASCII does not. Colour codes and DOS's end mark are no text."""
    try:
        with path.open("rb") as file:
            first = file.read(_BLOCK)
            file.seek(0)
            block = next((block for block in iter(lambda: file.read(_BLOCK), b"") if not block.isascii()), first)
    except OSError as error:
        raise MineradorError(f"cannot read {path}: {error.strerror}") from error
    return block.translate(bytes.maketrans(b"\x1b\x1a", b"  "))
