"""The pages as fetched: one WARC file for each site, so that a site can be replaced or forgotten on its own."""

import gzip
import uuid
import zlib
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType
from isal import isal_zlib

from minerador.errors import MineradorError
from minerador.page.page import Page
from minerador.sources.warc import OUR_WARCINFO

_UNKNOWN_DATE = "1970-01-01T00:00:00Z"
_GZIP = 31


def pack(pages: Iterable[Page]) -> bytes:
    """A WARC with each record gzipped on its own, as WARC tools expect. The gzip checksums stand for digests."""
    records = [_record(page) for page in pages]
    about = _written(WarcRecordType.warcinfo, {"Content-Type": "application/warc-fields"}, OUR_WARCINFO)
    return b"".join([about, *records]) if records else b""


def unpack(archive: bytes) -> tuple[Page, ...]:
    """No page at all if the file is damaged, as by a power cut: the WARC parser would pass half a page as whole."""
    try:
        plain = gzip.GzipFile(fileobj=BytesIO(archive)).read()
    except (OSError, EOFError, zlib.error):
        return ()
    pages = []
    for record in ArchiveIterator(BytesIO(plain), WarcRecordType.response, parse_http=False) if plain else ():
        head, _, body = record.reader.read().partition(b"\r\n\r\n")
        http = dict(line.split(": ", 1) for line in head.decode().split("\r\n")[1:])
        date = record.headers["WARC-Date"]
        fetched_at = None if date == _UNKNOWN_DATE else date
        url, content_type = record.headers["WARC-Target-URI"], http.get("Content-Type", "")
        pages.append(Page(url, body, content_type, fetched_at, http.get("ETag"), http.get("Last-Modified")))
    return tuple(pages)


def _record(page: Page) -> bytes:
    # The body is kept decoded, so the server's own transfer headers would be false.
    http = {"Content-Type": page.content_type, "ETag": page.etag, "Last-Modified": page.last_modified}
    lines = [f"{name}: {_one_line(value)}\r\n" for name, value in http.items() if value]
    head = f"HTTP/1.1 200 OK\r\n{''.join(lines)}Content-Length: {len(page.body)}\r\n\r\n"
    headers = {
        "WARC-Date": page.fetched_at or _UNKNOWN_DATE,
        "WARC-Target-URI": _one_line(page.url),
        "Content-Type": "application/http; msgtype=response",
    }
    return _written(WarcRecordType.response, headers, head.encode() + page.body)


def _written(kind: WarcRecordType, headers: dict[str, str], content: bytes) -> bytes:
    record = WarcRecord()
    record.init_headers(kind)
    for name, value in headers.items():
        record.headers[name] = value
    record.set_bytes_content(content)
    record.write(written := BytesIO())
    # ISA-L packs as tightly as zlib's quickest level, in a quarter of the time.
    return isal_zlib.compress(written.getvalue(), 1, _GZIP)


def _one_line(text: str) -> str:
    return " ".join(text.splitlines()).encode("utf-8", "replace").decode()


class PageArchive:
    """The `pages` folder. A file is written before the row that names it, and removed after that row changes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, archive: bytes) -> str:
        key = uuid.uuid4().hex
        name = f"{key[:2]}/{key}.warc.gz"
        path = self._folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive)
        except OSError as error:
            self.remove(name)
            raise MineradorError(f"cannot write to {self._folder}: {error.strerror}") from error
        return name

    def read(self, name: str | None) -> bytes:
        """Nothing if the file is gone: users may delete `pages` to save space."""
        try:
            return (self._folder / name).read_bytes() if name else b""
        except FileNotFoundError:
            return b""

    def size(self, name: str | None) -> int:
        """0 if the file is gone."""
        try:
            return (self._folder / name).stat().st_size if name else 0
        except FileNotFoundError:
            return 0

    def remove(self, name: str | None) -> None:
        if name:
            (self._folder / name).unlink(missing_ok=True)

    def sweep(self, in_use: set[str]) -> None:
        """Remove the files that a killed run wrote and no row names."""
        for path in self._folder.glob(f"??/{'?' * 32}.warc.gz"):
            if f"{path.parent.name}/{path.name}" not in in_use:
                path.unlink()
