"""Finds the companies and products that have a search's words."""

import sqlite3
from dataclasses import dataclass

import numpy as np

from minerador.knowledge.keys import KindNames
from minerador.search.columns import POSITION_BITS, Columns, Mask, Measures, Numbers, select_numbers
from minerador.search.words import company_expression, needs_of, product_expression

MOST_SCORED = 20_000
"""Words that more companies have say little about any of them, and scoring them all would be most of the wait."""

_SCORES = "SELECT rowid, -bm25(company_words, 5, 2, 1) FROM company_words(?)"
_SELLER_BONUS = 1000


@dataclass(frozen=True)
class Matches:
    companies: Mask
    offers: Mask
    relevance: Measures
    """Sellers of a matching product come first; then BM25 decides, with most weight on the name."""


def match_words(words: str, kinds: KindNames, connection: sqlite3.Connection, columns: Columns) -> Matches:
    """Whole words if any company has them all, else words that start so."""
    ids = keys = np.empty(0, np.int64)
    relevance = np.zeros(len(columns.ids))
    for as_prefixes in (False, True):
        needs = needs_of(words, kinds, as_prefixes=as_prefixes)
        if needs and len(ids := _rowids(connection, "company_words", company_expression(needs))):
            keys = _rowids(connection, "product_words", product_expression(needs))
            if len(ids) <= MOST_SCORED:
                scores = np.array(connection.execute(_SCORES, (company_expression(needs),)).fetchall())
                relevance[columns.row_of_id[scores[:, 0].astype(np.int64)]] = scores[:, 1]
            break
    offers = np.isin((columns.ids[columns.offers.rows] << POSITION_BITS) + columns.offers.values["position"], keys)
    relevance[columns.only(columns.offers.rows[offers])] += _SELLER_BONUS
    return Matches(columns.only(columns.row_of_id[ids]), offers, relevance)


def _rowids(connection: sqlite3.Connection, table: str, expression: str) -> Numbers:
    return select_numbers(connection, f"SELECT rowid AS id FROM {table}(?)", expression)
