"""Everything that can be read from a knowledge base."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from minerador.errors import MineradorError
from minerador.ontology import Extension, Field, Ontology
from minerador.page.site import Site, Status
from minerador.record.changes import Change
from minerador.record.company import Column, Company
from minerador.record.corrections import Correction
from minerador.record.history import OfferState
from minerador.record.xml import from_xml
from minerador.sources.names import site_name
from minerador.store.archive import PageArchive, unpack
from minerador.store.database import DamagedError, Database
from minerador.store.outcome import SiteStatus
from minerador.text import fold

RECORD_KEPT = "the earlier record is kept"


class StoreReader:
    """Safe to share between threads, and to use while another process writes."""

    def __init__(self, folder: Path | str, *, create: bool = False) -> None:
        self.folder = Path(folder)
        self.database = Database(self.folder, create=create)
        self.read_only = self.database.read_only
        self.archive = PageArchive(self.folder / "pages")
        self.models = self.folder / "models"
        self._loaded: tuple[str, Ontology] | None = None

    def close(self) -> None:
        self.database.close()

    @property
    def identity(self) -> str:
        """Tells this knowledge base from another made later in the same folder."""
        return str(self.database.value("SELECT value FROM settings WHERE name = 'identity'"))

    def extensions(self) -> list[Extension]:
        return [
            Extension(*row) for row in self.database.execute("SELECT name, turtle FROM extensions ORDER BY position")
        ]

    def extensions_digest(self) -> str:
        """Changes whenever the extensions do, and costs no parsing."""
        return hashlib.sha256(json.dumps(self.extensions()).encode()).hexdigest()[:16]

    def ontology(self) -> Ontology:
        digest = self.extensions_digest()
        if self._loaded is None or self._loaded[0] != digest:
            # rdflib is slow to import, and a query on a fresh cache needs no ontology.
            from minerador.record.loading import load_ontology

            self._loaded = digest, load_ontology(self.extensions())
        return self._loaded[1]

    def labels(self, field: Field) -> tuple[str, ...]:
        """Those that the field's model chooses among or, while it has none, those of its closed list."""
        from minerador.classify.model_file import named_model

        model = named_model(field.classifier, self.models) if field.classifier else None
        return model.labels if model else tuple(concept.name for concept in field.concepts)

    def own_label(self, field: Field, text: str) -> str | None:
        """The label of the field's model that is written like this, whatever the case or accents."""
        labels = self.labels(field) if field.classifier else ()
        return next((label for label in labels if fold(label) == fold(text)), None)

    def revision(self) -> int:
        """Grows whenever a record is added, changed or removed."""
        return int(self.database.value("SELECT max(revision) FROM revisions") or 0)

    def state(self) -> str:
        """Names the records as they now are. Unlike a revision, it never comes again after a backup is restored."""
        return str(self.database.value("SELECT revision || '-' || token FROM states ORDER BY revision DESC LIMIT 1"))

    def changed_since(self, state: str | None) -> list[int] | None:
        """As `changed_ids`; None if this file was never in that state, so that anything may differ."""
        revision, _, token = (state or "").partition("-")
        if not self.database.value("SELECT 1 FROM states WHERE revision = ? AND token = ?", revision, token):
            return None
        return self.changed_ids(int(revision))

    def changed_ids(self, since_revision: int) -> list[int]:
        """The ids of the records added, changed or removed since then. An id is never used for another site."""
        rows = self.database.execute("SELECT id FROM revisions WHERE revision > ?", since_revision)
        return sorted(row[0] for row in rows)

    def records(self, ids: Iterable[int], *, corrected: bool = True) -> Iterator[tuple[int, Company]]:
        """The companies with these ids. An id with no record is passed over."""
        ontology = self.ontology()
        column = "xml" if corrected else "coalesce(uncorrected, xml)"
        for site_id in ids:
            if xml := self.database.value(f"SELECT {column} FROM records WHERE id = ?", site_id):
                yield site_id, self._parsed(xml, ontology, site_id)

    def _parsed(self, xml: str, ontology: Ontology, site_id: int) -> Company:
        try:
            return from_xml(xml, ontology)
        except (SyntaxError, ValueError, ArithmeticError, MineradorError) as error:
            name = self.database.value("SELECT name FROM sites WHERE id = ?", site_id)
            raise DamagedError(f"the record of {name} is damaged; `minerador check` mends what it can") from error

    def count(self) -> int:
        """The number of companies."""
        return int(self.database.value("SELECT count(*) FROM sites WHERE id IN (SELECT id FROM records)"))

    def companies(self) -> Iterator[Company]:
        """Every record, corrections applied, in order of site."""
        # The ids are read first, so that the caller may write while it iterates.
        ids = [row[0] for row in self.database.execute("SELECT id FROM sites ORDER BY name")]
        return (company for _, company in self.records(ids))

    def company(self, site: str, *, corrected: bool = True) -> Company:
        """One record. `site` may be a key, an alias or a URL."""
        row = self._keeper(site)
        for _, company in self.records([row["id"]], corrected=corrected):
            return company
        raise MineradorError(f"{row['name']} has no record: {row['status']} ({row['reason']})")

    def own_record(self, name: str) -> Company | None:
        """The record kept under exactly this key, if there is one."""
        site_id = self.database.value("SELECT id FROM sites JOIN records USING (id) WHERE name = ?", name)
        return next(self.records([site_id]))[1] if site_id else None

    def site(self, site: str) -> Site:
        """A site with its stored pages. An imported one has none."""
        row = self._keeper(site)
        return replace(site_of(row), pages=unpack(self.archive.read(row["archive"])))

    def statuses(self) -> Iterator[SiteStatus]:
        return map(status_of, self.database.execute("SELECT * FROM sites ORDER BY name"))

    def status_counts(self) -> dict[str, int]:
        """By how each site's last try went, as a run's summary counts them."""
        statement = "SELECT coalesce(last_try, status), count(*) FROM sites GROUP BY 1 ORDER BY 2 DESC, 1"
        return dict(map(tuple, self.database.execute(statement)))

    def columns(self, site: str) -> tuple[Column, ...]:
        """The user's own cells for a site, with or without a record."""
        return tuple(Column(*pair) for pair in json.loads(self._row(site)["columns"]))

    def column_names(self, *, failed: bool = False) -> list[str]:
        """A row that names no site keeps its `Website` cell, and beside the records that column would be blank."""
        rows = self.database.execute(
            "SELECT json_extract(cell.value, '$[0]') FROM sites, json_each(columns) AS cell"
            " WHERE ? OR listed_in IS NULL GROUP BY 1 ORDER BY max(cell.key), min(sites.id)",
            failed,
        )
        return [row[0] for row in rows]

    def corrections(self, site: str | None = None) -> list[Correction]:
        """Oldest first."""
        only = [self.record_id(site)] if site else []
        rows = self.database.execute(
            "SELECT name, corrections.* FROM corrections JOIN sites USING (id)"
            f" {'WHERE id = ?' if only else ''} ORDER BY position",
            *only,
        )
        return list(map(_correction_of, rows))

    def blocked(self) -> list[str]:
        return [row[0] for row in self.database.execute("SELECT name FROM blocked ORDER BY name")]

    def is_blocked(self, name: str) -> bool:
        return bool(self.database.value("SELECT 1 FROM blocked WHERE name = ?", name))

    def keeps_personal(self) -> bool:
        """Whether records may hold the contacts of named people."""
        return bool(self.database.value("SELECT value FROM settings WHERE name = 'personal'") != 0)

    def changes(self) -> Iterator[Change]:
        """What the last refresh changed."""
        statement = "SELECT name, field, before, after FROM changes JOIN sites USING (id) ORDER BY name, changes.rowid"
        return (Change(*row) for row in self.database.execute(statement))

    def history(self, site: str | None = None) -> Iterator[OfferState]:
        """By site and product, the oldest state first."""
        if site:
            return iter(self.history_of(self.record_id(site)))
        ids = self.database.execute("SELECT id FROM sites WHERE same_as IS NULL ORDER BY name")
        return (state for row in ids.fetchall() for state in self.history_of(row[0]))

    def history_of(self, site_id: int) -> list[OfferState]:
        return [state for states in self.product_histories(site_id) for state in states]

    def product_histories(self, site_id: int) -> Iterator[list[OfferState]]:
        """The states of each product by itself, apart from those of its namesakes."""
        rows = self.database.execute(
            "SELECT name, product, price, currency, availability, seen_at, sku, namesake FROM history"
            " JOIN sites USING (id) WHERE id = ? ORDER BY product, namesake, seen_at, history.rowid",
            site_id,
        )
        for _, own in groupby(rows, itemgetter("product", "namesake")):
            yield [OfferState(site, name, price and Decimal(price), *rest) for site, name, price, *rest, _ in own]

    def knows(self, site: str) -> bool:
        return bool(self.find_row(site) or self._row_leading_to(site_name(site) or site))

    def record_id(self, site: str) -> int:
        return int(self._keeper(site)["id"])

    def find_row(self, name: str) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.database.execute("SELECT * FROM sites WHERE name = ?", name).fetchone()
        return row

    def _row(self, site: str) -> sqlite3.Row:
        if row := self.find_row(site):
            return row
        name = site_name(site) or site
        if (row := self._row_leading_to(name)) is None:
            names = self.database.execute("SELECT name FROM sites WHERE substr(name, 1, 2) = ? LIMIT 5000", name[:2])
            near = get_close_matches(name, [other[0] for other in names], 1)
            raise MineradorError(f"{site} is not in {self.folder}" + (f"; did you mean {near[0]}?" if near else ""))
        return row

    def _row_leading_to(self, name: str) -> sqlite3.Row | None:
        return self.find_row(name) or self.database.execute("SELECT * FROM sites WHERE landing = ?", name).fetchone()

    def _keeper(self, site: str) -> sqlite3.Row:
        """The row that holds the site's record: its own, unless it leads to the same company as another."""
        row = self._row(site)
        return self.database.execute("SELECT * FROM sites WHERE id = ?", row["same_as"] or row["id"]).fetchone() or row


def site_of(row: sqlite3.Row) -> Site:
    """A row of `sites` as a site without its pages."""
    aliases = () if row["landing"] == row["name"] else (row["landing"],)
    return Site(row["name"], (), Status(row["status"]), row["source_reason"], aliases, bool(row["catalogue_cut"]))


def status_of(row: sqlite3.Row) -> SiteStatus:
    kept = row["last_try"] and f"{RECORD_KEPT}; the last try gave: {row['failure']}"
    reason = "; ".join(filter(None, (kept, row["reason"]))) or None
    return SiteStatus(row["name"], row["status"], row["pages"], reason, row["last_try"])


def _correction_of(row: sqlite3.Row) -> Correction:
    old, beside = row["old"] and tuple(json.loads(row["old"])), tuple(json.loads(row["beside"] or "[]"))
    made = row["name"], row["field"], row["value"], bool(row["removes"]), row["made_at"]
    return Correction(*made, old, beside, row["position"])
