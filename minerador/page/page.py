"""A page as fetched, and everything read from it. Each reading is done once, when first asked for."""

import re
import string
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import quote

import chardet
from ada_url import join_url
from chardet.registry import lookup_encoding
from w3lib.encoding import http_content_type_encoding

from minerador.errors import MineradorError
from minerador.page.data import embedded_documents, whole_document
from minerador.page.dom import Element, parse_html
from minerador.page.lines import Image, Layout, Line, Link, read_layout
from minerador.page.markup import Item, read_items
from minerador.page.pdf.reading import Pdf, is_pdf, read_pdf
from minerador.text import tidy

MAX_PAGE_BYTES = 10_000_000

IndexedTag = Literal["title", "meta", "base", "script", "form", "button", "frame", "iframe", "table"]
_USUAL_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO  # ISO-8859-15 has the euro sign.
_SELF_EVIDENT = ("ascii", "utf-8", "utf-8-sig", "utf-16")
"""Text in another encoding almost never passes for one of these, so they outrank what the server says."""
_INDEXED_TAGS = get_args(IndexedTag)
_JSON_START = re.compile(r"\s*[\[{]")


@dataclass(frozen=True, eq=False)
class Page:
    """A page that cannot be read has a `problem` and an empty tree; no reading raises."""

    url: str
    body: bytes
    content_type: str = ""
    fetched_at: str | None = None
    """UTC, as in `2026-12-01T09:30:00Z`."""
    etag: str | None = None
    last_modified: str | None = None

    @classmethod
    def from_file(cls, path: Path, url: str | None = None) -> "Page":
        try:
            with path.open("rb") as file:
                return cls(url or path.resolve().as_uri(), file.read(MAX_PAGE_BYTES + 1))
        except OSError as error:
            raise MineradorError(f"cannot read {path}: {error.strerror}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        # The readings hold lxml elements, which cannot travel between processes.
        return Page, tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        return f"Page({self.url!r}, {len(self.body)} bytes)"

    @cached_property
    def source(self) -> str:
        """The decoded HTML or JSON; for a PDF, the HTML that it was laid out as."""
        return self._pdf.html if self._pdf else self._decoded or ""

    @cached_property
    def _decoded(self) -> str | None:
        return self.body.decode(self._encoding, "replace") if self._encoding else None

    @cached_property
    def _encoding(self) -> str | None:
        if len(self.body) > MAX_PAGE_BYTES:
            return None
        served = lookup_encoding(http_content_type_encoding(self.content_type) or "")
        return chardet.detect(
            self.body,
            encoding_era=chardet.EncodingEra.ALL if served else _USUAL_ERAS,
            include_encodings=(served, *_SELF_EVIDENT) if served else None,
            no_match_encoding=served or "cp1252",
            max_bytes=MAX_PAGE_BYTES,
            prefer_superset=True,
        )["encoding"]

    @property
    def is_pdf(self) -> bool:
        return is_pdf(self.body)

    @cached_property
    def _pdf(self) -> Pdf | None:
        return read_pdf(self.body) if self.is_pdf and len(self.body) <= MAX_PAGE_BYTES else None

    @property
    def problem(self) -> str | None:
        """Why the page cannot be read. It follows "it is"."""
        if len(self.body) > MAX_PAGE_BYTES:
            return f"larger than {MAX_PAGE_BYTES // 1_000_000} MB"
        if self.source and not self.source.isspace():
            return None
        return self._pdf.problem if self._pdf else "not text" if self._decoded is None else "empty"

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out of a page that can be read."""
        return self._pdf.notes if self._pdf else ()

    def url_of(self, element: Element) -> str:
        """The address that shows an element: in a PDF, with the number of its page."""
        number = element.xpath("string(ancestor-or-self::section/@data-page)") if self.is_pdf else None
        return f"{self.url}#page={number}" if number else self.url

    @cached_property
    def feed(self) -> Any:
        """The document of a page that is all JSON, or None. Such a page has no lines."""
        return next(iter(whole_document(self.source)), None) if _JSON_START.match(self.source) else None

    @cached_property
    def data(self) -> list[Any]:
        """The page's JSON documents: its feed, or those in its scripts and attributes. Fractions are Decimal."""
        return self.data_with()

    def data_with(self, *clues: re.Pattern[str]) -> list[Any]:
        """Those of `data` whose text has a clue. Heavy pages hold megabytes of others, which are then not parsed."""
        if self.feed is not None:
            return [self.feed]
        return list(embedded_documents(self.source, self.root, self.elements("script"), clues))

    @cached_property
    def root(self) -> Element:
        """The DOM. It is shared by every reader, so none may change it."""
        return parse_html(self.source if self.feed is None else "")

    def elements(self, tag: IndexedTag) -> list[Element]:
        """The elements with a tag, seen or unseen, in the order of the page."""
        return self._by_tag[tag]

    @cached_property
    def _by_tag(self) -> dict[object, list[Element]]:
        # A search walks the whole tree, however rare the tag, so one serves all readers.
        by_tag: dict[object, list[Element]] = {tag: [] for tag in _INDEXED_TAGS}
        for element in self.root.iter(*_INDEXED_TAGS):
            by_tag[element.tag].append(element)
        return by_tag

    @cached_property
    def _layout(self) -> Layout:
        return read_layout(self.root)

    @property
    def lines(self) -> list[Line]:
        return self._layout.lines

    @property
    def links(self) -> list[Link]:
        return self._layout.links

    @property
    def images(self) -> list[Image]:
        return self._layout.images

    @cached_property
    def text(self) -> str:
        """The lines, joined by line breaks."""
        return "\n".join([line.text for line in self.lines])

    @cached_property
    def items(self) -> list[Item]:
        return read_items(self.root, self.elements("script"))

    @cached_property
    def title(self) -> str:
        for title in self.elements("title"):
            if next(title.iterancestors("svg"), None) is None:
                return tidy(title.text or "")
        return ""

    @cached_property
    def meta(self) -> dict[str, str]:
        """The first content of each `<meta>`, by its lower-case name, property or http-equiv."""
        found: dict[str, str] = {}
        for meta in self.elements("meta"):
            name = meta.get("property") or meta.get("name") or meta.get("http-equiv")
            if name and (content := tidy(meta.get("content", ""))):
                found.setdefault(name.lower(), content)
        return found

    @property
    def language(self) -> str:
        """The declared language tag in lower case, such as `pt-br`. Templates often declare a wrong one."""
        return (self.root.get("lang") or self.meta.get("content-language", "")).strip().lower().replace("_", "-")

    @property
    def canonical(self) -> str:
        """The address that the page gives as its own, as written; empty if it gives none."""
        return next((link.get("href", "") for link in self.root.iter("link") if link.get("rel") == "canonical"), "")

    def resolve(self, href: str) -> str | None:
        """The absolute form of a link as a browser makes it, or None if it is malformed."""
        path, mark, query = href.partition("?")
        # A query is sent in the page's own encoding, which bytes that are all ASCII do not tell.
        if not (query.isascii() or self.body.isascii()) and self._encoding and "utf" not in self._encoding.lower():
            query = quote(query, string.printable, self._encoding, "xmlcharrefreplace")
        try:
            return join_url(self._base, path + mark + query)
        except ValueError:
            return None

    @cached_property
    def _base(self) -> str:
        declared = next((href for base in self.elements("base") if (href := base.get("href"))), "")
        try:
            return join_url(self.url, declared)
        except ValueError:
            return self.url
