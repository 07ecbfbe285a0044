"""One pass through a WARC file, which goes on after damage and counts it."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord

from minerador.page.page import Page
from minerador.sources.compression import GZIP_MARK
from minerador.sources.warc.records import DamagedRecord, capture_of, target_url

_RECORD_MARK = b"WARC/1."
_MEMBER_MARK = GZIP_MARK + b"\x08"
_HEAD_BYTES = 4096
_SEARCH_BYTES = 1 << 20


class Found(NamedTuple):
    site: str
    page: Page
    offset: int | None
    """None if the record cannot be read on its own, as in a file that was gzipped whole."""


class Scan:
    def __init__(self, path: Path, site_of: Callable[[str], str | None]) -> None:
        """`site_of` gives no name for a URL that is not wanted."""
        self._path = path
        self._site_of = site_of
        self._last_damaged: int | None = None
        self.damaged = 0

    def __iter__(self) -> Iterator[Found]:
        with self._path.open("rb") as side:
            mark = _MEMBER_MARK if side.read(2) == GZIP_MARK else _RECORD_MARK
            start: int | None = 0
            may_be_counted = False
            while start is not None:
                position, has_records = start, False
                try:
                    for record in self._records(start):
                        position, has_records = max(position, record.stream_pos), True
                        yield from self._pages(record, side)
                    self.damaged += self._last_damaged != position and _ends_in_cut_member(side, position)
                    return
                except (OSError, ValueError):
                    # The record that ends one attempt is met again as the first of the next.
                    is_counted = (may_be_counted and not has_records) or self._last_damaged == position
                    self.damaged += not is_counted
                    may_be_counted = has_records and self._last_damaged != position
                start = _next_record(side, position + 1, mark)

    def _records(self, start: int) -> Iterator[WarcRecord]:
        with io.FileIO(self._path) as file:
            file.seek(start)
            yield from ArchiveIterator(file, parse_http=False)

    def _pages(self, record: WarcRecord, side: BinaryIO) -> Iterator[Found]:
        try:
            url = target_url(record)
            if url is None or (site := self._site_of(url)) is None:
                return
            capture = capture_of(record, url)
            page = capture.page() if capture else None
        except (DamagedRecord, OSError):
            self.damaged += 1
            self._last_damaged = record.stream_pos
            return
        if page:
            head = _head_at(side, record.stream_pos)
            stands_alone = head.startswith(_RECORD_MARK) and _identity(record) in head.partition(b"\r\n\r\n")[0]
            yield Found(site, page, record.stream_pos if stands_alone else None)


def _identity(record: WarcRecord) -> bytes:
    return record.headers.get_bytes(b"WARC-Record-ID") or (record.headers.get_bytes(b"WARC-Target-URI") or b"") + b"\r"


def _head_at(file: BinaryIO, offset: int) -> bytes:
    file.seek(offset)
    head = file.read(_HEAD_BYTES)
    if head.startswith(GZIP_MARK):
        with suppress(zlib.error):
            return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, _HEAD_BYTES // 4)
    return head


def _ends_in_cut_member(file: BinaryIO, offset: int) -> bool:
    """The parser takes a cut for the end of the file."""
    file.seek(offset)
    try:
        with gzip.open(file) as members:
            while members.read(_SEARCH_BYTES):
                pass
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        return isinstance(error, EOFError)
    return False


def _next_record(file: BinaryIO, offset: int, mark: bytes) -> int | None:
    while True:
        file.seek(offset)
        window = file.read(_SEARCH_BYTES + len(mark))
        found = -1
        while (found := window.find(mark, found + 1)) >= 0:
            if _head_at(file, offset + found).startswith(_RECORD_MARK):
                return offset + found
        if len(window) <= _SEARCH_BYTES:
            return None
        offset += _SEARCH_BYTES
