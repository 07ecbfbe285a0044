"""Whether prices are with tax or without, as a note beside them or one for the whole page says."""

import re
from collections.abc import Iterator

from minerador.fields.product.memory import remembered
from minerador.fields.product.wording import has_word_for, lines_with, phrases
from minerador.page.page import Page
from minerador.words import words_of

INCLUDED, EXCLUDED = "included", "excluded"
_WORDS_OF_NOTES = ("tax", "price_included_tax", "price_excluded_tax")
_REACH = 4
"""In words."""
_LONGEST_NOTE = 300
_RATE = re.compile(r"\(?\d[\d.,]{0,4} ?%\)?")
_CLAUSE_END = re.compile(r"[,;()\d]")


@remembered
def tax_bases(text: str) -> frozenset[str]:
    """What the text says of tax: `included`, `excluded`, both or nothing."""
    bases = {basis for basis in (INCLUDED, EXCLUDED) if has_word_for(f"price_{basis}_tax", text)}
    if has_word_for("tax", text):
        clauses = _CLAUSE_END.split(_RATE.sub(" ", text).replace("+", " plus "))
        bases.update(basis for clause in clauses for basis in _stated(words_of(clause)))
    return frozenset(bases)


def _stated(words: list[str]) -> Iterator[str]:
    for start, end in phrases("tax").spans(words):
        likeliest_first = (start - 1, start - 2, *range(end, end + _REACH), *range(start - 3, start - _REACH - 1, -1))
        cues = ((i, _basis_of(words[i], is_before=i < start)) for i in likeliest_first if 0 <= i < len(words))
        index, basis = next((cue for cue in cues if cue[1]), (0, None))
        if basis:
            yield EXCLUDED if phrases("negation").among(words[max(0, index - 2) : index]) else basis


def _basis_of(word: str, is_before: bool) -> str | None:
    if word in phrases("including") or (is_before and word in phrases("with")):
        return INCLUDED
    return EXCLUDED if word in phrases("excluding") or (is_before and word in phrases("without")) else None


def noted_tax(page: Page) -> set[str]:
    """What notes such as `All prices exclude VAT` say. One beside an amount speaks only of that amount."""
    bases: set[str] = set()
    for text in lines_with(_WORDS_OF_NOTES, f"\n{page.text}"):
        for sentence in text[:_LONGEST_NOTE].split(". " if len(text) > _LONGEST_NOTE / 3 else "\n"):
            is_note = has_word_for("all_prices", sentence) or (text.count(" ") < _REACH and text[-1].isalpha())
            if is_note and not any(sign in sentence for sign in "$€£"):
                bases |= tax_bases(sentence)
    return bases
