"""Tidies the head of each answer before aiohttp's parser sees it, which refuses much that a browser reads."""

import asyncio
import re
from functools import partial
from typing import Any

from aiohttp import TCPConnector
from aiohttp.client_proto import ResponseHandler

MAX_HEAD_BYTES = 256_000

_STATUS_LINE = re.compile(rb"HTTP/\d(?:\.\d)? +(\d{3})")
_HEAD_END = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"^([\w!#$%&'*+.^`|~-]+)[ \t]*:([^\r\n]*)", re.M)
_FOLD = re.compile(rb"\r?\n[ \t]+")
_CONTROLS = bytes([*range(9), *range(10, 32), 127])
_FRAMING = (b"content-length", b"transfer-encoding")


class LenientConnector(TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # aiohttp has no public way to choose the protocol.
        self._factory = partial(_LenientHandler, loop=asyncio.get_running_loop())  # type: ignore[assignment]


class _LenientHandler(ResponseHandler):
    _head: bytes | None = None
    """What has come of the head that is awaited."""

    def set_response_params(self, **options: Any) -> None:
        self._head = b""
        super().set_response_params(**options)

    def data_received(self, data: bytes) -> None:
        while self._head is not None and data:
            data = self._take_head(self._head + data)
            if not data:
                return
        # The body goes in after the head, so that stray bytes behind it cost the connection and not the answer.
        super().data_received(data)

    def _take_head(self, data: bytes) -> bytes:
        """Gives back what follows the head."""
        status = _STATUS_LINE.search(data)
        end = _HEAD_END.search(data, status.start() if status else 0)
        if status and end:
            self._head = b"" if status[1].startswith(b"1") else None
            super().data_received(_tidied(status[1], data[status.start() : end.start()]))
            return data[end.end() :]
        if len(data) > MAX_HEAD_BYTES or (end and data.strip()):
            self._head = None
            return data  # It is not HTTP, as the parser will say.
        self._head = data
        return b""


def _tidied(status: bytes, head: bytes) -> bytes:
    fields = [
        (name.lower(), value.translate(None, _CONTROLS).strip())
        for name, value in _FIELD.findall(_FOLD.sub(b" ", head))
    ]
    version = b"HTTP/1.1 " if head.startswith(b"HTTP/1.1") else b"HTTP/1.0 "
    lines = [b"%s: %s" % field for field in fields if field[0] not in _FRAMING]
    return b"\r\n".join([version + status + b" -", *lines, *_framing(fields), b"", b""])


def _framing(fields: list[tuple[bytes, bytes]]) -> list[bytes]:
    """One statement of where the body ends, or none if it ends with the connection (RFC 9112, section 6.3)."""
    if any(name == b"transfer-encoding" and b"chunked" in value.lower() for name, value in fields):
        return [b"transfer-encoding: chunked"]
    lengths = {part.strip() for name, value in fields if name == b"content-length" for part in value.split(b",")}
    return [b"content-length: " + length for length in lengths if len(lengths) == 1 and length.isdigit()]
