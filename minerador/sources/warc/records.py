"""From one WARC record to a page."""

import io
import re
from dataclasses import replace
from typing import NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.pdf.reading import is_pdf
from minerador.sources.compression import CutShort, UnpackingError, unpack
from minerador.sources.feeds import is_feed
from minerador.sources.media import Wanted, has_html_end, is_asset_path
from minerador.sources.target import HeldPage, Record

MAX_HEAD_BYTES = 65536
_HEAD_END = re.compile(rb"\r?\n\r?\n")
_INTERIM = re.compile(rb"HTTP/\S+ 1\d\d")
_BLOCK_END = re.compile(rb"</(?:p|div|li|tr|h[1-6]|title|article|section|html)>", re.I)
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\n]{0,200})?\r?\n")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")
_UNKNOWN_MOMENT = "1970-01-01T00:00:00"


class DamagedRecord(Exception):
    """The record is cut short, or its bytes are not what its headers say."""


class Capture(NamedTuple):
    page: Page
    is_cut: bool
    """Whether the archiver kept only its start. The page then ends with its last whole block."""


class Revisit(NamedTuple):
    """An archiver's note that a URL gave the same bytes as an earlier record."""

    url: str
    fetched_at: str | None
    digest: str | None
    record_id: str | None
    original_url: str
    is_page: bool


def target_url(record: WarcRecord) -> str | None:
    """The web address that a record is about. wget writes it in angle brackets."""
    if "Content-Length" not in record.headers or record.record_type == WarcRecordType.unknown:
        raise DamagedRecord
    url = (record.headers.get("WARC-Target-URI") or "").strip("<> ")
    return url if url.lower().startswith(("http://", "https://")) else None


def capture_of(record: WarcRecord, url: str) -> Capture | None:
    """None unless the record holds a page, a PDF or a shop's feed that was given with success."""
    if record.record_type not in (WarcRecordType.response, WarcRecordType.resource):
        return None
    wanted = Wanted.JSON if is_feed(url) else Wanted.HTML | Wanted.PDF
    length = min(record.content_length, MAX_PAGE_BYTES + MAX_HEAD_BYTES + 1)
    block = record.reader.read(MAX_HEAD_BYTES)
    if record.record_type == WarcRecordType.resource:
        status, headers, start = "200", {"content-type": record.headers.get("Content-Type") or "text/plain"}, 0
    else:
        status, headers, start = _http_head(block)
    if status != "200" or not wanted.may_hold(content_type := headers.get("content-type", "")):
        return None
    block += record.reader.read(length - len(block))
    # The parser passes a cut record without a word; in a plain file it fills it up from the next record.
    if len(block) < length or b"\r\nWARC-Type: " in block:
        raise DamagedRecord
    body, is_cut = _body(block[start:], headers)
    if not wanted.holds(content_type, body):
        return None
    is_cut = (is_cut or "WARC-Truncated" in record.headers) and len(body) <= MAX_PAGE_BYTES
    body = _whole_blocks(body) if is_cut and not is_pdf(body) else body
    page = Page(url, body, content_type, _moment(record), headers.get("etag"), headers.get("last-modified"))
    return Capture(page, is_cut)


def revisit_of(record: WarcRecord, url: str) -> Revisit | None:
    block = record.reader.read(MAX_HEAD_BYTES)
    status, headers, _ = _http_head(block) if block.strip() else ("200", {}, 0)
    if status not in ("200", "304"):
        return None
    header = record.headers.get
    original = (header("WARC-Refers-To-Target-URI") or url).strip("<> ")
    digest = header("WARC-Payload-Digest") if status == "200" else None
    is_page = "html" in headers["content-type"] if "content-type" in headers else not is_asset_path(url)
    return Revisit(url, _moment(record), digest, header("WARC-Refers-To"), original, is_page)


def read_page(place: Record) -> Page:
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
        return replace(capture.page, url=place.url, fetched_at=place.fetched_at)


def _body(sent: bytes, headers: dict[str, str]) -> tuple[bytes, bool]:
    """Unpacked, and whether it ends early."""
    body = _unchunked(sent) if "chunked" in headers.get("transfer-encoding", "").lower() else sent
    try:
        body = unpack(body, headers.get("content-encoding", ""), MAX_PAGE_BYTES)
    except CutShort as cut:
        return cut.start, True
    except UnpackingError as error:
        raise DamagedRecord from error
    promised = headers.get("content-length", "")
    is_short = promised.isascii() and promised.isdecimal() and len(sent) < float(promised) and not has_html_end(body)
    return body[: MAX_PAGE_BYTES + 1], is_short


def _whole_blocks(start: bytes) -> bytes:
    """A page cut at `$1` of `$1,299.00` must not give a price."""
    return start[: max((end.end() for end in _BLOCK_END.finditer(start)), default=0)]


def _moment(record: WarcRecord) -> str | None:
    moment = _MOMENT.match(record.headers.get("WARC-Date") or "")
    return f"{moment[0]}Z" if moment and moment[0] != _UNKNOWN_MOMENT else None


def _http_head(block: bytes) -> tuple[str, dict[str, str], int]:
    """The status, the headers by lower-case name, and where the body starts."""
    start = 0
    while _INTERIM.match(block, start) and (end := _HEAD_END.search(block, start)):
        start = end.end()
    if not block.startswith(b"HTTP/"):
        raise DamagedRecord
    end = _HEAD_END.search(block, start)
    first, *lines = block[start : end.start() if end else None].decode("latin-1").split("\n")
    pairs = (line.partition(":") for line in lines)
    headers = {name.strip().lower(): value.strip() for name, _, value in pairs}
    return [*first.split(), "", ""][1], headers, end.end() if end else len(block)


def _unchunked(body: bytes) -> bytes:
    """Some archivers join the chunks and keep the header; such a body is left as it is."""
    chunks: list[bytes] = []
    position = 0
    while (line := _CHUNK_SIZE.match(body, position)) and (size := int(line[1], 16)):
        position = line.end() + size
        chunks.append(body[line.end() : position])
    return b"".join(chunks) if chunks else body
