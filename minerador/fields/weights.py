"""Signs, and the one function that turns them into a confidence by the tables in `ontology/weights/`."""

import math
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from minerador.resources import resource

MAX_CONFIDENCE = 0.99
"""No measurement of ours could bear out more."""


@dataclass(frozen=True)
class Weights:
    """One table. Weights are log-odds: each 0.7 doubles the odds that a value is right."""

    start: float
    """The score of a candidate that shows no sign."""
    least: float
    """The confidence that a value needs to be kept."""
    of_sign: Mapping[str, float]
    meanings: Mapping[str, str]
    """Each sign in plain words, to follow "it"."""

    def score(self, strengths: Mapping[str, float]) -> float:
        return self.start + sum([self.of_sign[name] * strength for name, strength in strengths.items()])

    def confidence(self, strengths: Mapping[str, float]) -> float:
        return _confidence(self.score(strengths))


def _confidence(score: float) -> float:
    return min(MAX_CONFIDENCE, (1 + math.tanh(score / 2)) / 2)


class Signs:
    """What rules noticed of one candidate, as in `Signs("phone", after_label=True, like_domain=0.7)`.

    A sign is there or not, or has a strength from 0 to 1. A name that the table lacks is an error.
    """

    __slots__ = ("_score", "strengths", "table")

    def __init__(self, table: str, /, **noticed: float) -> None:
        self.table = table
        self._score: float | None = None
        self.strengths = {name: float(strength) for name, strength in noticed.items() if strength}

    def __repr__(self) -> str:
        return f"Signs({self.table!r}, **{self.strengths})"

    def __contains__(self, name: str) -> bool:
        return name in self.strengths

    def plus(self, **noticed: float) -> "Signs":
        """These signs and some more. A sign that is given again takes its new strength."""
        return Signs(self.table, **(self.strengths | noticed))

    def with_support_of(self, other: "Signs") -> "Signs":
        """These signs, and what speaks for the same value at another place."""
        weight, mine = weights(self.table).of_sign, self.strengths
        return self.plus(**{n: s for n, s in other.strengths.items() if weight[n] > 0 and s > mine.get(n, 0)})

    @property
    def score(self) -> float:
        """Ranks candidates, also those whose confidence is at its ceiling."""
        if self._score is None:
            self._score = weights(self.table).score(self.strengths)
        return self._score

    @property
    def confidence(self) -> float:
        return _confidence(self.score)

    @property
    def are_enough(self) -> bool:
        return self.confidence >= weights(self.table).least

    def names(self) -> list[str]:
        """The weightiest first."""
        weight = weights(self.table).of_sign
        return sorted(self.strengths, key=lambda name: -abs(weight[name] * self.strengths[name]))


@cache
def weights(table: str) -> Weights:
    read = tomllib.loads(table_path(table).read_text(encoding="utf-8"))
    signs = read["signs"].items()
    return Weights(read["start"], read["least"], {n: sign[0] for n, sign in signs}, {n: sign[1] for n, sign in signs})


def table_path(table: str) -> Path:
    return resource("ontology", "weights", f"{table}.toml")
