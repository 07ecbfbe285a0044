"""Decides what each input needs: to be fetched, to be mined again from its stored pages, or nothing."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from minerador.page.site import Site, Status
from minerador.pipeline.job import Job
from minerador.sources.options import CrawlOptions
from minerador.sources.target import Target
from minerador.store.reader import site_of
from minerador.store.store import Store

_KEPT_BY_SITE = ("max_pages", "delay", "focus", "render", "seconds")
"""Not the proxy, which belongs to the machine and may hold a password."""


def distinct(targets: Iterable[Target]) -> tuple[list[Target], int]:
    """One target for each site, with the cells of all its rows; and the number of rows that repeated a site."""
    by_name: dict[str, Target] = {}
    repeats = 0
    for target in targets:
        if first := by_name.get(target.name):
            repeats += 1
            target = first.joined(target)
        by_name[target.name] = target
    return list(by_name.values()), repeats


def sampled(targets: Iterable[Target], size: int) -> list[Target]:
    """The same ones each time, however the list is sorted; and a larger sample holds a smaller."""
    return sorted(targets, key=lambda target: hashlib.sha256(target.name.encode("utf-8", "replace")).digest())[:size]


def by_options(
    store: Store, targets: Iterable[Target], given: Mapping[str, Any]
) -> list[tuple[dict[str, Any], list[Target]]]:
    """The targets in groups with the same options: those given now, and for the rest those given before."""
    now = {name: value for name, value in given.items() if name in _KEPT_BY_SITE}
    groups: dict[str, list[Target]] = {}
    for target in targets:
        row = store.find_row(target.name)
        own = json.loads(row["options"]) if row else {}
        groups.setdefault(json.dumps(own | now, sort_keys=True), []).append(target)
    return [(json.loads(options), group) for options, group in groups.items()]


def has_failed(row: sqlite3.Row) -> bool:
    return bool(row["last_try"]) or row["status"] not in (Status.OK, Status.MOVED)


def is_waiting(row: sqlite3.Row | None) -> bool:
    """Whether the site asked us to stay away for a time that is not over."""
    return bool(row and row["temporary"] and (row["retry_at"] or 0) > time.time())


def failed_targets(store: Store, warn: Callable[[str], None]) -> list[Target]:
    rows = [row for row in store.database.execute("SELECT * FROM sites ORDER BY id") if has_failed(row)]
    if saved := sum(not row["origin"] and row["status"] not in (Status.INVALID, Status.NOT_A_SITE) for row in rows):
        warn(f"{saved:,} of the failed sites came from folders or WARC files; name those to try them again")
    return [Target(row["name"], url=row["origin"]) for row in rows if row["origin"]]


def crawled_targets(store: Store) -> list[Target]:
    rows = store.database.execute("SELECT name, origin FROM sites WHERE origin IS NOT NULL ORDER BY id")
    return [Target(name, url=origin) for name, origin in rows]


def archived_targets(store: Store) -> list[Target]:
    rows = store.database.execute("SELECT name FROM sites WHERE archive IS NOT NULL AND same_as IS NULL ORDER BY id")
    return [Target(row[0]) for row in rows]


@dataclass(frozen=True)
class Planner:
    store: Store
    run: int
    options: CrawlOptions
    refresh: bool = False
    reextract: bool = False
    retry: bool = False

    @cached_property
    def _extensions(self) -> str:
        return self.store.extensions_digest()

    def job(self, target: Target, leads_to: Iterable[str] = ()) -> Job | None:
        """`leads_to` are the other hosts that the way to its first page is known to cross."""
        if read := tuple(host for host in leads_to if self.store.would_be_alias(target.name, host, self.run)):
            target = replace(target, already_read=read)
        row = self.store.find_row(target.name)
        if row is None:
            return Job(target)
        if not self.reextract and self._needs_fetching(target, row):
            name = None if target.is_saved else row["archive"]
            archive = self.store.archive.read(name)
            return Job(target, archive, has_lost_pages=bool(name and not archive))
        if target.columns:
            self.store.set_cells(target.name, target.columns)
        is_stale = row["last_run"] != self.run if self.reextract else row["extensions"] != self._extensions
        if is_stale and row["archive"] and not row["same_as"]:
            return Job(target, self.store.archive.read(row["archive"]), _stored_site(row))
        return None

    def _needs_fetching(self, target: Target, row: sqlite3.Row) -> bool:
        if row["last_run"] is None:
            return True
        if row["last_run"] != self.run and (self.refresh or (self.retry and has_failed(row))):
            return True
        if row["temporary"]:
            return not is_waiting(row)
        if row["last_run"] == self.run:
            return False
        if row["status"] in (Status.OK, Status.MOVED):
            return self._lacks_fields(row)
        can_do_better = target.is_saved or row["status"] == Status.FAILED
        return can_do_better or (self.options.render and row["status"] == Status.NEEDS_JAVASCRIPT)

    def _lacks_fields(self, row: sqlite3.Row) -> bool:
        """Whether it was read only for some fields, and others are wanted now."""
        wanted = set(self.options.only)
        return bool(row["only"]) and not (wanted and wanted.issubset(json.loads(row["only"])))


def _stored_site(row: sqlite3.Row) -> Site:
    site = site_of(row)
    return replace(site, status=Status.OK, reason=None) if site.status is Status.FAILED else site
