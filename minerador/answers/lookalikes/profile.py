"""What a company is compared by: the words that it uses most, and its trade."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from minerador.answers.pages.stems import stem, words_in
from minerador.answers.pages.texts import Text, language_of
from minerador.classify.tokens import MAX_WORD_LENGTH, split_words, stop_words
from minerador.record.company import Company

TRADE = "_"
"""Starts each term that is no word of the company's own."""
MOST_WORDS = 150
"""More make look-alikes no better, only slower."""
HEADING_WEIGHT = 3
SHORTEST_WORD = 3

_CODE_LENGTHS = (3, 4, 5, 7)


class Profile(NamedTuple):
    weights: dict[str, float]
    """By term. They owe nothing to other companies, so a new site changes no other profile."""
    labels: dict[str, str]
    """How to show each term."""


def profile_of(company: Company, texts: Sequence[Text]) -> Profile:
    counts: Counter[str] = Counter()
    spellings: dict[str, tuple[float, str]] = {}
    whereabouts = set(split_words(" ".join(map(str, company.addresses))))  # Rare words, but no sign of a trade.
    for language, words in _word_counts(company, texts).items():
        for word, count in words.items():
            if word not in whereabouts and (term := _term(word, language)):
                counts[term] += count
                spellings[term] = max(spellings.get(term, (0, "")), (count, word))
    commonest = heapq.nlargest(MOST_WORDS, counts, key=counts.__getitem__)
    profile = Profile(
        {term: round(math.sqrt(counts[term]), 1) for term in commonest},
        {term: spellings[term][1] for term in commonest},
    )
    for label, weight in _trade(company):
        term = TRADE + "".join(words_in(label))
        profile.weights.setdefault(term, weight)
        profile.labels.setdefault(term, label)
    return profile


def _word_counts(company: Company, texts: Sequence[Text]) -> dict[str, Counter[str]]:
    goods = (product.group or product.name or product.kind or "" for product in company.products)
    stated = " ".join([company.name or "", company.description or "", *dict.fromkeys(goods)])
    language = texts[0].language if texts else language_of(stated, company.country)
    passages = {language: [stated] * HEADING_WEIGHT}
    for text in texts:
        passages.setdefault(text.language, []).extend([text.own, *[text.headings] * (HEADING_WEIGHT - 1)])
    return {language: Counter(split_words(" ".join(each))) for language, each in passages.items()}


@lru_cache(maxsize=200_000)  # Sites share most of their words, and this halves the time for a profile.
def _term(word: str, language: str) -> str | None:
    if not (SHORTEST_WORD <= len(word) <= MAX_WORD_LENGTH and word.isalpha()) or word in _idle_words(language):
        return None
    return "".join(stem(part, language) for part in words_in(word))


@cache
def _idle_words(language: str) -> frozenset[str]:
    return stop_words(language) | stop_words("en")


def _trade(company: Company) -> Iterator[tuple[str, float]]:
    if company.industry:
        yield company.industry, 1
    for scheme, codes in (("NAICS", company.naics), ("CNAE", company.cnae)):
        for rank, code in enumerate(codes, 1):
            digits = "".join(filter(str.isdigit, code))
            yield from ((f"{scheme} {digits[:length]}", round(0.5 / rank, 2)) for length in _CODE_LENGTHS)
    yield from ((activity, 0.5) for activity in company.activities)
    kinds = Counter(product.kind for product in company.products if product.kind)
    for kind, count in kinds.most_common(MOST_WORDS):
        yield f"sells {kind}", round(math.sqrt(count / len(company.products)), 2) or 0.01
