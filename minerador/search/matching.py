"""Finds companies by their own words: names, contacts, labels and the like. Products are left to `find`."""

import re
import sqlite3
from collections.abc import Iterator

import numpy as np

from minerador.answers.wanted import MOST_WORDS
from minerador.errors import MineradorError
from minerador.knowledge.keys import phrase
from minerador.search.columns import Columns, Measures, select_numbers

MOST_SCORED = 20_000
"""Words that more companies have say little about any of them, and scoring them all would be most of the wait."""

_SCORES = "SELECT rowid, -bm25(company_words, 5, 2, 2, 5) FROM company_words(?)"
_PHONE = re.compile(r"\+?[0-9 ()./‐-―-]+")
_FEWEST_PHONE_DIGITS = 7
_AROUND_SITE = re.compile(r"^(?:https?://(?:www\.)?|www\.)([^/]+).*", re.I)


def relevance_of(words: str, connection: sqlite3.Connection, columns: Columns, *, as_starts: bool = False) -> Measures:
    """Above 0 for each company that has all the words: BM25, with most weight on the name."""
    relevance = np.zeros(len(columns.ids))
    if expression := _expression(words, "names about towns", as_starts=as_starts):
        ids = select_numbers(connection, "SELECT rowid AS id FROM company_words(?)", expression)
        relevance[columns.row_of_id[ids]] = 1
        if 0 < len(ids) <= MOST_SCORED:
            scores = np.array(connection.execute(_SCORES, (expression,)).fetchall())
            relevance[columns.row_of_id[scores[:, 0].astype(np.int64)]] += scores[:, 1]
    return relevance


def sellers_named(words: str, connection: sqlite3.Connection, columns: Columns) -> Iterator[tuple[str, set[str]]]:
    """Reads `tyres pasadena` or `harbor 155/80R13` as a product's words, and the sites that have the rest."""
    split = words.split()
    cuts = range(1, len(split))
    for parts in ([(split[:at], split[at:]) for at in cuts], [(split[-at:], split[:-at]) for at in cuts]):
        for product, seller in parts:
            expression = _expression(" ".join(seller), "names towns") or '""'
            if len(ids := select_numbers(connection, "SELECT rowid AS id FROM company_words(?)", expression)):
                yield " ".join(product), {columns.sites[row] for row in columns.row_of_id[ids]}
                break


def phone_key(number: str) -> str:
    """Backwards, so that a number without its country's or area's code is the start of the whole one."""
    return re.sub(r"\D", "", number.replace("(0)", "")).lstrip("0")[::-1]


def is_number(text: str, number: str | None) -> bool:
    return bool(number and _is_phone(text.strip()) and phone_key(number).startswith(phone_key(text)))


def _expression(text: str, searched: str, *, as_starts: bool = False) -> str:
    """For FTS5. A phrase holds only letters and digits, so nothing typed is read as syntax."""
    words = [word for word in (_AROUND_SITE.sub(r"\1", each) for each in text.split()) if phrase(word).strip()]
    if len(words) > MOST_WORDS:
        raise MineradorError(f"a search takes at most {MOST_WORDS} words")
    needs = (f'({{{searched}}}: "{phrase(word)}"{"*" * as_starts}{_or_phone(word)})' for word in words)
    return " AND ".join(needs) + _or_phone(text.strip())


def _or_phone(text: str) -> str:
    return f' OR phones: "{phone_key(text)}"*' if _is_phone(text) else ""


def _is_phone(text: str) -> bool:
    return bool(_PHONE.fullmatch(text)) and len(phone_key(text)) >= _FEWEST_PHONE_DIGITS
