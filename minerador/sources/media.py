"""Tells pages, PDFs and feeds from pictures, scripts and other downloads."""

from enum import Flag, auto

from minerador.page.pdf.reading import is_pdf

_SNIFFED_BYTES = 4096
_ASSET_EXTENSIONS = frozenset(
    "7z aac apk avi avif bmp css csv dmg doc docx dwg dxf eot eps exe flv gif gz heic ico ics iso jar jpeg jpg js "
    "json less m4a m4v map mjs mov mp3 mp4 mpeg mpg msi odp ods odt ogg otf pdf png pps ppt pptx psd rar rss rtf "
    "scss svg swf tar tgz tif tiff ttf vcf wasm wav webm webmanifest webp wma wmv woff woff2 xls xlsx xml zip".split()
)
_PAGE_TYPES = ("", "text/html", "application/xhtml+xml")
_VAGUE_TYPES = ("text/plain", "application/octet-stream", "application/xml", "text/xml")
_HTML_SIGNS = (b"<html", b"<!doctype html", b"<head", b"<body", b"<title", b"<div", b"<p>", b"<h1", b"<table", b"<a ")


class Wanted(Flag):
    """The kinds of document that will do."""

    HTML = auto()
    PDF = auto()
    JSON = auto()

    def may_hold(self, content_type: str) -> bool:
        """Whether a body of this type is worth reading."""
        declared = media_type(content_type)
        return (
            declared in _PAGE_TYPES + _VAGUE_TYPES
            or (Wanted.PDF in self and declared.endswith(("pdf", "download", "octet-stream")))
            or (Wanted.JSON in self and declared.endswith("json"))
        )

    def holds(self, content_type: str, body: bytes) -> bool:
        declared = media_type(content_type)
        if is_pdf(body) or declared == "application/pdf":
            return Wanted.PDF in self
        if Wanted.JSON in self and body[:_SNIFFED_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"[")):
            return True
        return Wanted.HTML in self and (declared in _PAGE_TYPES or (declared in _VAGUE_TYPES and looks_like_html(body)))


def is_asset_path(path: str) -> bool:
    _, dot, extension = path.rpartition(".")
    return bool(dot) and extension.lower() in _ASSET_EXTENSIONS


def is_pdf_path(href: str) -> bool:
    return href.partition("?")[0].partition("#")[0].lower().endswith(".pdf")


def looks_like_html(body: bytes) -> bool:
    start = body[:_SNIFFED_BYTES].replace(b"\x00", b"").lower()
    return any(sign in start for sign in _HTML_SIGNS)


def has_html_end(body: bytes) -> bool:
    return b"</html>" in body[-_SNIFFED_BYTES:].lower()


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()
