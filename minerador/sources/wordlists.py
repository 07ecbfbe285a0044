"""Reads the word lists in `words/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def word_lists(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words" / f"{name}.toml").read_text(encoding="utf-8"))
