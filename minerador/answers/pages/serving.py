"""The index of pages as the rules in kb/shortlist.pl see it."""

import sqlite3
from typing import Any

from minerador.answers.lookalikes.ranking import Lookalikes
from minerador.answers.pages.index import COMPANY_SHIFT, PAGES, ids_of, sites_of
from minerador.answers.pages.searching import PageSearch
from minerador.answers.pages.wanted import Wanted
from minerador.store.store import Store

MOST_SIMILAR = 100
"""kb/shortlist.pl states it."""

Rows = list[tuple[Any, ...]]


def mentioning(store: Store, words: object) -> Rows:
    def read(database: sqlite3.Connection) -> Rows:
        ids = PageSearch(database, Wanted.of(str(words))).companies()
        return [(site,) for site in sorted(sites_of(database, ids).values())]

    return PAGES.read(store, read)


def pages(store: Store, words: object) -> Rows:
    def read(database: sqlite3.Connection) -> Rows:
        keys = PageSearch(database, Wanted.of(str(words))).ranked()
        sites = sites_of(database, {key >> COMPANY_SHIFT for key in keys})
        return [(sites[key >> COMPANY_SHIFT], key) for key in keys]

    return PAGES.read(store, read)


def passage(store: Store, words: object, key: int) -> Rows:
    def read(database: sqlite3.Connection) -> Rows:
        if not database.execute("SELECT 1 FROM texts WHERE key = ?", (key,)).fetchall():  # Mined again meanwhile.
            return []
        found = PageSearch(database, Wanted.of(str(words))).passage(key, contacts=store.keeps_personal())
        return [(found["page"], found["snippet"])]

    return PAGES.read(store, read)


def lookalikes(store: Store, examples: list[object], others: list[object] | None) -> Rows:
    """The others ranked, or with none the best of all."""

    def read(database: sqlite3.Connection) -> Rows:
        ranking = Lookalikes(database, list(ids_of(database, map(str, examples)).values()))
        if others is None:
            found = ranking.best(most=MOST_SIMILAR)
        else:
            found = ranking.ranked(list(ids_of(database, map(str, others)).values()))
        sites = sites_of(database, (each.company_id for each in found))
        return [(sites[each.company_id], each.score) for each in found]

    return PAGES.read(store, read)
