"""What a site shows of its activities beyond its subject: a cart, prices, "wholesale", a booking form."""

from collections import defaultdict
from functools import cache
from itertools import compress
from typing import NamedTuple

from minerador.classify.document import Document
from minerador.classify.tokens import LANGUAGES, split_words
from minerador.record.company import Company
from minerador.words import section

FADING = 0.6
"""Cues repeat one another, so each counts this much of the one before."""
RIVALRY = 0.15
"""Most firms do one thing, so the cues of the best other activity count this much against each."""
_USUAL_RIVAL = 2.5
_STRENGTHS = {"states": 3.0, "shows": 2.0, "hints": 1.0, "mentions": 0.5}
"""The log odds that a phrase of each list adds."""
PRICED_PRODUCTS = 3
_PRICES_WEIGHT = 1.0
_WITHOUT_CUES = {"manufacturer": -2.0, "wholesaler": -1.5, "retailer": -2.0, "services": -1.0}
"""Log odds. A site that makes or sells things nearly always says so, whatever its subject."""


class Cue(NamedTuple):
    weight: float
    words: tuple[str, ...]
    activity: str


class Support(NamedTuple):
    log_odds: float
    phrases: tuple[str, ...]


def activity_support(document: Document, company: Company) -> dict[str, Support]:
    """For each activity, what the pages add to the log odds that the words gave."""
    found = _cues_in(document)
    if sum(product.price is not None for product in company.products) >= PRICED_PRODUCTS:
        found.append(Cue(_PRICES_WEIGHT, ("priced", "products"), "retailer"))
    found.sort(reverse=True)
    cues = {activity: [cue for cue in found if cue.activity == activity] for activity in _WITHOUT_CUES}
    sums = {activity: sum(cue.weight * FADING**rank for rank, cue in enumerate(own)) for activity, own in cues.items()}
    support = {}
    for activity, start in _WITHOUT_CUES.items():
        rival = max(total for other, total in sums.items() if other != activity)
        log_odds = start + sums[activity] - RIVALRY * (rival - _USUAL_RIVAL)
        support[activity] = Support(log_odds, tuple(" ".join(cue.words) for cue in cues[activity][:3]))
    return support


def _cues_in(document: Document) -> list[Cue]:
    """A longer phrase uses up its words: "find a distributor" does not also count as "distributor"."""
    text, cues = document.with_word_parts.numbered, _cues_by_longest_word(document.language)
    present = text.words.keys()
    likely = [cue for word in present & cues.keys() for cue in cues[word] if all(map(present.__contains__, cue.words))]
    likely.sort(key=lambda cue: (len(cue.words), cue), reverse=True)
    # One phrase may speak for two activities.
    phrases = dict.fromkeys(cue.words for cue in likely)
    found = set(compress(phrases, text.phrases_found(phrases)))
    return [cue for cue in likely if cue.words in found]


@cache
def _cues_by_longest_word(language: str) -> dict[str, list[Cue]]:
    """The English ones always apply, as a template's buttons are often left untranslated."""
    cues = defaultdict(list)
    for name, phrases in section("activity", ("en", language) if language in LANGUAGES else None).items():
        activity, strength = name.split(".")
        for words in map(split_words, phrases):
            cues[max(words, key=len)].append(Cue(_STRENGTHS[strength], tuple(words), activity))
    return dict(cues)
