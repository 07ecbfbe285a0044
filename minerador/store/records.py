"""Writes a record as the user sees it: what was mined, with their columns and corrections laid over it."""

import json
import secrets
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import dropwhile

from minerador.classify.schemes import SCHEMES
from minerador.errors import MineradorError
from minerador.record.company import Column, Company
from minerador.record.corrections import Correction, corrected
from minerador.record.undoing import rebased
from minerador.record.xml import to_xml
from minerador.store.reader import StoreReader


class RecordWriter(StoreReader):
    def add_corrections(self, corrections: Iterable[Correction]) -> None:
        """One that was made before counts as made now."""
        with self.database.transaction():
            site_ids = set()
            for fix in corrections:
                site_ids.add(site_id := self.record_id(fix.site))
                named = (None, None) if fix.old is None else (json.dumps(fix.old), json.dumps(fix.beside))
                self.database.execute(
                    "DELETE FROM corrections WHERE id = ? AND field = ? AND value = ? AND old IS ? AND beside IS ?"
                    " AND (old IS NULL OR removes = ?)",
                    *(site_id, fix.field, fix.value, *named, fix.removes),
                )
                self.database.execute(
                    "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                    *(site_id, fix.field, fix.value, fix.removes, fix.made_at, *named),
                )
            for site_id in site_ids:
                self._rewrite_record(site_id)

    def drop_corrections(self, numbers: Iterable[int]) -> None:
        with self.database.transaction():
            site_ids = set()
            for number in sorted(set(numbers), reverse=True):
                site_id = self.database.value("SELECT id FROM corrections WHERE position = ?", str(number))
                if site_id is None:
                    raise MineradorError(f"there is no correction {number}; `minerador corrections` lists them")
                self._rebase_after(site_id, number)
                self.database.execute("DELETE FROM corrections WHERE position = ?", number)
                site_ids.add(site_id)
            for site_id in site_ids:
                self._rewrite_record(site_id)

    def _rebase_after(self, site_id: int, number: int) -> None:
        made = self.corrections(self.database.value("SELECT name FROM sites WHERE id = ?", site_id))
        undone, *later = dropwhile(lambda fix: fix.number != number, made)
        for field in (field for field in self.ontology().fields if field.name == undone.field):
            for fix in rebased(field, undone, (fix for fix in later if fix.field == undone.field)):
                self.database.execute(
                    "UPDATE corrections SET value = ?, old = ?, beside = ? WHERE position = ?",
                    *(fix.value, json.dumps(fix.old), json.dumps(fix.beside), fix.number),
                )

    def set_personal(self, personal: bool) -> None:
        """Say whether records may hold the contacts of named people."""
        with self.database.transaction():
            self.database.execute("REPLACE INTO settings VALUES ('personal', ?)", personal)
            # Only the pages can bring such contacts back, or tell them in a record from before they were marked.
            self.database.execute("UPDATE sites SET extensions = NULL")
            if not personal:
                self.database.execute("PRAGMA secure_delete = ON")
                self.database.execute("DELETE FROM changes")
                for site_id, company in self.records(self.changed_ids(0), corrected=False):
                    if company.personal_contacts:
                        self._write_record(site_id, company)

    def drop_record(self, site_id: int) -> None:
        """Its corrections stay, and the next run that names the site mines its stored pages again."""
        with self.database.transaction():
            self.database.execute("DELETE FROM records WHERE id = ?", site_id)
            self.database.execute("UPDATE sites SET extensions = NULL WHERE id = ?", site_id)
            self.touch(site_id)

    def _write_record(self, site_id: int, mined: Company) -> Company:
        """Store a record, joined with what the user gave: columns, other names of the site, and corrections."""
        rows = self.database.execute(
            "SELECT name, columns FROM sites WHERE id = ?1 OR same_as = ?1 ORDER BY id != ?1, name", site_id
        ).fetchall()
        cells = dict.fromkeys(Column(*pair) for row in rows for pair in json.loads(row["columns"]))
        aliases = sorted({*mined.aliases, *(row["name"] for row in rows)} - {mined.site})
        mined = replace(mined, columns=tuple(cells), aliases=tuple(aliases))
        if mined.personal_contacts and not self.keeps_personal():
            mined = mined.without_personal()
        ontology = self.ontology()
        corrections = self.corrections(mined.site)
        codes = {fix.value for fix in corrections if fix.field in SCHEMES and not fix.removes}
        final = _with_agreeing_codes(corrected(mined, corrections, ontology), {fix.field for fix in corrections}, codes)
        xml, uncorrected = to_xml(final, ontology), to_xml(mined, ontology) if corrections else None
        if xml != self.database.value("SELECT xml FROM records WHERE id = ?", site_id):
            self.touch(site_id)
        self.database.execute("REPLACE INTO records VALUES (?, ?, ?)", site_id, xml, uncorrected)
        return final

    def _rewrite_record(self, site_id: int, without_alias: str | None = None) -> None:
        for _, mined in self.records([site_id], corrected=False):
            aliases = tuple(alias for alias in mined.aliases if alias != without_alias)
            self._write_record(site_id, replace(mined, aliases=aliases))

    def _merged(self, site_id: int, mined: Company, only: Collection[str]) -> Company:
        """The stored record with these fields mined anew."""
        for _, earlier in self.records([site_id], corrected=False):
            values = {name: mined.values_of(name) for name in only}
            evidence = [entry for entry in earlier.evidence if entry.field not in only]
            guesses = [guess for guess in earlier.guesses if guess.category not in only]
            merged = replace(
                earlier.with_values(values),
                aliases=mined.aliases,
                country=mined.country if "country" in only else earlier.country or mined.country,
                catalogue_cut=(mined if "products" in only else earlier).catalogue_cut,
                evidence=(*evidence, *(entry for entry in mined.evidence if entry.field in only)),
                guesses=(*guesses, *(guess for guess in mined.guesses if guess.category in only)),
            )
            return _with_agreeing_codes(merged, only) if earlier.naics else merged
        return mined

    def _has_record(self, site_id: int) -> bool:
        return bool(self.database.value("SELECT 1 FROM records WHERE id = ?", site_id))

    def touch(self, site_id: int) -> None:
        """Tell the caches that what the store holds of this site has changed."""
        self.database.execute("REPLACE INTO revisions (id) VALUES (?)", site_id)
        self.database.execute("INSERT INTO states VALUES (last_insert_rowid(), ?)", secrets.token_hex(8))


def _with_agreeing_codes(company: Company, changed: Collection[str], given: Collection[str] = ()) -> Company:
    if {"industry", "activities", *SCHEMES}.isdisjoint(changed):
        return company
    from minerador.classify.codes import follow_labels  # Most commands never need NumPy.

    return follow_labels(company, changed, given)
