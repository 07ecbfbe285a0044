"""Unpacks a body without ever holding more than a stated number of bytes."""

import gzip
import io
import zlib

from minerador.sources.media import has_html_end

GZIP_MARK = b"\x1f\x8b"
_PLAIN_STARTS = (b"<!", b"<h", b"<H", b"<?", b"%PDF-", b'{"', b"[{")


class UnpackingError(Exception):
    """The bytes are not what their encoding says."""


class CutShort(UnpackingError):
    def __init__(self, start: bytes) -> None:
        super().__init__("the compressed data ends early")
        self.start = start


def unpack(body: bytes, encoding: str, limit: int) -> bytes:
    """At most `limit` + 1 bytes, so that the caller can tell a body that is too large."""
    encoding = encoding.strip().lower()
    if body.startswith(GZIP_MARK):
        body = _gunzip(body, limit)
        # A server may gzip a `.gz` file again.
        return _gunzip(body, limit) if body.startswith(GZIP_MARK) else body
    if not body or body[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(_PLAIN_STARTS):
        return body  # Archivers unpack bodies and keep the header.
    if encoding == "deflate":
        return _inflate(body, limit)
    if encoding in ("br", "zstd"):
        return _read_modern(body, encoding, limit)
    return body


def _gunzip(body: bytes, limit: int) -> bytes:
    unpacked = bytearray()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(body)) as members:
            while len(unpacked) <= limit and (piece := members.read1(limit + 1 - len(unpacked))):
                unpacked += piece
    except EOFError:
        return _if_whole(bytes(unpacked))
    except (gzip.BadGzipFile, zlib.error) as error:
        if isinstance(error, zlib.error) or not unpacked:  # Browsers pass over stray bytes at the end.
            raise UnpackingError(str(error)) from error
    return bytes(unpacked)


def _inflate(body: bytes, limit: int) -> bytes:
    has_zlib_header = body[0] & 0x0F == zlib.DEFLATED and int.from_bytes(body[:2]) % 31 == 0
    inflater = zlib.decompressobj(zlib.MAX_WBITS if has_zlib_header else -zlib.MAX_WBITS)
    try:
        unpacked = inflater.decompress(body, limit + 1)
    except zlib.error as error:
        raise UnpackingError(str(error)) from error
    return unpacked if inflater.eof or len(unpacked) > limit else _if_whole(unpacked)


def _if_whole(start: bytes) -> bytes:
    """Some servers leave out only the checksum."""
    if not has_html_end(start):
        raise CutShort(start)
    return start


def _read_modern(body: bytes, encoding: str, limit: int) -> bytes:
    from fastwarc.stream_io import BrotliReader, ZstdReader

    unpacked = bytearray()
    try:
        reader = BrotliReader(io.BytesIO(body)) if encoding == "br" else ZstdReader(io.BytesIO(body))
        while len(unpacked) <= limit and (piece := reader.read(65536)):
            unpacked += piece
    except (OSError, ValueError) as error:
        raise UnpackingError(str(error)) from error
    return bytes(unpacked[: limit + 1])
