"""Text to stems. Unlike a classifier's terms they keep numbers and stop words, and owe nothing to accents."""

import re
from functools import lru_cache

import Stemmer

from minerador.text import fold

# Letters and digits part, so that ISO13485 is ISO 13485. In scripts without spaces each character is a word.
_WORD = re.compile(r"\d+|[^\W\d_\u3040-\u9fff]+|[^\W\d_]")
# Snowball knows the first two only with their accents, and the other plurals not at all.
_PORTUGUESE_ENDINGS = {"cao": "ção", "coes": "ção", "oes": "ao", "aes": "ao", "ais": "al", "eis": "el", "ns": "m"}
_PORTUGUESE_ENDING = re.compile(rf"\B(?:{'|'.join(_PORTUGUESE_ENDINGS)})$")


def words_in(text: str) -> list[str]:
    return _WORD.findall(fold(text.replace("™", " ")).replace("œ", "oe"))


def stems_in(text: str, language: str) -> list[str]:
    return [stem(word, language) for word in words_in(text)]


@lru_cache(maxsize=200_000)  # A look-up is about ten times quicker than stemming.
def stem(word: str, language: str) -> str:
    if language == "pt":
        word = _PORTUGUESE_ENDING.sub(lambda ending: _PORTUGUESE_ENDINGS[ending[0]], word)
    # A stemmer is cheap to make, and must not be shared between threads.
    stemmer = Stemmer.Stemmer(language, 0)
    if language == "nl":  # One pass makes fietsen fiets, but fiets fiet.
        word = stemmer.stemWord(word)
    return fold(stemmer.stemWord(word)) or word
