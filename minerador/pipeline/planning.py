"""Decides what each input needs: to be fetched, to be mined again from its stored pages, or nothing."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace

from minerador.page.site import Site, Status
from minerador.pipeline.job import Job
from minerador.sources.target import Target
from minerador.store.reader import site_of
from minerador.store.store import Store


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
    extensions: str
    refresh: bool = False
    reextract: bool = False
    render: bool = False

    def job(self, target: Target, leads_to: Iterable[str] = ()) -> Job | None:
        """`leads_to` are the other hosts that the way to its first page is known to cross."""
        if read := tuple(host for host in leads_to if self.store.would_be_alias(target.name, host, self.run)):
            target = replace(target, already_read=read)
        row = self.store.find_row(target.name)
        if row is None:
            return Job(target)
        if not self.reextract and self._needs_fetching(target, row):
            return Job(target, b"" if target.is_saved else self.store.archive.read(row["archive"]))
        if target.columns:
            self.store.set_cells(target.name, target.columns)
        is_stale = row["last_run"] != self.run if self.reextract else row["extensions"] != self.extensions
        if is_stale and row["archive"] and not row["same_as"]:
            return Job(target, self.store.archive.read(row["archive"]), _stored_site(row))
        return None

    def _needs_fetching(self, target: Target, row: sqlite3.Row) -> bool:
        if row["temporary"] or row["last_run"] is None:
            return True
        if row["last_run"] == self.run:
            return False
        if row["status"] in (Status.OK, Status.MOVED):
            return self.refresh
        can_do_better = target.is_saved or row["status"] == Status.FAILED
        return self.refresh or can_do_better or (self.render and row["status"] == Status.NEEDS_JAVASCRIPT)


def _stored_site(row: sqlite3.Row) -> Site:
    site = site_of(row)
    return replace(site, status=Status.OK, reason=None) if site.status is Status.FAILED else site
