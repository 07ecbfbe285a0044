"""Gathers each site's records from any number of WARC files. The index lies in a nameless temporary file."""

import pickle
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, islice
from pathlib import Path
from urllib.parse import urlsplit

from minerador.errors import MineradorError
from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.site import reading_order
from minerador.sources.limits import MAX_SAVED_PAGES, MAX_SITE_BYTES
from minerador.sources.names import domains_above, is_platform, site_name
from minerador.sources.target import HeldPage, Record, RecordPlace, Target
from minerador.sources.warc.scanning import Found, Scan

_SCHEMA = """
CREATE TABLE pages (
    site TEXT, url TEXT, moment TEXT, depth INTEGER, path TEXT, offset INTEGER, page BLOB, UNIQUE (site, url)
)"""
_KEEP_LATEST = """
INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
SET moment = excluded.moment, path = excluded.path, offset = excluded.offset, page = excluded.page
WHERE excluded.moment >= moment"""
# Where the host has pages of its own, its folders are parts of one site; `~user` is always another's.
_JOIN_FOLDERS = """
UPDATE OR REPLACE pages SET site = substr(site, 1, instr(site, '/') - 1)
WHERE site LIKE '%/%' AND site NOT LIKE '%/~%' AND substr(site, 1, instr(site, '/') - 1) IN (SELECT site FROM pages)"""


def read_archives(paths: Sequence[Path], domains: Sequence[str], warn: Callable[[str], None]) -> Iterator[Target]:
    """The files are scanned before this returns, and not again while they stay the same."""
    files = tuple((path.absolute(), (stat := path.stat()).st_size, stat.st_mtime_ns) for path in dict.fromkeys(paths))
    try:
        index, warnings = _index(files, frozenset(map(_domain, domains)))
    except sqlite3.OperationalError as error:
        raise MineradorError(f"cannot index the archives in the temporary folder: {error}") from error
    for warning in warnings:
        warn(warning)
    return _targets(index)


@lru_cache(maxsize=1)
def _index(files: tuple[tuple[Path, int, int], ...], domains: frozenset[str]) -> tuple[sqlite3.Connection, list[str]]:
    index = sqlite3.connect("", check_same_thread=False)
    index.execute(_SCHEMA)
    warnings = []
    for path, *_ in files:
        scan = Scan(path, lambda url: _wanted_site(url, domains))
        index.executemany(_KEEP_LATEST, (_row(path, found) for found in scan))
        if scan.damaged:
            warnings.append(f"{path}: {scan.damaged} damaged record{'s' * (scan.damaged > 1)} skipped")
    index.execute(_JOIN_FOLDERS)
    index.commit()
    if index.execute("SELECT 1 FROM pages LIMIT 1").fetchone() is None:
        warnings.append("the archives hold no web page" + (f" of {', '.join(sorted(domains))}" if domains else ""))
    return index, warnings


def _row(path: Path, found: Found) -> tuple[object, ...]:
    page = found.page
    copy = pickle.dumps(page) if found.offset is None else None
    return found.site, page.url, page.fetched_at or "", reading_order(page.url)[0], str(path), found.offset, copy


def _targets(index: sqlite3.Connection) -> Iterator[Target]:
    rows = index.execute("SELECT site, path, offset, rowid, length(page) FROM pages ORDER BY site, depth, url")
    for site, group in groupby(rows, key=lambda row: row[0]):
        records: list[Record] = []
        held_bytes = 0
        # One past each limit, so that the loader sees that the site was cut.
        for _, path, offset, rowid, size in islice(group, MAX_SAVED_PAGES + 1):
            if size is None:
                records.append(RecordPlace(sys.intern(path), offset))
            elif held_bytes <= MAX_SITE_BYTES + MAX_PAGE_BYTES:
                records.append(HeldPage(partial(_held_page, index, rowid)))
                held_bytes += size
        yield Target(site, records=tuple(records))


def _held_page(index: sqlite3.Connection, rowid: int) -> Page:
    page: Page = pickle.loads(index.execute("SELECT page FROM pages WHERE rowid = ?", (rowid,)).fetchone()[0])
    return page


def _wanted_site(url: str, domains: frozenset[str]) -> str | None:
    name = site_name(url.partition("?")[0])
    host = (urlsplit(f"//{name}").hostname or "") if name else ""
    if domains:
        return name if name in domains or not domains.isdisjoint(domains_above(host)) else None
    return None if is_platform(host) else name


def _domain(text: str) -> str:
    text = text.strip().lstrip("*.")
    return site_name(text) or text.lower()
