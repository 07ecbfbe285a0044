"""Makes one company of the sites that land on one address."""

import sqlite3
from collections.abc import Iterable

from minerador.page.site import Status
from minerador.record.changes import Change
from minerador.store.records import RecordWriter


class AliasWriter(RecordWriter):
    def would_be_alias(self, name: str, landing: str, run: int) -> bool:
        """Whether this run has mined the landing under a name that would keep the record if `name` led there too."""
        other = self._holder(landing, besides=name)
        if other is None or other["last_run"] != run or other["temporary"]:
            return False
        return self._seniority(other["name"], landing, run) < self._seniority(name, landing, run)

    def _keeps_record(self, row: sqlite3.Row, landing: str, run: int | None) -> bool:
        """Make two sites that land on one address one company, the same one in whatever order they were mined."""
        other = self._holder(landing, besides=row["name"])
        if other is None:
            return True
        keeper, twin = sorted((row, other), key=lambda site: self._seniority(site["name"], landing, run))
        if twin["first_run"] != run and self._has_record(twin["id"]):
            self._note([Change(twin["name"], "site", twin["name"], keeper["name"])], twin["id"])
        self._hand_over_corrections(twin["id"], keeper["id"])
        if not self.database.value("SELECT 1 FROM history WHERE id = ?", keeper["id"]):
            self.database.execute("UPDATE history SET id = ? WHERE id = ?", keeper["id"], twin["id"])
        self.database.execute("DELETE FROM records WHERE id = ?", twin["id"])
        self.database.execute(
            "UPDATE sites SET same_as = ?1, status = ?2, reason = ?3 WHERE id = ?4 OR same_as = ?4",
            *(keeper["id"], Status.MOVED, f"the same site as {keeper['name']}", twin["id"]),
        )
        self.touch(twin["id"])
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

    def _note(self, changes: Iterable[Change], site_id: int) -> None:
        for change in changes:
            self.database.execute(
                "INSERT INTO changes VALUES (?, ?, ?, ?)", site_id, change.field, change.before, change.after
            )
