"""Everything that writes to a knowledge base. Each method is one transaction."""

import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

from minerador.errors import MineradorError
from minerador.ontology import Extension
from minerador.page.site import Status
from minerador.record.changes import Change, changes_between
from minerador.record.company import Company
from minerador.sources.names import site_name
from minerador.store.aliases import AliasWriter
from minerador.store.history import extend_history
from minerador.store.lock import writer_lock
from minerador.store.outcome import Outcome
from minerador.store.renamed_values import follow_renamed_values

Cells = Sequence[tuple[str, str]]


class Store(AliasWriter):
    def writing(self) -> AbstractContextManager[None]:
        """Held for the whole of a long job, so that a second one is turned away."""
        self.database.require_writable()
        return writer_lock(self.folder)

    def add_extension(self, name: str, turtle: str) -> None:
        """Remember a Turtle file, in place of an earlier one of that name. A faulty one changes nothing."""
        from minerador.record.loading import load_ontology

        with self.database.transaction():
            if Extension(name, turtle) not in self.extensions():
                self.database.execute("REPLACE INTO extensions (name, turtle) VALUES (?, ?)", name, turtle)
                load_ontology(self.extensions())

    def remove_extension(self, name: str) -> None:
        """Its values stay in the stored XML, unread, until a site is mined again or the extension comes back."""
        if not self.database.execute("DELETE FROM extensions WHERE name = ?", name).rowcount:
            held = ", ".join(repr(extension.name) for extension in self.extensions()) or "none"
            raise MineradorError(f"there is no extension {name!r}; the knowledge base has: {held}")

    def save(
        self,
        outcome: Outcome,
        *,
        run: int | None = None,
        origin: str | None = None,
        cells: Cells = (),
        options: Mapping[str, object] | None = None,
    ) -> None:
        """Store what mining a site gave. A failure never takes the place of a record."""
        archive = self.archive.add(outcome.archive) if outcome.archive else None
        # If the transaction fails or is interrupted, the next run's sweep removes the new file.
        with self.database.transaction():
            row = self._ensure_row(outcome.site, run)
            self._update(row["id"], last_run=run, origin=origin or row["origin"], columns=_with_cells(row, cells))
            if not outcome.reread:
                retry_at = outcome.retry_after and time.time() + outcome.retry_after
                self._update(
                    row["id"],
                    temporary=outcome.temporary,
                    retry_at=retry_at,
                    options=row["options"] if options is None else json.dumps(options),
                )
            unused = self._save_outcome(row, outcome, archive, run)
        self.archive.remove(unused)

    def save_record(self, company: Company) -> None:
        """Add a record, or replace one and keep its pages and corrections."""
        with self.database.transaction():
            row = self._ensure_row(company.site, None)
            if not self._has_record(row["id"]):
                self._update(row["id"], status=Status.OK, reason=None, same_as=None, temporary=False, last_try=None)
            if row["same_as"]:
                self._update(row["id"], landing=row["name"])
                self._part_from_keeper(row)
            if company.columns:
                self._update(row["id"], columns=json.dumps([(cell.name, cell.value) for cell in company.columns]))
            if company.aliases and row["landing"] == row["name"]:
                self._update(row["id"], landing=company.aliases[0])
            self._write_record(row["id"], company)
            if extend_history(self.database, row["id"], company, reread=False):
                self.touch(row["id"])

    def set_cells(self, site: str, cells: Cells) -> None:
        """Set some of the user's own columns of a site that is already here."""
        if _with_cells(row := self._row(site), cells) == row["columns"]:
            return
        with self.database.transaction():
            self._update(row["id"], columns=_with_cells(row, cells))
            self._rewrite_record(row["same_as"] or row["id"])

    def forget(self, site: str, *, block: bool = False) -> list[str]:
        """Remove a company with its pages, corrections, history and other names, and return those names."""
        with self.database.transaction():
            self.database.execute("PRAGMA secure_delete = ON")
            if block and (name := site_name(site)) and not self.knows(site):
                self.block([name])
                return [name]
            keeper = self.record_id(site)
            rows = self.database.execute("SELECT * FROM sites WHERE id = ?1 OR same_as = ?1", keeper).fetchall()
            for row in rows:
                for table in ("changes", "corrections", "history", "records", "sites"):
                    self.database.execute(f"DELETE FROM {table} WHERE id = ?", row["id"])
            if block:
                self.block([row[column] for row in rows for column in ("name", "landing")])
            self.touch(keeper)
        for row in rows:
            self.archive.remove(row["archive"])
        return [row["name"] for row in rows]

    def unblock(self, site: str) -> list[str]:
        """Let a site into runs again, with the names that were blocked along with it, and return those names."""
        with self.database.transaction():
            company = self.database.value("SELECT company FROM blocked WHERE name IN (?, ?)", site, site_name(site))
            if company is None:
                raise MineradorError(f"{site} is not blocked; `minerador blocked` lists the sites that are")
            names = [row[0] for row in self.database.execute("SELECT name FROM blocked WHERE company = ?", company)]
            self.database.execute("DELETE FROM blocked WHERE company = ?", company)
        return names

    def block(self, names: Sequence[str]) -> None:
        """Keep the names of one company out of runs and imports."""
        company = self.database.value("SELECT company FROM blocked WHERE name = ?", names[0]) or names[0]
        for name in names:
            self.database.execute("INSERT OR IGNORE INTO blocked VALUES (?, ?)", name, company)

    def _save_outcome(self, row: sqlite3.Row, outcome: Outcome, archive: str | None, run: int | None) -> str | None:
        """Returns the archive that is no longer needed."""
        site_id, company = row["id"], outcome.company
        # The second try of a site takes the place of the first.
        self.database.execute(
            "DELETE FROM changes WHERE id = ?1 AND field = 'status' AND before IN (?2, ?3) AND after NOT IN (?2, ?3)",
            *(site_id, Status.OK, Status.MOVED),
        )
        if company is None and self._has_record(row["same_as"] or site_id):
            self._update(site_id, last_try=outcome.status, failure=f"{outcome.status} ({outcome.reason})")
            self._rewrite_record(row["same_as"] or site_id)
            self._note([Change(outcome.site, "status", row["status"], outcome.status)], site_id)
            return archive
        self._update(site_id, archive=archive or row["archive"], same_as=None, **self._standing(row, outcome))
        if company is not None:
            self._save_company(row, outcome, company, run)
            if archive:  # New pages may give the same record, and still have other words to search.
                self.touch(site_id)
        return row["archive"] if archive else None

    def _standing(self, row: sqlite3.Row, outcome: Outcome) -> dict[str, object]:
        """The columns that say how a site stands after this outcome."""
        had_record = self._has_record(row["id"])
        only: list[str] = json.loads(row["only"] or "[]")
        if outcome.reread:
            only = only if row["origin"] else []
        elif outcome.only and (only or not (had_record and row["archive"])):
            only = list(dict.fromkeys([*only, *outcome.only]))
        else:
            only = []
        is_partial = bool(only and outcome.company)
        partial = f"read only for {', '.join(only)}; `mine` without --only gets the rest" if is_partial else None
        reason = "; ".join(dict.fromkeys(filter(None, (outcome.reason, *outcome.notes, partial)))) or None
        columns: dict[str, object] = {"status": outcome.status, "reason": reason, "pages": outcome.pages}
        columns |= {"source_reason": outcome.company and outcome.reason, "only": json.dumps(only) if only else None}
        if not (outcome.only and had_record):
            columns["extensions"] = self.extensions_digest()
        if not outcome.reread or row["last_try"] == Status.FAILED:
            columns |= {"last_try": None, "failure": None}
        return columns

    def _save_company(self, row: sqlite3.Row, outcome: Outcome, company: Company, run: int | None) -> None:
        site_id, landing = row["id"], company.aliases[-1] if company.aliases else company.site
        mined = self._merged(site_id, company, outcome.only) if outcome.only else company
        self._update(site_id, landing=landing, catalogue_cut=mined.catalogue_cut)
        if row["same_as"]:
            self._part_from_keeper(row)
        if not self._keeps_record(row, landing, run):
            return
        earlier = self.own_record(company.site)
        follow_renamed_values(self, mined, was_imported=not row["archive"])
        written = self._write_record(site_id, mined)
        if extend_history(self.database, site_id, company, reread=outcome.reread):
            self.touch(site_id)
        if earlier is None:
            if row["first_run"] != run and row["status"] != outcome.status:
                self._note([Change(outcome.site, "status", row["status"], outcome.status)], site_id)
        # What goes when people's contacts are first left out must not live on as a change.
        elif row["extensions"] or self.keeps_personal():
            self._note(changes_between(earlier, written, self.ontology()), site_id)

    def _ensure_row(self, name: str, run: int | None) -> sqlite3.Row:
        if row := self.find_row(name):
            return row
        self.database.execute("INSERT INTO sites (name, status, landing, first_run) VALUES (?1, '', ?1, ?2)", name, run)
        return self._row(name)

    def _update(self, site_id: int, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self.database.execute(f"UPDATE sites SET {assignments} WHERE id = ?", *columns.values(), site_id)


def _with_cells(row: sqlite3.Row, cells: Cells) -> str:
    """A site may be on several lists, so a list replaces only the columns that it has."""
    held: list[list[str]] = json.loads(row["columns"])
    names = {name for name, _ in cells}
    order = {name: place for place, name in enumerate(dict.fromkeys(name for name, _ in [*held, *cells]))}
    return json.dumps(
        sorted([*(cell for cell in held if cell[0] not in names), *cells], key=lambda cell: order[cell[0]])
    )
