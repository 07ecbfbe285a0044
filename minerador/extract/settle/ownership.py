"""Tells a company's own details from those of its web agency, its host, a regulator or a neighbour."""

from minerador.extract.claim import Claim, Reading
from minerador.values.cues import cues, words_of

LINES_ABOVE = 4


def belongs_to_another(claim: Claim, reading: Reading) -> bool:
    """Whether the words around a claim give its value to someone else. A claim with no `line` never does."""
    if claim.page is None or claim.line is None:
        return False
    number = claim.line.number
    for line in reversed(claim.page.lines[max(0, number - LINES_ABOVE) : number + 1]):
        words = words_of(line.text)
        if cues("owner.third_party").among(words):
            return True
        if cues("owner.own").among(words):
            return False
    return False
