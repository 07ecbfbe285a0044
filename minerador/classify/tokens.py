"""Text to terms: lower-case words, less stop words, stemmed and without accents."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from unicodedata import normalize

import Stemmer

from minerador.text import fold
from minerador.words import entries

LANGUAGES = ("en", "pt", "es", "fr", "de", "it", "nl")
"""Those with a stop list and a stemmer. A text in any other is read as if it were in one of these."""
UNKNOWN_LANGUAGE = "und"
MIN_STOP_WORDS = 3
"""How many different stop words it takes to name a language."""
MAX_WORD_LENGTH = 30
BREAK = "."
"""Stands among the words where a phrase ends, so that no pair reaches across."""

_PHRASE_ENDS = ".,;:!?|()\n•·–—"
_OTHER_MARK = re.compile(r"[^\x00-\x7f\w]")
_ASCII_MARKS = bytes(
    code if code > 127 or chr(code).isalnum() or chr(code) == "_" else ord(BREAK if chr(code) in _PHRASE_ENDS else " ")
    for code in range(256)
)
# Plurals that Snowball does not know, and `construcao` as people also type it.
_PORTUGUESE_ENDINGS = {
    "ões": "ão",
    "ães": "ão",
    "ais": "al",
    "éis": "el",
    "veis": "vel",
    "gens": "gem",
    "coes": "ção",
    "cao": "ção",
}
_PORTUGUESE_NOUN = re.compile(r"(\w{2,3}[^ã][ao])s?|(\w+dor)(?:es|as?)?")


def split_words(text: str) -> list[str]:
    """The words in lower case, with a `BREAK` for each mark that ends a phrase."""
    text = text.lower()
    if not text.isascii():
        text = _OTHER_MARK.sub(lambda mark: BREAK if mark[0] in _PHRASE_ENDS else " ", normalize("NFC", text))
    # A table of bytes is several times quicker than a pattern for words.
    return text.encode().translate(_ASCII_MARKS).decode().replace(BREAK, f" {BREAK} ").split()


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(entries("stop.words", (language,)))


@cache
def _all_stop_words() -> frozenset[str]:
    return frozenset().union(*map(stop_words, LANGUAGES))


def detect_language(words: Iterable[str]) -> str:
    """The language with the most different stop words here. Sites' own declarations are too often a template's."""
    distinct = set(words)
    best = likeliest_language(distinct)
    # Any long text has a few short words that look like another language's stop words.
    needed = max(MIN_STOP_WORDS, min(12, len(distinct) / 40))
    return best if len(stop_words(best) & distinct) >= needed else UNKNOWN_LANGUAGE


def likeliest_language(words: set[str]) -> str:
    """Always one of `LANGUAGES`: the first, if nothing speaks for another."""
    telling = words & _all_stop_words()
    return max(LANGUAGES, key=lambda language: len(stop_words(language) & telling))


def stemming_language(language: str, known: Sequence[str]) -> str:
    """How a model that knows these languages, the commonest first, reads a text in this one."""
    return language if language != UNKNOWN_LANGUAGE and language in known else known[0]


def stems_of(words: Collection[str], language: str) -> dict[str, str]:
    """The stem of each word that can be a term. A `BREAK` has the empty stem."""
    stop = stop_words(language)
    kept = [word for word in words if 1 < len(word) <= MAX_WORD_LENGTH and word not in stop and not word.isdigit()]
    stems = _portuguese_stems(kept) if language == "pt" else _snowball(kept, language)
    return dict(zip(kept, [stem if stem.isascii() else fold(stem) for stem in stems], strict=True)) | {BREAK: ""}


def _snowball(words: list[str], language: str) -> list[str]:
    # A stemmer is cheap to make, and must not be shared between threads.
    return list(Stemmer.Stemmer(language, 0).stemWords(words))


def _portuguese_stems(words: list[str]) -> list[str]:
    """Snowball alone would make `moda` one with `modo`, and `contador` with `contar`."""
    lines = "\n".join([*words, ""])
    for ending, usual in _PORTUGUESE_ENDINGS.items():
        lines = lines.replace(f"{ending}\n", f"{usual}\n")
    spelt = lines.split("\n")[:-1]
    nouns = map(_PORTUGUESE_NOUN.fullmatch, spelt)
    stems = _snowball(spelt, "pt")
    return [(noun[1] or noun[2]) if noun else stem for noun, stem in zip(nouns, stems, strict=True)]
