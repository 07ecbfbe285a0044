"""What the words of `ontology/words/goods/` are in each language, in all their forms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache, cached_property

from minerador.naming.tokens import Phrase, tokens
from minerador.words import entries, languages_of, section

ENGLISH = "en"
HEAD_FIRST = frozenset({"pt", "es", "fr", "it"})
"""These name the thing and then describe it: `suco de laranja`. The others end with it: `orange juice`."""
SHORTEST_PART = 3
"""Of a compound word."""


class Role(StrEnum):
    INGREDIENT = "ingredient"
    """A food that may also be another's flavour."""
    DISH = "dish"
    """A food that is made of others."""
    SUPPLY = "supply"
    """Something else that gets used up."""
    DURABLE = "durable"
    """Its litres or kilograms are what it holds or weighs, and not how much one buys."""
    ACCESSORY = "accessory"
    SERVICE = "service"
    PACKAGING = "packaging"
    FORM = "form"
    """A cut or shape that leaves a food what it is: fillets, flakes."""
    GROUP = "group"
    QUALITY = "quality"
    FLAVOURING = "flavouring"
    """Makes the word beside it a mere trait: coated, free, sabor."""
    PURPOSE = "purpose"
    ADDITION = "addition"
    SETTING = "setting"
    LINK = "link"
    CONJUNCTION = "conjunction"


FOODS = frozenset({Role.INGREDIENT, Role.DISH})
CONSUMED = FOODS | {Role.SUPPLY}
LASTING = frozenset({Role.DURABLE, Role.ACCESSORY})
NOUNS = CONSUMED | LASTING | {Role.SERVICE}
SUBORDINATING = frozenset({Role.PURPOSE, Role.ADDITION, Role.SETTING})

_INFLECTED = NOUNS | {Role.PACKAGING, Role.FORM, Role.GROUP, Role.QUALITY, Role.FLAVOURING}


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._plurals, self._spellings = self._endings("plurals"), self._endings("spellings")
        self.tools, self.traits = (tuple(entries(f"goods.{name}", (code,))) for name in ("tools", "traits"))
        """The endings of words that name tools, and of adjectives."""
        self.synonyms: dict[Phrase, set[Phrase]] = defaultdict(set)
        for group in entries("goods.same", (code,)):
            names = set(map(tokens, group.split("=")))
            for name in names:
                self.synonyms[name] |= names
        pairs = (entry.partition(">") for entry in entries("goods.sorts", (code,)))
        self.sorts = [(tokens(broad), tokens(narrow)) for broad, _, narrow in pairs]
        """Such as cheese and cheddar."""

    @cached_property
    def roles(self) -> dict[Phrase, Role]:
        """A word as it is listed outranks another's synonym or plural, as `glasses` does."""
        lists = section("goods.roles", (self.code,))
        listed = {tokens(entry): Role(role) for role, written in lists.items() for entry in written}
        nouns = {phrase: role for phrase, role in listed.items() if role in NOUNS}
        known = {same: role for phrase, role in nouns.items() for same in self.synonyms.get(phrase, ())} | listed
        derived = {
            (*phrase[:-1], form): role
            for phrase, role in sorted(known.items())  # `bites` is of `bite`, which follows `bit`.
            if role in _INFLECTED and len(phrase[-1]) > 1
            for spelling in (phrase[-1], *_changed(phrase[-1], self._spellings))
            for form in (spelling, *_changed(spelling, self._plurals))
        }
        return derived | known

    def forms(self, word: str) -> set[str]:
        """The word in the singular and the plural, and in its other spellings. Some may be no words at all."""
        singulars = {word, *self._singulars(word)}
        respelling = [*self._spellings, *((new, old) for old, new in self._spellings)]
        spellings = singulars | {other for each in singulars for other in _changed(each, respelling)}
        return spellings | {plural for each in spellings for plural in _changed(each, self._plurals)}

    def trades(self, word: str) -> set[str]:
        """A trade by those who ply it, and the reverse: `coaters` and `coating`."""
        return set(_changed(word, self._endings("trades")))

    def is_plural(self, word: str) -> bool:
        return bool(self._singulars(word))

    def last_part(self, word: str) -> str | None:
        """The noun that ends a compound word: `milch` in `vollmilch`."""
        ends = (word[start:] for start in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1))
        return next((end for end in ends if (end,) in self.roles and self.roles[end,] in _PARTS), None)

    def _singulars(self, word: str) -> list[str]:
        """Those that are listed, if any is: `tapes` is no plural of `tap`, nor `glass` of `glas`."""
        found = [each for each in _changed(word, [(new, old) for old, new in self._plurals]) if len(each) > 1]
        if known := [each for each in found if (each,) in self.roles]:
            return [max(known, key=len)]
        return [] if (word,) in self.roles else [each for each in found if len(each) >= SHORTEST_PART]

    def _endings(self, name: str) -> list[tuple[str, str]]:
        return [(old, new) for old, _, new in (rule.partition(">") for rule in entries(f"goods.{name}", (self.code,)))]


_PARTS = NOUNS | {Role.PACKAGING, Role.FORM, Role.FLAVOURING}


@cache
def languages() -> dict[str, Language]:
    return {code: Language(code) for code in languages_of("goods")}


@cache
def speakers() -> dict[Phrase, tuple[str, ...]]:
    """The languages that know each word or phrase."""
    known = defaultdict(list)
    for code, language in languages().items():
        for phrase in language.roles:
            known[phrase].append(code)
    return {phrase: tuple(codes) for phrase, codes in known.items()}


@cache
def phrase_starts() -> frozenset[str]:
    return frozenset(phrase[0] for phrase in speakers() if len(phrase) > 1)


@cache
def listed(name: str, code: str) -> frozenset[str]:
    """The words of one of the further lists, such as `by_length`, with their plurals."""
    words = ("".join(tokens(entry)) for entry in entries(f"goods.{name}", (code,)))
    return frozenset(form for word in words for form in languages()[code].forms(word))


def _changed(word: str, endings: Iterable[tuple[str, str]]) -> Iterator[str]:
    return (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
