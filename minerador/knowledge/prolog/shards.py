"""The facts in the knowledge base's cache, cut into shards: one for each predicate and block of companies.

SQLite holds each shard's text. A changed record rewrites only the shards whose text it changes. The engine compiles a
shard when a goal first needs it, to a `.qlf` file named after the text's digest, which therefore is never stale.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from minerador.errors import MineradorError
from minerador.knowledge.caches import announce, digest, fingerprint, remove_abandoned

if TYPE_CHECKING:
    from minerador.knowledge.prolog.facts import FactWriter
    from minerador.store.store import Store

COMPANIES_PER_BLOCK = 1024

_FILE_NAME = "facts.sqlite"
_BACKGROUND_BLOCK = -1
_DAMAGE = (sqlite3.DatabaseError, zlib.error)
_TABLES = (
    "state (fingerprint, revision, schema)",
    "shards (predicate, block, digest, facts, PRIMARY KEY (block, predicate))",
    "names (id, name, site, country, PRIMARY KEY (id, name)) WITHOUT ROWID",
)


class Shard(NamedTuple):
    block: int
    digest: str

    @property
    def stem(self) -> str:
        return f"{self.block + 1}-{self.digest}"


class Snapshot:
    """The cache as it stood when this was opened, whatever is written to it afterwards."""

    def __init__(self, folder: Path) -> None:
        self._database = _connect(folder)
        self._database.execute("BEGIN")
        self.schema = json.loads(self._database.execute("SELECT schema FROM state").fetchone()[0])

    def shards(self, predicate: str) -> list[Shard]:
        rows = self._database.execute("SELECT block, digest FROM shards WHERE predicate = ? ORDER BY 1", (predicate,))
        return [Shard(*row) for row in rows]

    def text(self, predicate: str, block: int) -> str:
        query = "SELECT facts FROM shards WHERE predicate = ? AND block = ?"
        return "".join(_unpack(self._database.execute(query, (predicate, block)).fetchone()[0]).values())

    def companies_called(self, name: str) -> list[tuple[int, str]]:
        """The id and site of each company with this site or alias, or with a name that has this key."""
        found = self._database.execute("SELECT id, site FROM names WHERE name = ?", (name,)).fetchall()
        return [row for row in found if row[1] == name] or found

    def country_of(self, site: str) -> str | None:
        found = self._database.execute("SELECT country FROM names WHERE name = ?1 AND site = ?1", (site,)).fetchone()
        return found[0] if found else None

    def close(self) -> None:
        self._database.close()


def refresh(store: "Store", folder: Path) -> tuple[str, str]:
    """Bring the cache up to date with the store, and return the version that it then holds."""
    try:
        return _refresh(store, folder)
    except sqlite3.OperationalError as error:
        raise MineradorError(f"cannot write the cache in {folder}: {error}") from error
    except _DAMAGE:  # The file holds nothing that cannot be made again.
        for path in folder.glob(f"{_FILE_NAME}*"):
            path.unlink(missing_ok=True)
        return _refresh(store, folder)


def fault_in(folder: Path) -> str | None:
    """Holds each shard to its digest. Compiled files have none, so they are dropped, to be compiled again."""
    for path in folder.glob("swipl-*/*.qlf"):
        path.unlink(missing_ok=True)
    try:
        with closing(_connect(folder)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            rows = database.execute("SELECT predicate, digest, facts FROM shards") if any(_version(database)) else ()
            changed = (name for name, held, facts in rows if digest(zlib.decompress(facts)) != held)
            return next((f"the facts of {name} have changed" for name in changed), None) if verdict == "ok" else verdict
    except _DAMAGE as error:
        return str(error)


def _refresh(store: "Store", folder: Path) -> tuple[str, str]:
    with closing(_connect(folder)) as database:
        if (held := _version(database)) == (fingerprint(store), store.state()):
            return held
        begin_writing(database)
        # The state is read before the records, so one that is mined meanwhile is taken up again next time.
        held, wanted = _version(database), (fingerprint(store), store.state())
        if held != wanted:
            _update(database, store, held, wanted)
        kept = {Shard(*row).stem for row in database.execute("SELECT block, digest FROM shards")}
        database.execute("COMMIT")
    for path in folder.glob("swipl-*/*.qlf"):
        if path.stem not in kept:
            with suppress(OSError):
                path.unlink()
    remove_abandoned(folder)
    return wanted


def _update(database: sqlite3.Connection, store: "Store", held: tuple[str, str], wanted: tuple[str, str]) -> None:
    from minerador.knowledge.prolog.facts import FactWriter

    writer = FactWriter(store.ontology())
    changed = store.changed_since(held[1]) if held[0] == wanted[0] else None
    if changed is None:
        _start_again(database, store, writer)
        changed = store.changed_ids(0)
    announce(len(changed), "Prolog facts")
    for block, ids in groupby(changed, lambda company_id: company_id // COMPANIES_PER_BLOCK):
        _write_block(database, block, _facts_of(database, store, writer, list(ids)))
    database.execute("UPDATE state SET fingerprint = ?, revision = ?", wanted)


def _start_again(database: sqlite3.Connection, store: "Store", writer: "FactWriter") -> None:
    from minerador.knowledge.prolog.schema import generated_rules, later_facts, record_predicates, stored_predicates
    from minerador.record.loading import load_ontology

    for table in _TABLES:
        database.execute(f"DROP TABLE IF EXISTS {table.split()[0]}")
        database.execute(f"CREATE TABLE {table}")
    database.execute("CREATE INDEX names_by_name ON names (name)")
    database.execute("CREATE INDEX digests ON shards (predicate, block, digest)")
    ontology = store.ontology()
    schema = {
        "stored": [(each.name, each.arity) for each in stored_predicates(ontology)],
        "from_records": [(each.name, each.arity) for each in record_predicates(ontology)],
        "later_facts": later_facts(load_ontology(), ontology),
        "rules": generated_rules(ontology),
    }
    database.execute("INSERT INTO state VALUES ('', '', ?)", (json.dumps(schema),))
    _write_block(database, _BACKGROUND_BLOCK, [(0, writer.of_background())])


def _facts_of(
    database: sqlite3.Connection, store: "Store", writer: "FactWriter", ids: list[int]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each company's facts, which are none for one that was removed. Its names are noted on the way."""
    from minerador.knowledge.freight import home_country, known_as

    for company_id in ids:
        database.execute("DELETE FROM names WHERE id = ?", (company_id,))
        company = dict(store.records([company_id])).get(company_id)
        if company:
            rows = [(company_id, name, company.site, home_country(company)) for name in known_as(company)]
            database.executemany("INSERT INTO names VALUES (?, ?, ?, ?)", rows)
        yield company_id, writer.of_company(company_id, company) if company else {}


def _write_block(database: sqlite3.Connection, block: int, changes: Iterable[tuple[int, dict[str, str]]]) -> None:
    rows = database.execute("SELECT predicate, facts FROM shards WHERE block = ?", (block,))
    before = {predicate: _unpack(facts) for predicate, facts in rows}
    after = {predicate: dict(facts) for predicate, facts in before.items()}
    for company_id, texts in changes:
        for facts in after.values():
            facts.pop(company_id, None)
        for predicate, text in texts.items():
            after.setdefault(predicate, {})[company_id] = text
    for predicate, facts in after.items():
        if not facts:
            database.execute("DELETE FROM shards WHERE predicate = ? AND block = ?", (predicate, block))
        elif facts != before.get(predicate):
            content = json.dumps(sorted(facts.items())).encode()
            row = predicate, block, digest(content), zlib.compress(content, 1)
            database.execute("REPLACE INTO shards VALUES (?, ?, ?, ?)", row)


def _unpack(packed: bytes) -> dict[int, str]:
    return dict(json.loads(zlib.decompress(packed)))


def _version(database: sqlite3.Connection) -> tuple[str, str]:
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchall():
        return "", ""
    version: tuple[str, str] = database.execute("SELECT fingerprint, revision FROM state").fetchall()[0]
    return version


def begin_writing(database: sqlite3.Connection) -> None:
    """Waits for as long as another process is doing the same work, in steps that Ctrl-C can break."""
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        else:
            return


def _connect(folder: Path) -> sqlite3.Connection:
    return sqlite3.connect(folder / _FILE_NAME, timeout=5, isolation_level=None)
