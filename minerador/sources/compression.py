"""Unpacks a body without ever holding more than a stated number of bytes."""

import io
import zlib

GZIP_MARK = b"\x1f\x8b"


class UnpackingError(Exception):
    """The bytes are not what their encoding says."""


def unpack(body: bytes, encoding: str, limit: int) -> bytes:
    """At most `limit` + 1 bytes, so that the caller can tell a body that is too large."""
    encoding = encoding.strip().lower()
    if body.startswith(GZIP_MARK):
        return _inflate(body, zlib.MAX_WBITS | 16, limit)
    if not body or body[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"<!", b"<h", b"<H", b"<?")):
        return body  # Archivers unpack bodies and keep the header.
    if encoding == "deflate":
        has_zlib_header = body[0] & 0x0F == zlib.DEFLATED and int.from_bytes(body[:2]) % 31 == 0
        return _inflate(body, zlib.MAX_WBITS if has_zlib_header else -zlib.MAX_WBITS, limit)
    if encoding in ("br", "zstd"):
        return _read_modern(body, encoding, limit)
    return body


def _inflate(body: bytes, window_bits: int, limit: int) -> bytes:
    try:
        return zlib.decompressobj(window_bits).decompress(body, limit + 1)
    except zlib.error as error:
        raise UnpackingError(str(error)) from error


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
