"""What a question gives back, and the limits that it runs under."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

DEFAULT_ROWS = 1_000_000
DEFAULT_PROOFS = 5
DEFAULT_SECONDS = 60.0
SANDBOX_ROWS = 10_000
SANDBOX_SECONDS = 30.0
SANDBOX_ANSWER_BYTES = 32 << 20


class Answers(list[dict[str, Any]]):
    """The rows, as dicts. `cut` is None when they are all there, else the limit that cut them: rows, time or size."""

    def __init__(
        self,
        rows: Iterable[dict[str, Any]] = (),
        columns: Sequence[str] = (),
        cut: str | None = None,
        warnings: Sequence[str] = (),
        goal: str | None = None,
    ) -> None:
        super().__init__(rows)
        self.columns = list(columns)
        self.cut = cut
        self.warnings = list(warnings)
        self.goal = goal
        """The Prolog goal behind a `find`."""


@dataclass(frozen=True)
class Limits:
    """None means no limit."""

    rows: int | None
    seconds: float | None
    answer_bytes: int | None = None

    @classmethod
    def of(cls, rows: int | None, seconds: float | None, *, sandbox: bool) -> "Limits":
        """The limits asked for, lowered to the sandbox's own where it is in use."""
        if (rows is not None and rows < 0) or (seconds is not None and not seconds > 0):
            raise ValueError("limit must not be negative, and seconds must be above 0; None lifts either")
        if not sandbox:
            return cls(rows, seconds)
        rows = SANDBOX_ROWS if rows is None else min(rows, SANDBOX_ROWS)
        return cls(rows, min(seconds or SANDBOX_SECONDS, SANDBOX_SECONDS), SANDBOX_ANSWER_BYTES)
