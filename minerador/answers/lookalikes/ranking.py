"""Ranks companies by the cosine of their TF-IDF profiles to those of some examples."""

import heapq
import json
import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from minerador.answers.cache_files import unpacked
from minerador.answers.lookalikes.index import EVERYONE
from minerador.answers.lookalikes.profile import TRADE

TRADE_SHARE = 0.3
"""Of the score. The rest is the words'."""
COMPARED = 400
"""Where there are more companies, only those that share the most telling terms are compared in full."""
MOST_HOLDERS_READ = 100_000
"""Terms that more companies hold come last. On the benchmark, reading them too changed no answer."""
SHOWN_TERMS = 6

Vector = dict[str, float]


class Likeness(NamedTuple):
    company_id: int
    score: float
    """From 0 to 1: the mean over the examples."""
    words: list[str]
    trade: list[str]


class Lookalikes:
    def __init__(self, database: sqlite3.Connection, examples: Collection[int]) -> None:
        self._database, self._examples = database, examples
        self._holders: dict[str, int] = {}
        self._labels: dict[str, str] = {}
        self._centre: Vector = defaultdict(float)
        for company_id, vector in self._vectors(examples).items():
            (labels,) = database.execute("SELECT labels FROM profiles WHERE id = ?", (company_id,)).fetchone()
            self._labels = dict(zip(vector, unpacked(labels), strict=True)) | self._labels
            shares = _shares(vector)
            for term, weight in vector.items():
                self._centre[term] += weight * shares[term.startswith(TRADE)] / len(examples)

    def best(self, among: Collection[int] | None = None, most: int | None = None) -> list[Likeness]:
        """Those that share anything with the examples, the most alike first."""
        ids = among if among is not None and len(among) <= COMPARED else self._candidates(among, most)
        return [each for each in self.ranked(set(ids).difference(self._examples), most) if each.score]

    def ranked(self, ids: Collection[int], most: int | None = None) -> list[Likeness]:
        shared = {
            company_id: {term: vector[term] * self._centre[term] for term in vector.keys() & self._centre.keys()}
            for company_id, vector in self._vectors(ids).items()
        }
        order = sorted(shared, key=lambda company_id: (-math.fsum(shared[company_id].values()), company_id))
        return [self._likeness(company_id, shared[company_id]) for company_id in order[:most]]

    def _likeness(self, company_id: int, shared: Vector) -> Likeness:
        terms = sorted(shared, key=lambda term: (-shared[term], term))
        words = [self._labels[term] for term in terms if not term.startswith(TRADE)]
        trade = [self._labels[term] for term in terms if term.startswith(TRADE)]
        score = round(math.fsum(shared.values()), 3)
        return Likeness(company_id, score, words[:SHOWN_TERMS], list(_without_prefixes(trade))[:SHOWN_TERMS])

    def _candidates(self, among: Collection[int] | None, most: int | None) -> Iterable[int]:
        rough: dict[int, float] = defaultdict(float)
        gains = {term: weight * self._rarity(term) for term, weight in self._centre.items()}
        read = 0
        for term in sorted(gains, key=lambda term: -gains[term] / self._holders[term]):
            if read > MOST_HOLDERS_READ and most is not None:
                break
            read += self._holders[term]
            (ids,) = self._database.execute("SELECT json_group_array(rowid) FROM holders(?)", (f'"{term}"',)).fetchone()
            gain = gains[term]
            for company_id in json.loads(ids):
                rough[company_id] += gain
        passing = [company_id for company_id in rough if among is None or company_id in among]
        return passing if most is None else heapq.nlargest(max(COMPARED, 2 * most), passing, key=rough.__getitem__)

    def _vectors(self, ids: Collection[int]) -> dict[int, Vector]:
        """In each, the words have length 1, and so has the trade."""
        among = "IN (SELECT value FROM json_each(?))"
        rows = self._database.execute(f"SELECT id, weights FROM profiles WHERE id {among}", (json.dumps(list(ids)),))
        profiles = {company_id: unpacked(weights) for company_id, weights in rows}
        terms = sorted({EVERYONE}.union(*profiles.values()))
        self._holders.update(self._database.execute(f"SELECT * FROM terms WHERE term {among}", (json.dumps(terms),)))
        rarities = {term: self._rarity(term) for term in terms}
        return {company_id: _normal(weights, rarities) for company_id, weights in profiles.items()}

    def _rarity(self, term: str) -> float:
        return math.log((self._holders.get(EVERYONE, 0) + 1) / self._holders.get(term, 1))


def _normal(weights: Vector, rarities: Vector) -> Vector:
    vector = {term: weight * rarities[term] for term, weight in weights.items()}
    trade = {term: vector.pop(term) for term in weights if term[0] == TRADE}
    parts = ((part, math.hypot(*part.values())) for part in (vector, trade))
    return {term: value / length for part, length in parts for term, value in part.items()}


def _shares(vector: Vector) -> tuple[float, float]:
    """Of the words and of the trade. An example with only one of them is compared by that."""
    kinds = Counter(term.startswith(TRADE) for term in vector)
    return (1 - TRADE_SHARE, TRADE_SHARE) if len(kinds) == 2 else (1, 1)


def _without_prefixes(labels: list[str]) -> Iterator[str]:
    """NAICS 3328 says nothing beside NAICS 332812."""
    return (
        each for each in labels if not (each[-1].isdigit() and any(o != each and o.startswith(each) for o in labels))
    )
