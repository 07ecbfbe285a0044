"""The tables, as the steps that lead from an empty file to today's format."""

import json
import sqlite3
from collections import Counter
from datetime import UTC, datetime

from lxml import etree

from minerador.text import fold

# Entry n takes a file from version n to n + 1. A released entry never changes.
MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
    CREATE TABLE extensions (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, turtle TEXT NOT NULL);
    CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL, finished INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE sites (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        status TEXT NOT NULL,
        reason TEXT,
        pages INTEGER NOT NULL DEFAULT 0,
        temporary INTEGER NOT NULL DEFAULT 0, -- the failure may pass, so the next run tries again
        archive TEXT,                         -- its file under pages/
        origin TEXT,                          -- the URL it was crawled from
        catalogue_cut INTEGER NOT NULL DEFAULT 0,
        columns TEXT NOT NULL DEFAULT '[]',   -- the user's own cells, as JSON pairs
        landing TEXT NOT NULL,                -- where it redirects to, else its name
        same_as INTEGER REFERENCES sites,     -- the site that holds the record for this landing
        extensions TEXT,                      -- a digest of the extensions it was mined with
        first_run INTEGER,
        last_run INTEGER
    );
    CREATE INDEX sites_by_landing ON sites (landing);
    CREATE INDEX sites_by_keeper ON sites (same_as) WHERE same_as IS NOT NULL;
    CREATE TABLE records (
        id INTEGER PRIMARY KEY REFERENCES sites,
        xml TEXT NOT NULL,
        uncorrected TEXT                      -- the record as mined, where corrections changed it
    );
    CREATE TABLE revisions (revision INTEGER PRIMARY KEY AUTOINCREMENT, id INTEGER NOT NULL UNIQUE);
    CREATE TABLE corrections (
        position INTEGER PRIMARY KEY, id INTEGER NOT NULL REFERENCES sites,
        field TEXT NOT NULL, value TEXT NOT NULL, removes INTEGER NOT NULL, made_at TEXT NOT NULL
    );
    CREATE INDEX corrections_by_site ON corrections (id);
    CREATE TABLE changes (id INTEGER NOT NULL REFERENCES sites, field TEXT NOT NULL, before TEXT, after TEXT);
    CREATE INDEX changes_by_site ON changes (id)
    """,
    """
    ALTER TABLE runs ADD swept INTEGER NOT NULL DEFAULT 0;
    -- The part of the reason that came with the pages, and so outlives a re-extraction.
    ALTER TABLE sites ADD source_reason TEXT;
    -- The status and the reason of a try that failed and left the record as it was.
    ALTER TABLE sites ADD last_try TEXT;
    ALTER TABLE sites ADD failure TEXT;
    -- Seconds since 1970 before which a passing failure is not tried again.
    ALTER TABLE sites ADD retry_at REAL;
    -- As JSON: the crawl options that the user gave, and the fields that were fetched for, unless all were.
    ALTER TABLE sites ADD options TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE sites ADD only TEXT;
    -- For a row that names no site, the path of its list.
    ALTER TABLE sites ADD listed_in TEXT;
    CREATE INDEX sites_by_list ON sites (listed_in) WHERE listed_in IS NOT NULL;
    UPDATE sites SET listed_in = '' WHERE status = 'not a web address';
    UPDATE sites SET failure = substr(reason, instr(reason, ': ') + 2), reason = NULL
        WHERE reason LIKE 'the earlier record is kept; the last try gave: %';
    UPDATE sites SET last_try = substr(failure, 1, instr(failure, ' (') - 1) WHERE failure IS NOT NULL;
    UPDATE sites SET source_reason = reason WHERE status IN ('ok', 'moved');
    CREATE TABLE blocked (name TEXT PRIMARY KEY, company TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE states (revision INTEGER PRIMARY KEY, token TEXT NOT NULL);
    INSERT INTO states SELECT coalesce(max(revision), 0), lower(hex(randomblob(8))) FROM revisions;
    ALTER TABLE corrections RENAME TO earlier_corrections;
    CREATE TABLE corrections (
        position INTEGER PRIMARY KEY AUTOINCREMENT, id INTEGER NOT NULL REFERENCES sites,
        field TEXT NOT NULL, value TEXT NOT NULL, removes INTEGER NOT NULL, made_at TEXT NOT NULL,
        old TEXT, beside TEXT                 -- JSON lists, as Correction describes them
    );
    INSERT INTO corrections SELECT *, NULL, NULL FROM earlier_corrections;
    DROP TABLE earlier_corrections;
    CREATE INDEX corrections_by_site ON corrections (id);
    CREATE TABLE history (
        id INTEGER NOT NULL REFERENCES sites, product TEXT NOT NULL,
        namesake INTEGER NOT NULL,            -- tells the site's products of one name apart
        sku TEXT, price TEXT, currency TEXT, availability TEXT, seen_at TEXT NOT NULL
    );
    CREATE INDEX history_by_site ON history (id);
    INSERT INTO history SELECT records.id, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
        json_extract(value, '$[2]'), json_extract(value, '$[3]'), json_extract(value, '$[4]'),
        json_extract(value, '$[5]'), json_extract(value, '$[6]')
        FROM records, json_each(offers_of_format_1(coalesce(uncorrected, xml)))
    """,
)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Call it in a transaction."""
    connection.create_function("offers_of_format_1", 1, _offers_of_format_1)
    for script in MIGRATIONS[version:]:
        for statement in script.split(";\n"):
            connection.execute(statement)


def _offers_of_format_1(xml: str) -> str:
    """The first rows of a record's history. The tags are spelt out, since the ontology may change and this may not."""
    record = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True, recover=True))
    if record is None:
        return "[]"
    dates = {entry.findtext("valor"): entry.findtext("data") for entry in record.iter("evidencia")}
    today = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    seen: Counter[str] = Counter()
    rows = []
    for product in record.iter("produto"):
        name, kind, size = map(product.findtext, ("titulo", "nomeProduto", "especializacao"))
        sku, price, currency, stock = map(product.findtext, ("sku", "preco", "moeda", "disponibilidade"))
        name = name or " ".join(filter(None, (kind, size)))
        if price or stock:
            shown = f"{name}, {price} {currency or ''}".rstrip() if price else name
            rows.append([name, seen[fold(name)], sku, price, currency, stock, dates.get(shown) or today])
            seen[fold(name)] += 1
    return json.dumps(rows)
