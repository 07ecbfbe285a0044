"""The other ways to write a word that a buyer typed: its forms, its synonyms, and the names of its product kind."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from minerador.naming.lexicon import ENGLISH, SHORTEST_PART, languages, speakers
from minerador.naming.tokens import Phrase, tokens


@dataclass
class Spellings:
    same: set[Phrase] = field(default_factory=set)
    looser: set[Phrase] = field(default_factory=set)
    """Names that the product list files under it, as it files `smoothie` under `juice`."""
    broader: set[Phrase] = field(default_factory=set)
    """These find nothing, but may stand beside it, as `cheese` does beside `cheddar`."""

    def add(self, other: "Spellings") -> None:
        self.same |= other.same
        self.looser |= other.looser
        self.broader |= other.broader


class Thesaurus:
    def __init__(self, kinds: Iterable[Sequence[str]] = ()) -> None:
        """Each kind is its main name, followed by its other names."""
        named = ([phrase for name in names if (phrase := tokens(name))] for names in kinds)
        self._kinds = {name: names for names in named for name in names}

    def spellings(self, typed: Phrase) -> Spellings:
        same = _with_synonyms(typed)
        found = Spellings(same)
        for language in languages().values():
            found.same |= {name for broad, narrow in language.sorts if broad in same for name in forms(narrow)}
            found.broader |= {name for broad, narrow in language.sorts if narrow in same for name in forms(broad)}
        for name in sorted(same & self._kinds.keys(), key=lambda name: (name != typed, name))[:1]:
            found.add(self._of_kind(name, self._kinds[name], same))
        if len(typed) == 1:
            found.same |= _splits(typed[0])
        return found

    def _of_kind(self, name: Phrase, names: list[Phrase], same: set[Phrase]) -> Spellings:
        """A kind's names are not all synonyms: whisky and gin are both `spirits`."""
        main = names[0]
        others = [other for other in names if not set(name) < set(other)]
        if main in same:
            looser = {form for other in others if _is_english(other) for form in forms(other)}
            return Spellings({form for other in others for form in forms(other)} - looser, looser)
        if _is_english(name):
            return Spellings(broader=forms(main))
        unknown = {form for other in others if other not in speakers() for form in forms(other)}
        return Spellings(unknown | _with_synonyms(main))


def forms(phrase: Phrase) -> set[Phrase]:
    """Its singular, plural and other spellings, but for those that are other words, as `glasses` is."""
    *start, last = phrase
    if not last.isalpha() or len(last) == 1:
        return {phrase}
    codes = speakers().get(phrase) or speakers().get((last,)) or tuple(languages())
    found = {(*start, form) for code in codes for form in languages()[code].forms(last)}
    return {form for form in found if form == phrase or _may_be_form(form, phrase, codes)}


def trades(phrases: Iterable[Phrase]) -> set[Phrase]:
    return {(*start, form) for *start, last in phrases for each in languages().values() for form in each.trades(last)}


def _may_be_form(form: Phrase, phrase: Phrase, codes: tuple[str, ...]) -> bool:
    if phrase not in speakers():
        return form not in speakers() or phrase[-1].startswith(form[-1][:-1])
    knowing = set(speakers().get(form, codes)) & set(codes)
    return any(phrase[-1] in languages()[code].forms(form[-1]) for code in knowing)


def _with_synonyms(typed: Phrase) -> set[Phrase]:
    own = forms(typed)
    synonyms = {other for language in languages().values() for form in own for other in language.synonyms.get(form, ())}
    return own.union(*map(forms, synonyms))


def _is_english(phrase: Phrase) -> bool:
    return ENGLISH in speakers().get(phrase, ())


def _splits(word: str) -> set[Phrase]:
    """`pendrive` is also written `pen drive`."""
    return {(word[:cut], word[cut:]) for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)}
