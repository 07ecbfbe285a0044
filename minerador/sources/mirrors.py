"""What wget, HTTrack and a browser's "Save page" add to the pages that they save."""

import re
from datetime import UTC
from email import message_from_bytes
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from minerador.sources.names import web_address

_HEAD_BYTES = 4096
_HTTRACK_NOTE = re.compile(rb"<!-- Mirrored from (\S{1,2000}) by HTTrack[^\]]{0,80}\], ([^>]{20,40}) -->")
_BROWSER_NOTE = re.compile(rb"(?:<!-- saved from url=\(\d+\)|Page saved with SingleFile\s{1,9}url: )(http\S{1,2000})")
_HTTRACK_OWN_PAGE = re.compile(rb"<title>(?:Local index - HTTrack|List of available projects|Page has moved<)", re.I)
_ASSET_FOLDER = re.compile(r"(.+)(?:_files|_arquivos|_ficheiros|_archivos|_fichiers|_file|_bestanden|-Dateien)")


class Origin(NamedTuple):
    url: str
    fetched_at: str | None = None


def stated_origin(body: bytes) -> Origin | None:
    """Where and when the page was fetched, by the note that the saving program left in it."""
    head = body[:_HEAD_BYTES]
    note = _HTTRACK_NOTE.search(head) or (_BROWSER_NOTE.search(head) if b" saved " in head else None)
    url = web_address(note[1].decode("utf-8", "replace")) if note else None
    if note is None or url is None:
        return None
    return Origin("http:" + url if url.startswith("//") else url, _moment(note[2]) if note.lastindex == 2 else None)


def is_mirror_furniture(body: bytes) -> bool:
    """Whether HTTrack made this page itself: its index, or the stand-in for a redirect."""
    head = body[:_HEAD_BYTES]
    return b"HTTrack" in head and bool(_HTTRACK_OWN_PAGE.search(head))


def is_asset_folder(name: str, files_beside: list[str]) -> bool:
    """Whether the folder holds HTTrack's notes, or the pictures and advertising frames of a saved page."""
    page = _ASSET_FOLDER.fullmatch(name)
    return name == "hts-cache" or bool(page and (f"{page[1]}.html" in files_beside or f"{page[1]}.htm" in files_beside))


def unpack_mhtml(archive: bytes) -> tuple[bytes, Origin | None]:
    """The main page of a "single file" save."""
    for part in message_from_bytes(archive).walk():
        if part.get_content_type() == "text/html" and isinstance(body := part.get_payload(decode=True), bytes):
            url = str(part.get("Content-Location", ""))
            return body, Origin(url) if url.startswith("http") and web_address(url) else None
    return b"", None


def _moment(text: bytes) -> str | None:
    try:
        return parsedate_to_datetime(text.decode()).astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    except (ValueError, OverflowError):
        return None
