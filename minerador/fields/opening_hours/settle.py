"""Keeps the best week, as one value for each of its lines."""

from collections.abc import Iterator
from dataclasses import replace

from minerador.fields.claim import OUTRANKED, Claim, Reading, one_per_value


def settle(claims: list[Claim], reading: Reading) -> Iterator[Claim]:
    weeks = one_per_value(claims)
    yield from (replace(best, value=line) for best in weeks[:1] for line in best.value)
    yield from (replace(other, value="; ".join(other.value), refusal=OUTRANKED) for other in weeks[1:])
