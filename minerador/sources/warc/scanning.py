"""One pass through a WARC file, which goes on after damage and counts it."""

import gzip
import html
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from minerador.page.page import Page
from minerador.sources.compression import GZIP_MARK
from minerador.sources.names import site_name
from minerador.sources.warc import OUR_WARCINFO
from minerador.sources.warc.records import DamagedRecord, Revisit, capture_of, revisit_of, target_url

_RECORD_MARK = b"WARC/1."
_MEMBER_MARK = GZIP_MARK + b"\x08"
_HEAD_BYTES = 4096
_SEARCH_BYTES = 1 << 20
_FRAME_SOURCE = re.compile(rb"""<iframe\s[^<>]{0,500}?src=["']?(?:https?:)?//([^\s"'<>]+)""")


class Found(NamedTuple):
    site: str
    page: Page
    is_cut: bool
    digest: str | None
    record_id: str | None
    offset: int | None
    """None if the record cannot be read on its own, as in a file that was gzipped whole."""


class Framed(NamedTuple):
    """A page that another site shows in a frame."""

    url: str


Item = Found | Framed | Revisit


class Scan:
    def __init__(self, path: Path, site_of: Callable[[str], str | None]) -> None:
        """`site_of` gives no name for a URL that is not wanted."""
        self._path = path
        self._site_of = site_of
        self._last_damaged: int | None = None
        self._is_ours = False
        self._home: str | None = None
        self.damaged = 0

    def __iter__(self) -> Iterator[Item]:
        with self._path.open("rb") as side:
            mark = _MEMBER_MARK if side.read(2) == GZIP_MARK else _RECORD_MARK
            start: int | None = 0
            may_be_counted = False
            while start is not None:
                position, has_records = start, False
                try:
                    for record in self._records(start):
                        position, has_records = max(position, record.stream_pos), True
                        yield from self._items(record, side)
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

    def _items(self, record: WarcRecord, side: BinaryIO) -> Iterator[Item]:
        try:
            url = target_url(record)
            if record.record_type == WarcRecordType.warcinfo:
                self._is_ours, self._home = record.reader.read(_HEAD_BYTES) == OUR_WARCINFO, None
            elif url:
                self._home = self._home or url
                if site := self._site_of(self._home if self._is_ours else url):
                    yield from _read(record, url, site, side)
        except (DamagedRecord, OSError):
            self.damaged += 1
            self._last_damaged = record.stream_pos


def _read(record: WarcRecord, url: str, site: str, side: BinaryIO) -> Iterator[Item]:
    if record.record_type == WarcRecordType.request:
        request = record.reader.read(_HEAD_BYTES).lower()
        if b"sec-fetch-dest: iframe" in request and b"sec-fetch-site: same" not in request:
            yield Framed(url)
    elif record.record_type == WarcRecordType.revisit:
        yield from filter(None, [revisit_of(record, url)])
    elif capture := capture_of(record, url):
        head = _head_at(side, record.stream_pos)
        stands_alone = head.startswith(_RECORD_MARK) and _identity(record) in head.partition(b"\r\n\r\n")[0]
        names = record.headers.get("WARC-Payload-Digest"), record.headers.get("WARC-Record-ID")
        yield Found(site, *capture, *names, record.stream_pos if stands_alone else None)
        sources = (html.unescape(source.decode("latin-1")) for source in _FRAME_SOURCE.findall(capture.page.body))
        yield from (Framed(f"http://{source}") for source in sources if site_name(source) != site)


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
