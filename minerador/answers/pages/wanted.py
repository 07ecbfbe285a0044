"""What a search asks for. Only letters and digits reach FTS5, so nothing that is typed can be its syntax."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from minerador.answers.pages.stems import stems_in, words_in
from minerador.classify.tokens import LANGUAGES
from minerador.errors import MineradorError
from minerador.text import tidy

MAX_WORDS = 50

_QUOTES = '"“”„«»'
_NEED = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|([^{_QUOTES} ,;()]+)")


@dataclass(frozen=True)
class Wanted:
    needs: tuple[str, ...]
    """Words and phrases, all of which a page must have. What is typed without a space, as 155/80R13, is a phrase."""

    @classmethod
    def of(cls, typed: str) -> "Wanted":
        if not 0 < len(words_in(typed)) <= MAX_WORDS:
            raise MineradorError(f"give from 1 to {MAX_WORDS} words or numbers to search for")
        return cls(tuple(need for phrase, word in _NEED.findall(tidy(typed)) if words_in(need := phrase or word)))

    def phrases(self, language: str) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(tuple(stems_in(need, language)) for need in self.needs))

    def expressions(self) -> dict[str, int]:
        """Each with a bit for the languages that it is for: stemmed as German, `career` would find cars."""
        languages: dict[str, int] = defaultdict(int)
        for number, language in enumerate(LANGUAGES):
            languages[_expression([" ".join(stems) for stems in self.phrases(language)])] |= 1 << number
        return languages


def _expression(phrases: list[str]) -> str:
    """A header or footer may meet some needs, as in `anodizing toledo`, but the page's own text must meet one."""
    # The pairs change no match. They add to the score of a page on which the words stand together.
    scored = " OR ".join(f'"{phrase}"' for phrase in (*phrases, *map(" ".join, pairwise(phrases))))
    anywhere = [f'"{phrase}"' for phrase in phrases] if len(phrases) > 1 else []
    return " AND ".join([*anywhere, f"{{headings own}}: ({scored})"])
