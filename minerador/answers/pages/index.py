"""The index that `search` and `similar` read: each page's text and stems, and each company's profile."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator

import Stemmer

from minerador.answers.cache_files import packed, unpacked
from minerador.answers.following import Follower
from minerador.answers.lookalikes import index as profiles
from minerador.answers.pages.stems import stems_in
from minerador.answers.pages.texts import Text, texts_of
from minerador.classify.tokens import LANGUAGES
from minerador.record.company import Company
from minerador.store.archive import unpack
from minerador.store.store import Store

FORMAT_VERSION = 2
"""Raise it whenever a site would give other texts, stems or terms: a row is removed by giving its stems again."""
COMPANY_SHIFT, LANGUAGE_BITS = 24, 4
"""A text's key holds its company, its position and its language, so that a search needs no join."""

_SCHEMA = (
    "CREATE TABLE companies (id INTEGER PRIMARY KEY, site, name, archive, has_text)",
    "CREATE INDEX sites ON companies (site)",
    "CREATE INDEX without_text ON companies (id) WHERE NOT has_text",
    "CREATE TABLE texts (key INTEGER PRIMARY KEY, text)",
    "CREATE VIRTUAL TABLE stems USING fts5(headings, own, frame, content = '', tokenize = ascii)",
    *profiles.SCHEMA,
)


def text_at(database: sqlite3.Connection, key: int) -> Text:
    return Text(*unpacked(database.execute("SELECT text FROM texts WHERE key = ?", (key,)).fetchone()[0]))


def sites_of(database: sqlite3.Connection, ids: Iterable[int]) -> dict[int, str]:
    statement = "SELECT id, site FROM companies WHERE id IN (SELECT value FROM json_each(?))"
    return dict(database.execute(statement, (json.dumps(list(ids)),)))


def ids_of(database: sqlite3.Connection, sites: Iterable[str]) -> dict[str, int]:
    statement = "SELECT site, id FROM companies WHERE site IN (SELECT value FROM json_each(?))"
    return dict(database.execute(statement, (json.dumps(list(sites)),)))


def _create(database: sqlite3.Connection, _: Store) -> None:
    for statement in _SCHEMA:
        database.execute(statement)


def _write(database: sqlite3.Connection, store: Store, ids: Iterator[int]) -> None:
    term_counts: Counter[str] = Counter()
    for company_id in ids:
        texts = _held_texts(database, company_id)
        profiles.remove(database, company_id, term_counts)
        if record := next(store.records([company_id]), None):
            profiles.add(database, *record, _write_company(database, store, *record, texts), term_counts)
        else:
            _replace_texts(database, company_id, texts, [])
            database.execute("DELETE FROM companies WHERE id = ?", (company_id,))
    profiles.add_counts(database, term_counts)


def _write_company(
    database: sqlite3.Connection, store: Store, company_id: int, company: Company, held: list[Text]
) -> list[Text]:
    """Pages are parsed only if they are new: no archive is ever rewritten, so its name stands for them."""
    texts, archive = held, store.database.value("SELECT archive FROM sites WHERE id = ?", company_id)
    if not database.execute(
        "SELECT 1 FROM companies WHERE id = ? AND archive = ? AND has_text", (company_id, archive)
    ).fetchall():
        texts = texts_of(unpack(store.archive.read(archive)), company.country)
        _replace_texts(database, company_id, held, texts)
    row = company_id, company.site, company.name, archive, bool(texts)
    database.execute("REPLACE INTO companies VALUES (?, ?, ?, ?, ?)", row)
    return texts


def _held_texts(database: sqlite3.Connection, company_id: int) -> list[Text]:
    keys = company_id << COMPANY_SHIFT, (company_id + 1) << COMPANY_SHIFT
    rows = database.execute("SELECT text FROM texts WHERE key >= ? AND key < ? ORDER BY key", keys)
    return [Text(*unpacked(text)) for (text,) in rows]


def _replace_texts(database: sqlite3.Connection, company_id: int, old: list[Text], new: list[Text]) -> None:
    if old == new:
        return
    insert = "INSERT INTO stems (stems, rowid, headings, own, frame) VALUES (?, ?, ?, ?, ?)"
    for key, text in _keyed(company_id, old):
        database.execute("DELETE FROM texts WHERE key = ?", (key,))
        database.execute(insert, ("delete", key, *_stems(text)))
    for key, text in _keyed(company_id, new):
        database.execute("INSERT INTO texts VALUES (?, ?)", (key, packed(text)))
        database.execute(insert, (None, key, *_stems(text)))


def _keyed(company_id: int, texts: list[Text]) -> Iterator[tuple[int, Text]]:
    for position, text in enumerate(texts):
        yield company_id << COMPANY_SHIFT | position << LANGUAGE_BITS | LANGUAGES.index(text.language), text


def _stems(text: Text) -> list[str]:
    return [" ".join(stems_in(part, text.language)) for part in (text.headings, text.own, text.frame)]


PAGES = Follower("pages", "the index of pages", _create, lambda _: f"{FORMAT_VERSION} {Stemmer.version()}", _write)
