"""The profiles' tables, which lie in the index of pages."""

import sqlite3
from collections import Counter
from collections.abc import Sequence

from minerador.answers.cache_files import packed, unpacked
from minerador.answers.lookalikes.profile import TRADE, profile_of
from minerador.answers.pages.texts import Text
from minerador.record.company import Company

SCHEMA = (
    "CREATE TABLE profiles (id INTEGER PRIMARY KEY, weights, labels)",
    "CREATE TABLE terms (term PRIMARY KEY, companies) WITHOUT ROWID",
    f"""CREATE VIRTUAL TABLE holders USING fts5(
        terms, content = '', columnsize = 0, detail = none, tokenize = "ascii tokenchars '{TRADE}'"
    )""",
)
EVERYONE = ""
"""The term whose count is the number of profiles."""


def add(
    database: sqlite3.Connection, company_id: int, company: Company, texts: Sequence[Text], counts: Counter[str]
) -> None:
    weights, labels = profile_of(company, texts)
    row = company_id, packed(weights), packed([labels[term] for term in weights])
    database.execute("INSERT INTO profiles VALUES (?, ?, ?)", row)
    database.execute("INSERT INTO holders (rowid, terms) VALUES (?, ?)", (company_id, " ".join(weights)))
    counts.update([EVERYONE, *weights])


def remove(database: sqlite3.Connection, company_id: int, counts: Counter[str]) -> None:
    for (weights,) in database.execute("SELECT weights FROM profiles WHERE id = ?", (company_id,)).fetchall():
        database.execute("DELETE FROM profiles WHERE id = ?", (company_id,))
        terms = list(unpacked(weights))
        database.execute(
            "INSERT INTO holders (holders, rowid, terms) VALUES ('delete', ?, ?)", (company_id, " ".join(terms))
        )
        counts.subtract([EVERYONE, *terms])


def add_counts(database: sqlite3.Connection, counts: Counter[str]) -> None:
    """FTS5 could count a term's holders, but only by reading them all."""
    statement = "INSERT INTO terms VALUES (?1, ?2) ON CONFLICT (term) DO UPDATE SET companies = companies + ?2"
    database.executemany(statement, sorted(counts.items()))
    lessened = (term for term, change in counts.items() if change <= 0)
    database.executemany("DELETE FROM terms WHERE term = ? AND NOT companies", zip(lessened))
