"""Everything that writes to a knowledge base. Each method is one transaction."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from minerador.errors import MineradorError
from minerador.ontology import Extension
from minerador.page.site import Status
from minerador.record.changes import Change, changes_between
from minerador.record.company import Column, Company
from minerador.record.corrections import Correction, corrected
from minerador.record.xml import from_xml, to_xml
from minerador.store.history import extend_history
from minerador.store.lock import writer_lock
from minerador.store.outcome import Outcome
from minerador.store.reader import StoreReader

RECORD_KEPT = "the earlier record is kept"
Cells = Sequence[tuple[str, str]]


class Store(StoreReader):
    def writing(self) -> AbstractContextManager[None]:
        """Held for the whole of a long job, so that a second one is turned away."""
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

    def save(self, outcome: Outcome, *, run: int | None = None, origin: str | None = None, cells: Cells = ()) -> None:
        """Store what mining a site gave. A failure never takes the place of a record."""
        archive = self.archive.add(outcome.archive) if outcome.archive else None
        # If the transaction fails or is interrupted, the next run's sweep removes the new file.
        with self.database.transaction():
            row = self._ensure_row(outcome.site, run)
            self._update(row["id"], last_run=run, origin=origin or row["origin"], temporary=outcome.temporary)
            self._update(row["id"], columns=_with_cells(row, cells))
            unused = self._save_outcome(row, outcome, archive, run)
        self.archive.remove(unused)

    def save_record(self, company: Company) -> None:
        """Add a record, or replace one and keep its pages and corrections."""
        with self.database.transaction():
            row = self._ensure_row(company.site, None)
            if not self._has_record(row["id"]):
                self._update(row["id"], status=Status.OK, reason=None, same_as=None, temporary=False)
            if row["same_as"]:
                self._update(row["id"], landing=row["name"])
                self._part_from_keeper(row)
            if company.columns:
                self._update(row["id"], columns=json.dumps([(cell.name, cell.value) for cell in company.columns]))
            if company.aliases and row["landing"] == row["name"]:
                self._update(row["id"], landing=company.aliases[0])
            self._write_record(row["id"], company)
            if extend_history(self.database, row["id"], company, reread=False):
                self._touch(row["id"])

    def set_cells(self, site: str, cells: Cells) -> None:
        """Set some of the user's own columns of a site that is already here."""
        if _with_cells(row := self._row(site), cells) == row["columns"]:
            return
        with self.database.transaction():
            self._update(row["id"], columns=_with_cells(row, cells))
            self._rewrite_record(row["same_as"] or row["id"])

    def add_corrections(self, corrections: Iterable[Correction]) -> None:
        with self.database.transaction():
            for fix in corrections:
                site_id = self._keeper(fix.site)["id"]
                values = (site_id, fix.field, fix.value)
                self.database.execute("DELETE FROM corrections WHERE id = ? AND field = ? AND value = ?", *values)
                self.database.execute(
                    "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, NULL, NULL)",
                    *values,
                    fix.removes,
                    fix.made_at,
                )
                self._rewrite_record(site_id)

    def drop_corrections(self, site: str, field: str) -> None:
        with self.database.transaction():
            site_id = self._keeper(site)["id"]
            self.database.execute("DELETE FROM corrections WHERE id = ? AND field = ?", site_id, field)
            self._rewrite_record(site_id)

    def forget(self, site: str) -> list[str]:
        """Remove a company with its pages, corrections and other names, and return those names."""
        self.database.execute("PRAGMA secure_delete = ON")
        with self.database.transaction():
            keeper = self._keeper(site)["id"]
            rows = self.database.execute("SELECT * FROM sites WHERE id = ?1 OR same_as = ?1", keeper).fetchall()
            for row in rows:
                for table in ("changes", "corrections", "history", "records", "sites"):
                    self.database.execute(f"DELETE FROM {table} WHERE id = ?", row["id"])
            self._touch(keeper)
        for row in rows:
            self.archive.remove(row["archive"])
        return [row["name"] for row in rows]

    def would_be_alias(self, name: str, landing: str, run: int) -> bool:
        """Whether this run has mined the landing under a name that would keep the record if `name` led there too."""
        other = self._holder(landing, besides=name)
        if other is None or other["last_run"] != run or other["temporary"]:
            return False
        return self._seniority(other["name"], landing, run) < self._seniority(name, landing, run)

    def _save_outcome(self, row: sqlite3.Row, outcome: Outcome, archive: str | None, run: int | None) -> str | None:
        """Returns the archive that is no longer needed."""
        site_id, company = row["id"], outcome.company
        # The second try of a site takes the place of the first.
        self.database.execute(
            "DELETE FROM changes WHERE id = ?1 AND field = 'status' AND before IN (?2, ?3) AND after NOT IN (?2, ?3)",
            *(site_id, Status.OK, Status.MOVED),
        )
        if company is None and self._has_record(row["same_as"] or site_id):
            reason = f"{RECORD_KEPT}; the last try gave: {outcome.status} ({outcome.reason})"
            self._update(site_id, reason=reason)
            self._rewrite_record(row["same_as"] or site_id)
            self._note([Change(outcome.site, "status", row["status"], outcome.status)], site_id)
            return archive
        self._update(site_id, status=outcome.status, reason=outcome.reason, pages=outcome.pages, same_as=None)
        self._update(site_id, archive=archive or row["archive"], extensions=self.extensions_digest())
        if company is not None:
            landing = company.aliases[-1] if company.aliases else company.site
            self._update(site_id, landing=landing, catalogue_cut=company.catalogue_cut)
            if row["same_as"]:
                self._part_from_keeper(row)
            if self._keeps_record(row, landing, run):
                earlier = self.own_record(company.site)
                written = self._write_record(site_id, company)
                if extend_history(self.database, site_id, company, reread=archive is None):
                    self._touch(site_id)
                if earlier:
                    self._note(changes_between(earlier, written, self.ontology()), site_id)
                elif row["first_run"] != run:
                    self._note([Change(outcome.site, "status", row["status"], outcome.status)], site_id)
        return row["archive"] if archive else None

    def _keeps_record(self, row: sqlite3.Row, landing: str, run: int | None) -> bool:
        """Make two sites that land on one address one company, the same one in whatever order they were mined."""
        other = self._holder(landing, besides=row["name"])
        if other is None:
            return True
        keeper, twin = sorted((row, other), key=lambda site: self._seniority(site["name"], landing, run))
        if twin["first_run"] != run and self._has_record(twin["id"]):
            self._note([Change(twin["name"], "site", twin["name"], keeper["name"])], twin["id"])
        self._hand_over_corrections(twin["id"], keeper["id"])
        self.database.execute("DELETE FROM records WHERE id = ?", twin["id"])
        self.database.execute(
            "UPDATE sites SET same_as = ?1, status = ?2, reason = ?3 WHERE id = ?4 OR same_as = ?4",
            *(keeper["id"], Status.MOVED, f"the same site as {keeper['name']}", twin["id"]),
        )
        self._touch(twin["id"])
        self._rewrite_record(keeper["id"])
        return keeper is row

    def _holder(self, landing: str, *, besides: str) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.database.execute(
            "SELECT sites.* FROM sites JOIN records USING (id) WHERE landing = ? AND name != ?", landing, besides
        ).fetchone()
        return row

    def _seniority(self, name: str, landing: str, run: int | None) -> tuple[bool, bool, str]:
        row = self.find_row(name)
        established = row is not None and row["first_run"] != run and self._has_record(row["id"])
        return not established, name != landing, name

    def _hand_over_corrections(self, twin: int, keeper: int) -> None:
        """The keeper's own corrections go last, so that they win."""
        if self.database.value("SELECT 1 FROM corrections WHERE id = ?", twin):
            last = self.database.value("SELECT max(position) FROM corrections")
            self.database.execute("UPDATE corrections SET position = position + ? WHERE id = ?", last, keeper)
            self.database.execute("UPDATE corrections SET id = ? WHERE id = ?", keeper, twin)

    def _part_from_keeper(self, twin: sqlite3.Row) -> None:
        """Take a site's name and columns out of the record that it shared, if it now lands elsewhere."""
        landing = "SELECT landing FROM sites WHERE id = ?"
        keepers = self.database.value(landing, twin["same_as"])
        if keepers != self.database.value(landing, twin["id"]):
            self._rewrite_record(twin["same_as"], without_alias=None if keepers == twin["name"] else twin["name"])

    def _write_record(self, site_id: int, mined: Company) -> Company:
        """Store a record, joined with what the user gave: columns, other names of the site, and corrections."""
        rows = self.database.execute(
            "SELECT name, columns FROM sites WHERE id = ?1 OR same_as = ?1 ORDER BY id != ?1, name", site_id
        ).fetchall()
        cells = dict.fromkeys(Column(*pair) for row in rows for pair in json.loads(row["columns"]))
        aliases = sorted({*mined.aliases, *(row["name"] for row in rows)} - {mined.site})
        mined = replace(mined, columns=tuple(cells), aliases=tuple(aliases))
        ontology = self.ontology()
        corrections = self.corrections(mined.site)
        final = corrected(mined, corrections, ontology)
        xml, uncorrected = to_xml(final, ontology), to_xml(mined, ontology) if corrections else None
        if xml != self.database.value("SELECT xml FROM records WHERE id = ?", site_id):
            self._touch(site_id)
        self.database.execute("REPLACE INTO records VALUES (?, ?, ?)", site_id, xml, uncorrected)
        return final

    def _rewrite_record(self, site_id: int, without_alias: str | None = None) -> None:
        if xml := self.database.value("SELECT coalesce(uncorrected, xml) FROM records WHERE id = ?", site_id):
            mined = from_xml(xml, self.ontology())
            aliases = tuple(alias for alias in mined.aliases if alias != without_alias)
            self._write_record(site_id, replace(mined, aliases=aliases))

    def _ensure_row(self, name: str, run: int | None) -> sqlite3.Row:
        if row := self.find_row(name):
            return row
        self.database.execute("INSERT INTO sites (name, status, landing, first_run) VALUES (?1, '', ?1, ?2)", name, run)
        return self._row(name)

    def _has_record(self, site_id: int) -> bool:
        return bool(self.database.value("SELECT 1 FROM records WHERE id = ?", site_id))

    def _update(self, site_id: int, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self.database.execute(f"UPDATE sites SET {assignments} WHERE id = ?", *columns.values(), site_id)

    def _touch(self, site_id: int) -> None:
        self.database.execute("REPLACE INTO revisions (id) VALUES (?)", site_id)
        self.database.execute("INSERT INTO states VALUES (last_insert_rowid(), ?)", secrets.token_hex(8))

    def _note(self, changes: Iterable[Change], site_id: int) -> None:
        for change in changes:
            self.database.execute(
                "INSERT INTO changes VALUES (?, ?, ?, ?)", site_id, change.field, change.before, change.after
            )


def _with_cells(row: sqlite3.Row, cells: Cells) -> str:
    """A site may be on several lists, so a list replaces only the columns that it has."""
    held: list[list[str]] = json.loads(row["columns"])
    names = {name for name, _ in cells}
    order = {name: place for place, name in enumerate(dict.fromkeys(name for name, _ in [*held, *cells]))}
    return json.dumps(
        sorted([*(cell for cell in held if cell[0] not in names), *cells], key=lambda cell: order[cell[0]])
    )
