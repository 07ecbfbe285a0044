"""What a record keeps of the claim behind a value."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why the record holds a value. `value` is `str()` of that value."""

    field: str | None = None
    value: str | None = None
    page: str | None = None
    snippet: str | None = None
    method: str | None = None
    confidence: float | None = None
    fetched_at: str | None = None
    signs: str | None = None
    """The names of the signs that gave the confidence, with spaces between them."""
