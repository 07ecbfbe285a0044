"""Gathers each site's records from any number of archives. The index lies in a nameless temporary file."""

import pickle
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from urllib.parse import urlsplit

from minerador.errors import MineradorError
from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.site import path_of, reading_order
from minerador.sources.crawler.urls import http_url, page_key
from minerador.sources.limits import MAX_SAVED_PAGES, MAX_SITE_BYTES
from minerador.sources.media import is_pdf_path
from minerador.sources.names import domains_above, is_listed, is_platform, site_name
from minerador.sources.target import HeldPage, Record, RecordPlace, Target
from minerador.sources.warc.files import is_wacz, warcs_in_wacz
from minerador.sources.warc.records import Revisit
from minerador.sources.warc.scanning import Found, Framed, Scan

# A body is where a page's bytes lie. A capture gives one a URL and a date; a revisit waits to be given its body.
_SCHEMA = """
CREATE TABLE bodies (id INTEGER PRIMARY KEY, key, moment, digest, record_id, cut, path, offset, page);
CREATE TABLE captures (site, key, url, moment, depth, body);
CREATE TABLE revisits (site, key, url, moment, depth, digest, record_id, original, is_page);
CREATE TABLE frames (key PRIMARY KEY ON CONFLICT IGNORE)"""
_RESOLVE_REVISITS = """
CREATE INDEX by_digest ON bodies (digest);
CREATE INDEX by_record ON bodies (record_id);
CREATE INDEX by_key ON bodies (key, moment);
CREATE TABLE resolved AS SELECT r.*, coalesce(
    (SELECT id FROM bodies WHERE digest = r.digest),
    (SELECT id FROM bodies WHERE record_id = r.record_id),
    (SELECT id FROM bodies WHERE key = r.original AND moment <= r.moment AND (digest IS NULL OR r.digest IS NULL)
        ORDER BY moment DESC)
) AS body FROM revisits r;
INSERT INTO captures SELECT site, key, url, moment, depth, body FROM resolved WHERE body IS NOT NULL"""
_LOST_REVISITS = "SELECT count(*) FROM resolved WHERE body IS NULL AND is_page"
# Where the host has pages of its own, its folders are parts of one site; `~user` is always another's.
_JOIN_FOLDERS = """
UPDATE captures SET site = substr(site, 1, instr(site, '/') - 1) WHERE site LIKE '%/%' AND site NOT LIKE '%/~%'
AND substr(site, 1, instr(site, '/') - 1) IN (SELECT site FROM captures)"""
_ONLY_FRAMED = "SELECT site FROM captures GROUP BY site HAVING min(depth > 0 AND key IN frames)"
_BEST_FIRST = """
SELECT site, c.key, url, c.moment, cut, path, offset, body, length(page) FROM captures c JOIN bodies ON id = body
ORDER BY site, depth, c.key, cut, c.moment DESC, c.rowid DESC"""


def read_archives(paths: Sequence[Path], domains: Sequence[str], warn: Callable[[str], None]) -> Iterator[Target]:
    """The files are scanned before this returns."""
    try:
        index = _Index(frozenset(map(_domain, domains)))
        for path in dict.fromkeys(paths):
            index.add(path.absolute())
        index.finish()
    except sqlite3.OperationalError as error:
        raise MineradorError(f"cannot index the archives in the temporary folder: {error}") from error
    for warning in index.warnings:
        warn(warning)
    return index.targets()


class _Index:
    def __init__(self, domains: frozenset[str]) -> None:
        self._domains = domains
        self._tables = sqlite3.connect("", check_same_thread=False)
        self._tables.executescript(_SCHEMA)
        self.warnings: list[str] = []

    def add(self, archive: Path) -> None:
        damaged = 0
        for path in warcs_in_wacz(archive) if is_wacz(archive) else [archive]:
            scan = Scan(path, self._wanted_site)
            for item in scan:
                if isinstance(item, Found):
                    self._add_page(item if path == archive else item._replace(offset=None), archive)
                elif isinstance(item, Framed):
                    self._tables.execute("INSERT INTO frames VALUES (?)", (_key(item.url),))
                else:
                    self._add_revisit(item)
            damaged += scan.damaged
        if damaged:
            self.warnings.append(f"{archive}: {damaged} damaged record{'s' * (damaged > 1)} skipped")

    def _add_page(self, found: Found, path: Path) -> None:
        page = found.page
        capture = _capture(found.site, page.url, page.fetched_at)
        copy = pickle.dumps(page) if found.offset is None else None
        body = capture[1], capture[3], found.digest, found.record_id, found.is_cut, str(path), found.offset, copy
        added = self._tables.execute("INSERT INTO bodies VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", body)
        self._tables.execute("INSERT INTO captures VALUES (?, ?, ?, ?, ?, ?)", (*capture, added.lastrowid))

    def _add_revisit(self, revisit: Revisit) -> None:
        capture = _capture(self._wanted_site(revisit.url) or "", revisit.url, revisit.fetched_at)
        original = revisit.digest, revisit.record_id, _key(revisit.original_url), revisit.is_page
        self._tables.execute("INSERT INTO revisits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*capture, *original))

    def finish(self) -> None:
        self._tables.executescript(f"{_RESOLVE_REVISITS}; {_JOIN_FOLDERS}")
        if lost := self._tables.execute(_LOST_REVISITS).fetchone()[0]:
            self.warnings.append(f"revisits of pages that are in none of these files are skipped: {lost}")
        if not self._domains and (framed := self._tables.execute(_ONLY_FRAMED).fetchall()):
            self._tables.execute(f"DELETE FROM captures WHERE site IN ({_ONLY_FRAMED})")
            self.warnings.append(
                f"sites seen only in other sites' frames are left out: {len(framed)}, such as {framed[0][0]}; "
                "--domain takes one"
            )
        self._tables.commit()
        if self._tables.execute("SELECT 1 FROM captures LIMIT 1").fetchone() is None:
            chosen = f" of {', '.join(sorted(self._domains))}" if self._domains else ""
            self.warnings.append(f"the archives hold no web page{chosen}")

    def targets(self) -> Iterator[Target]:
        for site, rows in groupby(self._tables.execute(_BEST_FIRST), key=lambda row: row[0]):
            best = (next(same) for _, same in groupby(rows, key=lambda row: row[1]))
            records: list[Record] = []
            cut: list[str] = []
            held_bytes = 0
            # One past each limit, so that the loader sees that the site was cut.
            for _, _, url, moment, is_cut, path, offset, body, size in islice(best, MAX_SAVED_PAGES + 1):
                cut += ["/" + path_of(url)] * is_cut
                if size is None:
                    records.append(RecordPlace(sys.intern(path), offset, url, moment or None))
                elif held_bytes <= MAX_SITE_BYTES + MAX_PAGE_BYTES:
                    records.append(HeldPage(partial(self._held_page, body, url, moment or None)))
                    held_bytes += size
            yield Target(site, records=tuple(records), cut_pages=tuple(cut))

    def _held_page(self, body: int, url: str, fetched_at: str | None) -> Page:
        page: Page = pickle.loads(self._tables.execute("SELECT page FROM bodies WHERE id = ?", (body,)).fetchone()[0])
        return replace(page, url=url, fetched_at=fetched_at)

    def _wanted_site(self, url: str) -> str | None:
        name = site_name(url.partition("?")[0])
        host = (urlsplit(f"//{name}").hostname or "") if name else ""
        if self._domains:
            return name if name in self._domains or not self._domains.isdisjoint(domains_above(host)) else None
        is_anothers = is_platform(host) or is_listed(host, "widgets") or (is_pdf_path(url) and is_listed(host, "files"))
        return None if is_anothers else name


def _capture(site: str, url: str, fetched_at: str | None) -> tuple[str, str, str, str, int]:
    return site, _key(url), url, fetched_at or "", reading_order(url)[0]


def _key(text: str) -> str:
    return ascii(page_key(url) if (url := http_url(text)) else text)


def _domain(text: str) -> str:
    text = text.strip().lstrip("*.")
    return site_name(text) or text.lower()
