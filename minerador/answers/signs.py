"""The signs that a word of a product's name is not what the product is: `Tire Balancing`, `Body Butter`."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from minerador.answers.wanted import Wanted
from minerador.naming.lexicon import CONSUMED, FOODS, LASTING, NOUNS, Role, languages, listed
from minerador.naming.name import Name, Term


class Match(IntEnum):
    SAME = 0
    LIKELY = 1
    DOUBTFUL = 2
    """It counts as likely if no product is surer, and otherwise as related. A brand's name finds only these."""
    RELATED = 3


class Verdict(NamedTuple):
    match: Match
    reason: str = ""


SAME = Verdict(Match.SAME)

_SERVING = frozenset({Role.ACCESSORY, Role.SERVICE})
_MADE = frozenset({Role.DISH, Role.SUPPLY})


@dataclass(frozen=True)
class Mention:
    """One place where a name has the word that names the thing."""

    wanted: Wanted
    name: Name
    at: int
    """Among the name's terms."""
    own: frozenset[int]
    """The positions of the tokens that spell the thing, or a broader name of it."""
    asked: frozenset[int]
    """Those, the positions of the other words asked for, and those of the brand."""
    measured: bool
    """Whether the product has a quantity, so that a bottle or a bag is only what it comes in."""

    def verdict(self) -> Verdict:
        order = self._head_first() if self.name.head_first else self._head_last()
        return max((*self._in_any_language(), *order), key=lambda each: each.match, default=SAME)

    @property
    def _term(self) -> Term:
        return self.name.terms[self.at]

    def _others(self, terms: tuple[Term, ...]) -> list[Term]:
        return [term for term in terms if not self.asked.issuperset(range(term.start, term.end))]

    def _in_any_language(self) -> Iterator[Verdict]:
        term, role = self._term, self.wanted.role
        if term.under:
            yield Verdict(Match.RELATED, "made for it" if term.under is Role.PURPOSE else "comes with it")
        if self._others((term,)):
            if not (term.role in LASTING and role not in FOODS and self._ends_phrase()):
                yield Verdict(Match.RELATED, term.text)
            elif len(self.wanted.needs) == 1:
                yield Verdict(Match.LIKELY, term.text)
        if (start := self.wanted.compounds.get(term.text)) and self._is_other_compound(start):
            yield Verdict(Match.RELATED, term.text)
        for other in self._others(self.name.terms[: self.at][-1:]):
            if role is Role.INGREDIENT and other.part == term.part and self.name.is_among(other, "denials"):
                yield Verdict(Match.RELATED, f"{other.text} {term.text}")
        if role is Role.INGREDIENT:
            brands = listed("flavoured_brands", self.name.language).intersection(self.name.tokens)
            if brands and brands.isdisjoint(self.wanted.name.tokens):
                yield Verdict(Match.DOUBTFUL, f"a flavour of {min(brands)}")
        for other in self._others(self.name.terms):
            for_animals = role in CONSUMED and self.name.is_among(other, "animals") and other.role is None
            if for_animals or (not other.under and self.name.is_among(other, "imitations")):
                yield Verdict(Match.RELATED, other.text)

    def _ends_phrase(self) -> bool:
        """A coffee table may be the table asked for, but peanut butter is no butter."""
        return (self._term.start if self.name.head_first else self._term.end - 1) in self.own

    def _is_other_compound(self, start: str) -> bool:
        uses = listed("not_eaten", self.name.language) | listed("animals", self.name.language)
        is_listed = (self._term.text,) in languages()[self.name.language].roles
        return (is_listed and self.wanted.role in CONSUMED) or (self.wanted.role in FOODS and start in uses)

    def _other_noun(self, noun: Term) -> Verdict:
        """The name is that of another thing. But a word that is no known noun may be the brand or model of that."""
        if self.wanted.role in NOUNS:
            return SAME if noun.role is self.wanted.role is Role.SERVICE else Verdict(Match.RELATED, noun.text)
        if not self.wanted.has_code:
            return Verdict(Match.RELATED if noun.role in _SERVING else Match.DOUBTFUL, noun.text)
        if noun.role in _SERVING:
            return Verdict(Match.RELATED if noun.role is Role.SERVICE else Match.DOUBTFUL, noun.text)
        return SAME

    def _unknown(self, term: Term) -> Verdict:
        """It stands where the name of another thing would. Its ending may tell a `duster` from `galvanised`."""
        language = languages()[self.name.language]
        if term.text.endswith(language.tools):
            return Verdict(Match.DOUBTFUL, term.text)
        return SAME if term.text.endswith(language.traits) else Verdict(Match.LIKELY, term.text)

    def _container(self, term: Term) -> Verdict:
        before = self._others(self.name.terms[: self.at])
        if self.wanted.role is Role.INGREDIENT and any(
            each.role in FOODS and each.end < self._term.start for each in before
        ):
            return Verdict(Match.LIKELY, term.text)  # A chocolate and sea salt bar.
        if self.wanted.role in LASTING:
            return Verdict(Match.RELATED if self.wanted.role is Role.DURABLE else Match.LIKELY, term.text)
        return SAME if self.measured or self.wanted.has_code else Verdict(Match.LIKELY, term.text)

    def _head_first(self) -> Iterator[Verdict]:
        before, after = self.name.terms[: self.at], self.name.terms[self.at + 1 :]
        linked = bool(before) and before[-1].role is Role.LINK
        for term in self._others(before):
            if term.role in NOUNS:
                yield Verdict(Match.RELATED, term.text) if linked else self._other_noun(term)
                break
            if term.role is Role.FLAVOURING:
                yield Verdict(Match.RELATED, "a flavour")
            elif term.role is Role.PACKAGING:
                yield self._container(term)
            elif term.is_unknown and self.wanted.head and self.wanted.head.term and not self.wanted.has_code:
                yield Verdict(Match.DOUBTFUL, term.text) if linked else self._unknown(term)
        if self.wanted.role in FOODS:
            uses = (term for term in self._others(after) if self.name.is_among(term, "not_eaten"))
            yield from (Verdict(Match.RELATED, term.text) for term in uses)
        made_of = self._others(after[1:2]) if after and after[0].role is Role.LINK else []
        if self.wanted.role is Role.INGREDIENT and made_of and made_of[0].role in FOODS:
            yield Verdict(Match.DOUBTFUL, f"made of {made_of[0].text}")

    def _head_last(self) -> Iterator[Verdict]:
        # A battery is no more than a trait of what is `battery operated`.
        traits = {term.start for term, following in pairwise(self.name.terms) if following.role is Role.FLAVOURING}
        main = [
            term for term in self.name.terms if not term.under and not (term.start in traits and term.role in LASTING)
        ]
        yield from self._before([term for term in main if term.start < self._term.start])
        after = [term for term in main if term.start > self._term.start]
        yield from self._after([term for term in after if term.part == self._term.part])
        counted = {term.part for term in after if term.text[0].isdigit()} | {self._term.part}
        for term in self._others(tuple(after)):
            if term.role in _SERVING and term.part not in counted and self.wanted.role not in _SERVING:
                yield Verdict(Match.LIKELY, term.text)

    def _before(self, terms: list[Term]) -> Iterator[Verdict]:
        role = self.wanted.role
        for term in self._others(tuple(terms)):
            beside = term.end == self._term.start and term.part == self._term.part
            if beside and role in FOODS and self.name.is_among(term, "not_eaten"):
                yield Verdict(Match.RELATED, term.text)
            elif term.role not in NOUNS or (role in LASTING and term.role in FOODS):
                continue
            elif term.part < self._term.part:
                yield min(self._other_noun(term), Verdict(Match.DOUBTFUL, term.text))
            elif self._term.joined and term is terms[-1]:
                yield Verdict(Match.DOUBTFUL, f"with {term.text}")
            elif role in FOODS and term.role in _MADE and term.role is not role:  # Shops put flavours last.
                yield Verdict(Match.LIKELY if beside else Match.DOUBTFUL, term.text)
            elif role is Role.SUPPLY and beside and term.role is Role.DURABLE:
                yield Verdict(Match.LIKELY, f"for a {term.text}")
            elif role is Role.DURABLE and self._serves(term, beside=beside):
                yield Verdict(Match.DOUBTFUL, term.text)

    def _serves(self, term: Term, *, beside: bool) -> bool:
        """As in `Repair Laptop` or `Ink Cartridge R300 Printers`, and not `Stand Mixer`."""
        if term.start == 0 and term.role in _SERVING:
            return term.role is Role.SERVICE or not beside
        asked_for = self.wanted.head and self.wanted.head.term and self.wanted.head.term.text
        return term.role is not Role.DURABLE and not beside and self._is_plural() and self._term.text != asked_for

    def _is_plural(self) -> bool:
        return languages()[self.name.language].is_plural(self.name.tokens[self._term.end - 1])

    def _after(self, terms: list[Term]) -> Iterator[Verdict]:
        """A modifier is in the singular, and stands before the figures that describe the product."""
        others, described = self._others(tuple(terms)), False
        if terms and terms[0].role is Role.FLAVOURING and terms[0] in others:
            yield Verdict(Match.RELATED, f"{self._term.text} {terms[0].text}")
        for previous, term in zip([self._term, *terms], terms, strict=False):
            described = described or (previous.text[0].isdigit() and term.role is Role.QUALITY)
            if term not in others:
                if term.start not in self.own and term.role is self.wanted.role is Role.INGREDIENT:
                    yield Verdict(Match.DOUBTFUL, term.text)  # Milk chocolate, for chocolate milk.
            elif term.role in NOUNS:
                yield self._noun_after(term, described=described)
            elif term.role is Role.PACKAGING and not described:
                yield self._container(term)
            elif self.wanted.role in FOODS and self.name.is_among(term, "makings"):
                yield Verdict(Match.DOUBTFUL, term.text)
            elif term.is_unknown and previous is self._term and not (self.wanted.has_code or self._is_plural()):
                yield self._unknown(term)

    def _noun_after(self, noun: Term, *, described: bool) -> Verdict:
        scents = FOODS if self.wanted.role is Role.SUPPLY else {Role.INGREDIENT}
        if noun.role in scents and self.wanted.role in _MADE:  # Most often its flavour or scent.
            return SAME if self._is_plural() or described else Verdict(Match.LIKELY, noun.text)
        verdict = self._other_noun(noun)
        return min(verdict, Verdict(Match.LIKELY, noun.text)) if described else verdict
