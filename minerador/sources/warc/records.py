"""From one WARC record to a page."""

import io
import re
from typing import NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.sources.compression import UnpackingError, unpack
from minerador.sources.media import is_page, may_be_page
from minerador.sources.target import HeldPage, Record

MAX_HEAD_BYTES = 65536
_HEAD_END = re.compile(rb"\r?\n\r?\n")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\n]{0,200})?\r?\n")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")
_UNKNOWN_MOMENT = "1970-01-01T00:00:00"


class DamagedRecord(Exception):
    """The record is cut short, or its bytes are not what its headers say."""


class Capture(NamedTuple):
    """A successful answer that may be a page. Its body is as it came over the wire."""

    url: str
    fetched_at: str | None
    headers: dict[str, str]
    body: bytes

    def page(self) -> Page | None:
        header = self.headers.get
        body = _unchunked(self.body) if "chunked" in header("transfer-encoding", "").lower() else self.body
        try:
            body = unpack(body, header("content-encoding", ""), MAX_PAGE_BYTES)
        except UnpackingError as error:
            raise DamagedRecord from error
        if not is_page(content_type := header("content-type", ""), body):
            return None
        return Page(self.url, body, content_type, self.fetched_at, header("etag"), header("last-modified"))


def target_url(record: WarcRecord) -> str | None:
    """The URL of a record that holds something fetched from the web. wget writes it in angle brackets."""
    if "Content-Length" not in record.headers or record.record_type == WarcRecordType.unknown:
        raise DamagedRecord
    if record.record_type not in (WarcRecordType.response, WarcRecordType.resource):
        return None
    url = (record.headers.get("WARC-Target-URI") or "").strip("<> ")
    return url if url.lower().startswith(("http://", "https://")) else None


def capture_of(record: WarcRecord, url: str) -> Capture | None:
    length = record.content_length
    block = record.reader.read(MAX_HEAD_BYTES)
    if record.record_type == WarcRecordType.resource:
        headers, start = {"content-type": record.headers.get("Content-Type") or "application/octet-stream"}, 0
    else:
        status, headers, start = _http_head(block)
        if status != "200":
            return None
    if not may_be_page(headers.get("content-type", "")) or length > MAX_PAGE_BYTES + MAX_HEAD_BYTES:
        return None
    block += record.reader.read()
    # The parser passes a cut record without a word; in a plain file it fills it up from the next record.
    if len(block) < length or b"\r\nWARC-Type: " in block:
        raise DamagedRecord
    moment = _MOMENT.match(record.headers.get("WARC-Date") or "")
    return Capture(url, f"{moment[0]}Z" if moment and moment[0] != _UNKNOWN_MOMENT else None, headers, block[start:])


def read_page(place: Record) -> Page | None:
    """Raises OSError if the file has gone or has changed."""
    if isinstance(place, Page):
        return place
    if isinstance(place, HeldPage):
        return place.read()
    with io.FileIO(place.path) as file:
        file.seek(place.offset)
        record = next(iter(ArchiveIterator(file, parse_http=False)), None)
        if record is None or (url := target_url(record)) is None or (capture := capture_of(record, url)) is None:
            raise OSError(f"{place.path} has changed since it was indexed")
        return capture.page()


def _http_head(block: bytes) -> tuple[str, dict[str, str], int]:
    """The status, the headers by lower-case name, and where the body starts."""
    if not block.startswith(b"HTTP/"):
        raise DamagedRecord
    end = _HEAD_END.search(block)
    first, *lines = block[: end.start() if end else None].decode("latin-1").split("\n")
    pairs = (line.partition(":") for line in lines)
    headers = {name.strip().lower(): value.strip() for name, _, value in pairs}
    return [*first.split(), ""][1], headers, end.end() if end else len(block)


def _unchunked(body: bytes) -> bytes:
    """Some archivers join the chunks and keep the header; such a body is left as it is."""
    chunks: list[bytes] = []
    position = 0
    while (line := _CHUNK_SIZE.match(body, position)) and (size := int(line[1], 16)):
        position = line.end() + size
        chunks.append(body[line.end() : position])
    return b"".join(chunks) if chunks else body
