"""One home for each field: a folder, or one file for a small field. The ontology's `m:extractor` names it.

    find(reading) -> claims             find.py     every candidate, with the signs that speak for or against it
    settle(claims, reading) -> claims   settle.py   one claim for each value, best first, the refused ones too
    read(text, country) -> value        value.py    what a person typed, or None if it is no such value

A home without `settle` merges the claims of equal values. One home may fill several fields, as `phone` does.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

Step = Literal["find", "settle", "read"]

_FILES: dict[Step, str] = {"find": "find", "settle": "settle", "read": "value"}


@cache
def step_of(home: str, step: Step) -> Callable[..., Any] | None:
    """A home's function for a step, if it has one. Only the file that holds it is imported."""
    folder = Path(__file__).parent / home
    if (folder / f"{_FILES[step]}.py").is_file():
        return getattr(import_module(f"{__name__}.{home}.{_FILES[step]}"), step, None)
    return getattr(import_module(f"{__name__}.{home}"), step, None) if folder.with_suffix(".py").is_file() else None
