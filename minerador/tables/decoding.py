"""Opens a user's text file, whatever program saved it."""

import codecs
from pathlib import Path
from typing import TextIO

from minerador.errors import MineradorError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHUNK = 1 << 20
_STRAY_BYTES = "minerador-windows-1252"


def read_text(path: Path) -> str:
    """The whole file, with `\\n` line ends."""
    with open_text(path) as file:
        return file.read()


def open_text(path: Path) -> TextIO:
    """UTF-8, UTF-16 or UTF-32. Bytes that are not UTF-8 are read as Windows-1252, or as Mac Roman in old Mac files."""
    try:
        with path.open("rb") as file:
            start = file.read(_CHUNK)
        encoding = _encoding(start, path)
        codecs.register_error(_STRAY_BYTES, _as_windows_1252)
        return path.open(encoding=encoding, errors=_STRAY_BYTES if encoding == "utf-8-sig" else "replace")
    except OSError as error:
        raise MineradorError(f"cannot read {path}: {error.strerror}") from error


def _encoding(start: bytes, path: Path) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > 10 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    content = start.rstrip(b"\0")
    controls = len(content) - len(content.translate(None, bytes(range(9))))
    if controls > 2 + len(content) / 100 or start.startswith((b"%PDF-", b"\x1f\x8b")):
        raise MineradorError(f"{path} is not a text file")
    return "mac-roman" if _looks_like_mac_roman(start) else "utf-8-sig"


def _looks_like_mac_roman(start: bytes) -> bool:
    if start.isascii():
        return False
    stray = start.decode("utf-8", "surrogateescape")
    high = bytes(ord(character) - 0xDC00 for character in stray if "\udc80" <= character <= "\udcff")
    # Mac Roman keeps its accented small letters where Windows keeps rare signs; Windows' quotes and dashes aside.
    letters = sum(0x87 <= byte <= 0x90 or 0x98 <= byte <= 0x9F for byte in high if byte != 0x99)
    return letters > sum(byte >= 0xE0 for byte in high) and letters > len(high) / 4


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
