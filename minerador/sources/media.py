"""Tells pages from pictures, scripts and downloads."""

_ASSET_EXTENSIONS = frozenset(
    "7z aac apk avi avif bmp css csv dmg doc docx dwg dxf eot eps exe flv gif gz heic ico ics iso jar jpeg jpg js "
    "json less m4a m4v map mjs mov mp3 mp4 mpeg mpg msi odp ods odt ogg otf pdf png pps ppt pptx psd rar rss rtf "
    "scss svg swf tar tgz tif tiff ttf vcf wasm wav webm webmanifest webp wma wmv woff woff2 xls xlsx xml zip".split()
)
_PAGE_TYPES = ("", "text/html", "application/xhtml+xml")
_VAGUE_TYPES = ("text/plain", "application/octet-stream", "application/xml", "text/xml")
_HTML_SIGNS = (b"<html", b"<!doctype html", b"<head", b"<body", b"<title", b"<div", b"<p>", b"<h1", b"<table", b"<a ")


def is_asset_path(path: str) -> bool:
    _, dot, extension = path.rpartition(".")
    return bool(dot) and extension.lower() in _ASSET_EXTENSIONS


def may_be_page(content_type: str) -> bool:
    """Whether a body of this type is worth reading."""
    return _media_type(content_type) in _PAGE_TYPES + _VAGUE_TYPES


def is_page(content_type: str, body: bytes) -> bool:
    media_type = _media_type(content_type)
    return media_type in _PAGE_TYPES or (media_type in _VAGUE_TYPES and looks_like_html(body))


def looks_like_html(body: bytes) -> bool:
    start = body[:4096].replace(b"\x00", b"").lower()
    return any(sign in start for sign in _HTML_SIGNS)


def _media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()
