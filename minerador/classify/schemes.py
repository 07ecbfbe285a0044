"""The official lists of trades, NAICS 2022 and CNAE: each code's title and activities."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from minerador.resources import resource

SCHEMES = ("naics", "cnae")
CNAE_COUNTRY = "BR"

Meaning = TypeVar("Meaning")

_MAKES, _WHOLESALES, _RETAILS, _SERVES = ("manufacturer",), ("wholesaler",), ("retailer",), ("services",)
_ACTIVITY_PREFIXES: dict[str, dict[tuple[str, ...], tuple[str, ...]]] = {
    "naics": {
        _SERVES: ("", "115", "213"),
        _MAKES: ("11", "21", "3"),
        _WHOLESALES: ("42",),
        _RETAILS: ("44", "45"),
        # Printers, machine shops and coaters work to order; bakers, tailors and takeaways sell over the counter.
        _MAKES + _SERVES: ("323", "3327", "3328", "33995"),
        _MAKES + _RETAILS: ("311811",),
        _SERVES + _RETAILS: ("722513", "722515"),
    },
    "cnae": {
        _SERVES: ("", "016", "09", "452", "4543"),
        _MAKES: ("0", "1", "2", "30", "31", "32"),
        _WHOLESALES: ("46", "4530701", "4530702"),
        _RETAILS: ("45", "47"),
        _MAKES + _SERVES: ("18", "2539", "3299003"),
        _MAKES + _RETAILS: ("1091102",),
        _SERVES + _RETAILS: ("5611203",),
    },
}


def code_title(scheme: str, code: str) -> str | None:
    """The official title of a `naics` code or prefix, in English, or of a `cnae` subclass or class, in Portuguese."""
    return _titles(scheme).get(code) if scheme in SCHEMES else None


def activities_of(scheme: str, code: str) -> tuple[str, ...]:
    """A firm with this code has one of these activities, most often the first."""
    return by_longest_prefix(code, _activities(scheme)) or ()


def by_longest_prefix(code: str, prefixes: Mapping[str, Meaning]) -> Meaning | None:
    return next((prefixes[code[:end]] for end in range(len(code), -1, -1) if code[:end] in prefixes), None)


@cache
def _activities(scheme: str) -> dict[str, tuple[str, ...]]:
    return {prefix: names for names, prefixes in _ACTIVITY_PREFIXES[scheme].items() for prefix in prefixes}


@cache
def _titles(scheme: str) -> dict[str, str]:
    lines = resource("training_data", "models", "titles", f"{scheme}.tsv").read_text("utf-8").splitlines()
    return {code: title for code, _, title in (line.partition("\t") for line in lines)}
