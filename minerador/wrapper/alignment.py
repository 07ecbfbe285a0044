"""Multiple sequence alignment over typed values: puts each value of each record in a column, and keeps the gaps."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from minerador.wrapper.columns import is_struck
from minerador.wrapper.rows import Cell

# With these, one record costs a bounded amount of work. Values past the limit go to the column `other`.
MOST_VALUES = 80
MOST_SLOTS = 160
MOST_TOKENS_IN_SLOT = 12
_MOST_EXAMPLES = 500
_LONGEST_LABEL = 40
_REMEMBERED = 50_000
# Of columns that fit equally well, the first is taken.
_LEFTWARD = 1e-4
_SCORE = itemgetter(0)
_CLASS = re.compile(r"\.[^/]*")
_FORM = re.compile(r"(?P<url>https?:|www\.)|(?P<money>[^$€£]{0,20}+[$€£])|(?P<number>\W{0,2}\d)")


class Token(NamedTuple):
    """What decides a value's column. `label` is its text if that recurs, and `after` the label before it."""

    place: str
    form: str
    label: str = ""
    after: str = ""


Slot = tuple[Token, ...]
"""The tokens that one column has taken."""


def find_labels(records: Sequence[Sequence[Cell]]) -> frozenset[str]:
    """Short texts that recur in enough records to be the template's, or that recur and end in a colon."""
    counts = Counter(text for cells in records for text in {c.text for c in cells if len(c.text) <= _LONGEST_LABEL})
    needed = max(2, 0.25 * len(records))
    return frozenset(
        text
        for text, count in counts.items()
        if count >= (2 if text.endswith(":") else needed) and not any(map(str.isdigit, text))
    )


class Tokenizer:
    """The records of a list have few different tokens, so each is made once."""

    def __init__(self, labels: Collection[str]) -> None:
        self._labels = labels
        self._token = cache(_token)

    def tokens_of(self, cells: Sequence[Cell]) -> tuple[Token, ...]:
        tokens = []
        after = ""
        for text, place, _ in cells:
            label = text if text in self._labels else ""
            form = found.lastgroup if (found := _FORM.match(text)) else "prose" if len(text) > 80 else "words"
            tokens.append(self._token(place, form or "", label, after))
            after = label if label.endswith(":") else ""
        return tuple(tokens)


def _token(place: str, form: str, label: str, after: str) -> Token:
    return Token(place, "old money" if form == "money" and is_struck(place) else form, label, after)


def learn_slots(sequences: Iterable[tuple[Token, ...]]) -> tuple[Slot, ...]:
    """Progressive alignment: the commonest and fullest sequence founds the columns, and each other adds to them."""
    counts = Counter(sequences)
    examples = sorted(counts, key=lambda each: -counts[each] * len(each))[:_MOST_EXAMPLES]
    aligner = Aligner(())
    for sequence in examples:
        aligner.absorb(sequence)
    users: list[set[int]] = [set() for _ in aligner.slots]
    for number, sequence in enumerate(examples):
        for column in aligner.positions(sequence):
            if column is not None:
                users[column].add(number)
    return _join_alternatives(aligner.slots, users, [counts[sequence] for sequence in examples])


def _join_alternatives(slots: Sequence[Slot], users: Sequence[set[int]], weights: Sequence[int]) -> tuple[Slot, ...]:
    """Two columns are one field in two dresses if nearly every record fills exactly one, with the same form of text."""
    joined: list[tuple[Slot, set[int]]] = []
    for slot, using in zip(slots, users, strict=True):
        for index in range(len(joined) - 1, max(-1, len(joined) - 4), -1):
            other, others = joined[index]
            if not using.isdisjoint(others):
                break
            complete = sum(weights[number] for number in using | others) >= 0.9 * sum(weights)
            if using and others and complete and _may_join(slot, other):
                joined[index] = (other + slot)[:MOST_TOKENS_IN_SLOT], others | using
                using = set()
                break
        if using:
            joined.append((slot, using))
    return tuple(slot for slot, _ in joined)


def _may_join(one: Slot, other: Slot) -> bool:
    first, second = one[0], other[0]
    unlabelled = not (first.label or second.label) and first.after == second.after
    return unlabelled and first.form == second.form and _table_cells(first.place) == _table_cells(second.place)


def _table_cells(place: str) -> list[str]:
    return [step for step in place.split("/") if step.endswith("]")]


class Aligner:
    """Aligns sequences with a row of columns, by Needleman-Wunsch with free gaps."""

    def __init__(self, slots: Iterable[Slot]) -> None:
        self.slots = list(slots)
        self._fits: dict[Token, list[tuple[int, float]]] = {}
        self._fit = lru_cache(_REMEMBERED)(partial(_fit, place_likeness=lru_cache(_REMEMBERED)(_place_likeness)))

    def absorb(self, sequence: Sequence[Token]) -> None:
        """Widens the columns to take the sequence. A token that fits none founds a column after its predecessor's."""
        following = added = 0
        for token, found in zip(sequence, self.positions(sequence), strict=True):
            if found is not None:
                following = found + added + 1
                slot = self.slots[following - 1]
                if token not in slot and len(slot) < MOST_TOKENS_IN_SLOT:
                    self.slots[following - 1] = (*slot, token)
                    self._fits.clear()
            elif len(self.slots) < MOST_SLOTS:
                self.slots.insert(following, (token,))
                self._fits.clear()
                following, added = following + 1, added + 1

    def positions(self, sequence: Sequence[Token]) -> list[int | None]:
        """The column of each token, rising from left to right, or None where it fits none."""
        # best[n] is the best chain of (score, token, column, chain before) within the first n columns.
        best: list[_Chain] = [(0.0, -1, -1, None)] * (len(self.slots) + 1)
        for index, token in enumerate(sequence):
            for column, fit in self._fits_of(token):
                if (score := best[column][0] + fit) > best[column + 1][0]:
                    # The scores rise from left to right, so the chains that this one beats stand together.
                    end = bisect_left(best, score, column + 1, key=_SCORE)
                    best[column + 1 : end] = [(score, index, column, best[column])] * (end - column - 1)
        positions: list[int | None] = [None] * len(sequence)
        _, index, column, before = best[-1]
        while before is not None:
            positions[index] = column
            _, index, column, before = before
        return positions

    def _fits_of(self, token: Token) -> list[tuple[int, float]]:
        """Right to left, so that a token never extends a chain that it has just joined."""
        if token not in self._fits:
            fits = self._fits[token] = []
            for column in reversed(range(len(self.slots))):
                if (fit := self._fit(token, self.slots[column])) > 0:
                    fits.append((column, fit - column * _LEFTWARD))
        return self._fits[token]


_Chain = tuple[float, int, int, "_Chain | None"]


def _fit(token: Token, slot: Slot, place_likeness: Callable[[str, str], float]) -> float:
    return max([place_likeness(token.place, other.place) + _text_likeness(token, other) for other in slot])


def _text_likeness(one: Token, other: Token) -> float:
    score = 1.0 if one.form == other.form else 0.0
    if one.label and one.label == other.label:
        score += 3
    elif one.label.endswith(":") or other.label.endswith(":"):
        return -math.inf
    elif bool(one.label) != bool(other.label):
        score -= 0.5
    if one.after and other.after:
        score += 3 if one.after == other.after else -4
    return score


def _place_likeness(one: str, other: str) -> float:
    if one == other:
        return 3
    if ("]" in one or "]" in other) and _table_cells(one) != _table_cells(other):
        return -2
    steps, others = one.split("/"), other.split("/")
    if steps[-1] == others[-1] and "." in steps[-1]:
        return 1.5
    shorter, longer = sorted((steps, others), key=len)
    if len(longer) - len(shorter) == 1 and set(shorter) <= set(longer):
        return 0.5
    if steps[-1] != others[-1]:
        return -2
    mostly_shared = len(set(steps) & set(others)) >= 0.7 * len(set(longer))
    return 0 if mostly_shared or _CLASS.sub("", one) == _CLASS.sub("", other) else -2
