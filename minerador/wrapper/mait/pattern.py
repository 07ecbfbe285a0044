"""Section 3.4: aligns blocks into one pattern, and finds that pattern in a page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

# Aligning two blocks takes a bit for each pair of tokens. Longer blocks are left out of the alignment.
LONGEST_BLOCK = 5000


class Match(NamedTuple):
    """Where one block lies in a sequence of tokens, and where each of its groups does."""

    whole: slice
    groups: list[slice]


@dataclass(frozen=True)
class Pattern:
    """Runs of tokens that every block has, with a group `(.*)` between each run and the next."""

    runs: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        return "(.*)".join("".join(run) for run in self.runs)

    def matches(self, tokens: Sequence[str]) -> Iterator[Match]:
        """The shortest matches, left to right. Each run is sought from where the last ended: nothing backtracks."""
        runs, text = self._spelt(tokens)
        backwards = [run[::-1] for run in reversed(runs)]
        done = 0
        while any(runs) and (earliest := _positions(runs, text, done)):
            # The first run may have been met long before the block, so walk back from the end to its last chance.
            end = earliest[-1] + len(runs[-1])
            start = end - _positions(backwards, text[done:end][::-1], 0)[-1] - len(runs[0])
            found = list(zip(_positions(runs, text, start), runs, strict=True))
            yield Match(slice(start, end), [slice(at + len(run), to) for (at, run), (to, _) in pairwise(found)])
            done = end

    def covers(self, tokens: Sequence[str]) -> bool:
        """Whether the pattern matches the tokens from first to last."""
        runs, text = self._spelt(tokens)
        if len(runs) == 1:
            return text == runs[0]
        return text.startswith(runs[0]) and text.endswith(runs[-1]) and bool(_positions(runs, text, 0))

    def _spelt(self, tokens: Sequence[str]) -> tuple[list[str], str]:
        """One character for each token, so that `str.find` does the searching, in linear time."""
        letters: dict[str, str] = {}
        runs = ["".join(letters.setdefault(token, chr(len(letters) + 1)) for token in run) for run in self.runs]
        return runs, "".join([letters.get(token, "\0") for token in tokens])


def _positions(runs: Sequence[str], text: str, start: int) -> list[int]:
    positions = []
    for run in runs:
        if (start := text.find(run, start)) < 0:
            return []
        positions.append(start)
        start += len(run)
    return positions


def align(blocks: Iterable[Sequence[str]]) -> Pattern | None:
    """Progressive multiple alignment: each block is aligned with what all before it share."""
    pattern = None
    for block in blocks:
        if len(block) > LONGEST_BLOCK:
            continue
        if pattern is None:
            pattern = Pattern((tuple(block),))
        elif not pattern.covers(block):
            pattern = _narrowed(pattern, block)
    return pattern


def _narrowed(pattern: Pattern, block: Sequence[str]) -> Pattern:
    """Needleman-Wunsch with 1 for a match and 0 for all else, which is the longest common subsequence."""
    shared = [token for run in pattern.runs for token in (None, *run)][1:]
    numbers: dict[str | None, int] = {}
    left, right = ([numbers.setdefault(token, len(numbers)) for token in side] for side in (shared, block))
    runs: list[list[str]] = [[]]
    for step in LCSseq.opcodes(left, right):
        if step.tag == "equal":
            runs[-1] += block[step.dest_start : step.dest_end]
        elif runs[-1] or len(runs) == 1:
            runs.append([])
    return Pattern(tuple(map(tuple, runs)))
