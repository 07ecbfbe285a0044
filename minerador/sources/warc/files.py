"""Which of the user's files are archives, and the WARC files inside a WACZ."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from minerador.errors import MineradorError
from minerador.sources.compression import UnpackingError, unpack

ARCHIVE_SUFFIXES = (".warc", ".warc.gz", ".warc.zst", ".wacz")

_PAGE_SUFFIXES = (".html", ".htm", ".mhtml", ".mht")
_OUR_FILES = "??/*.warc.gz"
_SNIFFED_BYTES = 4096
_WARC_MARK = b"WARC/"
_MAX_SWELLING = 200


def archives_at(path: Path) -> list[Path]:
    """The file if it is an archive, whatever its name; or those in a folder that has no pages beside them."""
    try:
        if path.is_dir():
            return _archives_in(path)
        if not path.is_file():
            raise MineradorError(f"{path} is a pipe or a device; save it as a file first")
        with path.open("rb") as file:
            start = file.read(_SNIFFED_BYTES)
    except OSError as error:
        raise MineradorError(f"cannot read {path}: {error.strerror}") from error
    return [path] if _starts_as_warc(start) or path.name.lower().endswith(ARCHIVE_SUFFIXES) else []


def is_wacz(path: Path) -> bool:
    return path.suffix.lower() == ".wacz"


def warcs_in_wacz(path: Path) -> Iterator[Path]:
    """A copy of each in turn, which lasts until the next is asked for."""
    try:
        with zipfile.ZipFile(path) as package, tempfile.TemporaryDirectory() as folder:
            for member in package.infolist():
                if not member.filename.lower().endswith(ARCHIVE_SUFFIXES):
                    continue
                if member.file_size > _MAX_SWELLING * max(member.compress_size, _SNIFFED_BYTES):
                    raise MineradorError(f"{path} unpacks to more than {_MAX_SWELLING} times its size")
                copy = Path(folder, "member.warc")
                with package.open(member) as packed, copy.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                yield copy
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise MineradorError(f"cannot unpack {path} as a WACZ file: {error}") from error


def _archives_in(folder: Path) -> list[Path]:
    children = sorted(folder.iterdir())
    if any(child.name.lower().endswith(_PAGE_SUFFIXES) for child in children):
        return []
    archives = [child for child in children if child.name.lower().endswith(ARCHIVE_SUFFIXES)]
    return archives or sorted(folder.glob(_OUR_FILES)) or sorted(folder.glob(f"pages/{_OUR_FILES}"))


def _starts_as_warc(start: bytes) -> bool:
    try:
        return unpack(start, "", len(_WARC_MARK)).startswith(_WARC_MARK)
    except UnpackingError:
        return False
