"""From a page's bytes to its text, trusting the bytes over a false declaration."""

import re

from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding, read_bom

_BINARY_SIGNATURES = (b"%PDF-", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"PK\x03\x04", b"\x1f\x8b", b"RIFF", b"wOF")
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_SNIFFED_BYTES = 1024


def decode(body: bytes, content_type: str = "") -> str | None:
    """The page as text, or None if the bytes are not text at all."""
    encoding, mark = read_bom(body)
    if encoding and mark and encoding != "utf-8":
        return body[len(mark) :].decode(encoding, "replace")
    body = body[len(mark or b"") :]
    start = body[:_SNIFFED_BYTES]
    if wide := _unmarked_utf16(start):
        return body.decode(wide, "replace")
    if start.startswith(_BINARY_SIGNATURES) or len(_CONTROL_BYTES.findall(start)) > len(start) / 20:
        return None
    try:
        # Text in another encoding is almost never valid UTF-8, so this outranks any declaration.
        return body.decode("utf-8")
    except UnicodeDecodeError:
        return _decode_legacy(body, content_type)


def _unmarked_utf16(start: bytes) -> str | None:
    if b"<" not in start or start.count(0) < len(start) / 3:
        return None
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if odd > 10 * even:
        return "utf-16-le"
    return "utf-16-be" if even > 10 * odd else None


def _decode_legacy(body: bytes, content_type: str) -> str:
    for declared in (http_content_type_encoding(content_type), html_body_declared_encoding(body)):
        if declared and not declared.startswith("utf"):
            try:
                return body.decode(declared, "replace")
            except (LookupError, UnicodeError):
                continue  # Python has codecs, such as `hex`, that are no character sets.
    text = body.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return text if intact > damaged else body.decode("cp1252", "replace")
