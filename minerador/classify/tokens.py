"""Text to terms: lower-case words, less stop words, stemmed and without accents, and pairs of them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from unicodedata import normalize

import Stemmer

from minerador.resources import resource
from minerador.text import fold

LANGUAGES = ("en", "pt", "es", "fr", "de", "it", "nl")
"""Those with a stop list and a stemmer. Words of any other language are used as they stand."""
UNKNOWN_LANGUAGE = "und"
MIN_STOP_WORDS = 3
"""How many different stop words it takes to name a language."""
MAX_WORD_LENGTH = 30
BREAK = "."
"""Stands among the words where a phrase ends, so that no pair reaches across."""

_PHRASE_END = re.compile(r"[.,;:!?|()\n•·–—]")
_WORD = re.compile(r"\w+|\.")
_BARE_ENDINGS = (("cao", "ção"), ("coes", "ções"))


def split_words(text: str) -> list[str]:
    """The words in lower case, with a `BREAK` for each mark that ends a phrase."""
    return _WORD.findall(_PHRASE_END.sub(BREAK, normalize("NFC", text.lower())))


@cache
def stop_words(language: str) -> frozenset[str]:
    if language not in LANGUAGES:
        return frozenset()
    return frozenset(resource("training_data", "stop_words", f"{language}.txt").read_text("utf-8").split())


def detect_language(words: Iterable[str]) -> str:
    """The language with the most different stop words here. Sites' own declarations are too often a template's."""
    distinct = set(words)
    found = {language: len(stop_words(language) & distinct) for language in LANGUAGES}
    best = max(found, key=found.__getitem__)
    # Any long text has a few short words that look like another language's stop words.
    return best if found[best] >= max(MIN_STOP_WORDS, min(12, len(distinct) / 40)) else UNKNOWN_LANGUAGE


def stems_of(words: Collection[str], language: str) -> dict[str, str]:
    """The stem of each word that can be a term. A `BREAK` has the empty stem."""
    kept = [
        word
        for word in sorted(set(words) - stop_words(language))
        if 1 < len(word) <= MAX_WORD_LENGTH and not word.isdigit()
    ]
    stems = kept
    if language in LANGUAGES:
        spelt = [_with_accents(word) for word in kept] if language == "pt" else kept
        # A stemmer is cheap to make, and must not be shared between threads.
        stems = Stemmer.Stemmer(language, 0).stemWords(spelt)
    return {word: stem if stem.isascii() else fold(stem) for word, stem in zip(kept, stems, strict=True)} | {BREAK: ""}


def terms_of(words: Sequence[str], stems: Mapping[str, str], pairs: Collection[str] = ()) -> list[str]:
    """The stems of the words, then those of `pairs` that stand side by side once stop words are gone."""
    sequence = stem_sequence(words, stems)
    terms = list(filter(None, sequence))
    if pairs:
        terms += filter(pairs.__contains__, map(" ".join, pairwise(sequence)))
    return terms


def stem_sequence(words: Sequence[str], stems: Mapping[str, str]) -> list[str]:
    """The stems in the order of the text, with an empty one where a phrase ends."""
    return [stem for stem in map(stems.get, words) if stem is not None]


def _with_accents(word: str) -> str:
    # The stemmer knows `construção` but not `construcao`, which people type too.
    if word.endswith(("cao", "coes")):
        for bare, accented in _BARE_ENDINGS:
            if word.endswith(bare):
                return word.removesuffix(bare) + accented
    return word
