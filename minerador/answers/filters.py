"""Which companies a question is about. The rules decide, so the user's own facts and places count."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from minerador.errors import MineradorError
from minerador.knowledge.answers import Answers
from minerador.knowledge.prolog.schema import KEYS_PER_COMPANY
from minerador.knowledge.terms import Variable, call, term
from minerador.store.store import Store
from minerador.text import fold

SITE = Variable("Site")

_MOST_NAMED = 3
_CODE = re.compile(r"[0-9][0-9./ -]*")
_MOMENT = re.compile(r"([^\W\d]{2,})\.?(?:[ ,]+([0-9]{1,2}(?::[0-9]{2})?))?")


class Ask(Protocol):
    """Runs a goal with the user's files. Keywords bind its variables."""

    def __call__(self, goal: str, /, **bindings: object) -> Answers: ...


class Branch(NamedTuple):
    """The nearest, or with no place to measure from, the first."""

    position: int = 0
    km: float | None = None


@dataclass(frozen=True)
class Filters:
    industry: str | None = None
    activity: str | None = None
    near: str | None = None
    within: float | None = None
    naics: str | None = None
    cnae: str | None = None
    founded_before: int | None = None
    founded_after: int | None = None
    open_at: str | None = None
    """A weekday, and perhaps a time: `saturday`, `sa 14:30`."""

    def __post_init__(self) -> None:
        if self.within is not None and not self.near:
            raise MineradorError("a distance needs a place to measure from: give --near with --within")
        for code in (self.naics, self.cnae):
            if code and not _CODE.fullmatch(str(code)):
                raise MineradorError(f"{code!r} is no code; give its first digits, such as 3328")
        if self.open_at and not _MOMENT.fullmatch(self.open_at.strip()):
            raise MineradorError(f"{self.open_at!r} is no day and time; write it as saturday, or 'saturday 14:30'")

    def conditions(self, store: Store) -> list[str]:
        """As Prolog goals about `Site`."""
        return list(self._conditions(store))

    def shortlist(self, store: Store, ask: Ask, sites: Iterable[str] | None = None) -> dict[str, Branch]:
        """Those of these sites, or of all, that pass."""
        conditions = self.conditions(store)
        if self.near:  # A wrong place is an error even when nothing else matches.
            ask(call("coordinates", self.near, Variable("_"), Variable("_")))
        if sites is None:
            rows = ask(", ".join(conditions) or "company(Site)")
        elif conditions:
            rows = ask(", ".join(["lists:member(Site, _Sites)", *conditions]), _Sites=sorted(sites))
        else:
            return dict.fromkeys(sites, Branch())
        return {str(row["Site"]): Branch(row.get("Address", 0) % KEYS_PER_COMPANY, row.get("Km")) for row in rows}

    def unknowns(self, store: Store, ask: Ask, sites: Iterable[str] | None = None) -> Iterator[str]:
        """Warnings of those that might have passed, if their sites had said more."""
        others = replace(self, founded_before=None, founded_after=None, open_at=None).conditions(store)
        among = "company(Site)" if sites is None else "lists:member(Site, _Sites)"
        for asked, fact, lack in (
            ((self.founded_before, self.founded_after) != (None, None), "kb_founded(Site, _)", "founding year"),
            (self.open_at, "kb_hours(Site, _, _)", "opening hours"),
        ):
            goal = ", ".join([among, *others, f"\\+ {fact}"])
            if asked and (silent := ask(goal) if sites is None else ask(goal, _Sites=sorted(sites))):
                yield f"left out for stating no {lack}: {named([row['Site'] for row in silent])}"

    def _conditions(self, store: Store) -> Iterator[str]:
        for category, text in (("industry", self.industry), ("activity", self.activity)):
            if text:
                yield call(category, SITE, _concept(store, category, text))
        for scheme, prefix in (("naics", self.naics), ("cnae", self.cnae)):
            if prefix:
                yield call("kb_coded", scheme, SITE, str(prefix))
        years = ("<", self.founded_before), (">", self.founded_after)
        if bounds := [f"Founded {sign} {term(year)}" for sign, year in years if year is not None]:
            yield ", ".join(["kb_founded(Site, Founded)", *bounds])
        if moment := _MOMENT.fullmatch((self.open_at or "").strip()):
            yield call("kb_open_at", SITE, moment[1], moment[2] or Variable("_"))
        if self.near:
            yield call("nearest_branch", SITE, self.near, Variable("Address"), Variable("Km"))
        if self.within is not None:
            yield f"Km =< {term(self.within)}"


def named(names: Sequence[str]) -> str:
    """The first few, and the number of the rest."""
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _concept(store: Store, category: str, text: str) -> str:
    field = store.ontology().field(category)
    exact = field.concept(text)
    meant = [exact] if exact else [each for each in field.concepts if fold(text) in map(fold, each.synonyms)]
    if not exact and (label := store.own_label(field, text)):
        return label
    if len(meant) != 1:
        choices = ", ".join(concept.name for concept in meant or field.concepts)
        raise MineradorError(f"{text!r} is not one {category}; choose from {choices}")
    return meant[0].name
