"""Multiple sequence alignment over typed values: puts each value of each record in a column, and keeps the gaps."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from minerador.wrapper.columns import is_struck
from minerador.wrapper.rows import Cell

# With these, one record costs a bounded amount of work. Values past the limit go to the column `other`.
MOST_VALUES = 80
MOST_SLOTS = 160
MOST_TOKENS_IN_SLOT = 12
_LONGEST_LABEL = 40
_CLASS = re.compile(r"\.[^/]*")
_FORM = re.compile(r"(?P<url>https?:|www\.)|(?P<money>[^$€£]{0,20}[$€£])|(?P<number>\W{0,2}\d)")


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


def tokens_of(cells: Sequence[Cell], labels: Collection[str]) -> tuple[Token, ...]:
    tokens = []
    after = ""
    for text, place, _ in cells:
        label = text if text in labels else ""
        form = found.lastgroup if (found := _FORM.match(text)) else "prose" if len(text) > 80 else "words"
        if form == "money" and is_struck(place):
            form = "old money"
        tokens.append(Token(place, form or "", label, after))
        after = label if label.endswith(":") else ""
    return tuple(tokens)


def learn_slots(sequences: Iterable[tuple[Token, ...]]) -> tuple[Slot, ...]:
    """Progressive alignment: the commonest and fullest sequence founds the columns, and each other adds to them."""
    counts = Counter(sequences)
    aligner = Aligner(())
    for sequence in sorted(counts, key=lambda each: -counts[each] * len(each)):
        aligner.absorb(sequence)
    return tuple(map(tuple, aligner.slots))


class Aligner:
    """Aligns sequences with a row of columns, by Needleman-Wunsch with free gaps."""

    def __init__(self, slots: Iterable[Slot]) -> None:
        self.slots = [list(slot) for slot in slots]
        self._fits: dict[Token, list[tuple[int, float]]] = {}
        self._likeness: dict[tuple[Token, Token], float] = {}

    def absorb(self, sequence: Sequence[Token]) -> None:
        """Widens the columns to take the sequence. A token that fits none founds a column after its predecessor's."""
        following = added = 0
        for token, found in zip(sequence, self.positions(sequence), strict=True):
            if found is not None:
                following = found + added + 1
                slot = self.slots[following - 1]
                if token not in slot and len(slot) < MOST_TOKENS_IN_SLOT:
                    slot.append(token)
                    self._fits.clear()
            elif len(self.slots) < MOST_SLOTS:
                self.slots.insert(following, [token])
                self._fits.clear()
                following, added = following + 1, added + 1

    def positions(self, sequence: Sequence[Token]) -> list[int | None]:
        """The column of each token, rising from left to right, or None where it fits none."""
        # best[n] is the best chain of (score, token, column, chain before) within the first n columns.
        best: list[_Chain] = [(0.0, -1, -1, None)] * (len(self.slots) + 1)
        for index, token in enumerate(sequence):
            for column, fit in self._fits_of(token):
                chain = (best[column][0] + fit, index, column, best[column])
                for later in range(column + 1, len(best)):
                    if best[later][0] >= chain[0]:
                        break
                    best[later] = chain
        positions: list[int | None] = [None] * len(sequence)
        _, index, column, before = best[-1]
        while before is not None:
            positions[index] = column
            _, index, column, before = before
        return positions

    def _fits_of(self, token: Token) -> list[tuple[int, float]]:
        """Right to left, so that a token never extends a chain that it has just joined."""
        if token not in self._fits:
            fits = (
                (column, max(self._alike(token, other) for other in slot)) for column, slot in enumerate(self.slots)
            )
            self._fits[token] = [(column, fit) for column, fit in fits if fit > 0][::-1]
        return self._fits[token]

    def _alike(self, one: Token, other: Token) -> float:
        if (known := self._likeness.get((one, other))) is None:
            known = self._likeness[one, other] = _likeness(one, other)
        return known


_Chain = tuple[float, int, int, "_Chain | None"]


def _likeness(one: Token, other: Token) -> float:
    score = _place_likeness(one.place, other.place) + (1 if one.form == other.form else 0)
    if one.label and one.label == other.label:
        score += 3
    elif one.label.endswith(":") or other.label.endswith(":"):
        return 0
    elif bool(one.label) != bool(other.label):
        score -= 0.5
    if one.after and other.after:
        score += 3 if one.after == other.after else -4
    return score


def _place_likeness(one: str, other: str) -> float:
    if one == other:
        return 3
    steps, others = one.split("/"), other.split("/")
    if [step for step in steps if step.endswith("]")] != [step for step in others if step.endswith("]")]:
        return -2
    if steps[-1] == others[-1] and "." in steps[-1]:
        return 1.5
    shorter, longer = sorted((steps, others), key=len)
    if len(longer) - len(shorter) == 1 and set(shorter) <= set(longer):
        return 0.5
    return 0 if _CLASS.sub("", one) == _CLASS.sub("", other) and steps[-1] == others[-1] else -2
