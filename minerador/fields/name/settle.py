"""Ranks the candidates for the company's name, and picks the legal name that goes with the winner."""

import math
import re
from collections import Counter
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from minerador.fields.claim import Reading
from minerador.fields.name.text import without_legal_form, writes_alone
from minerador.fields.name.value import core_words, has_legal_form, is_domain, likeness, name_key, squash
from minerador.fields.ownership import belongs_to_another
from minerador.fields.scanning import domain_labels, site_labels, squashed_text
from minerador.fields.unsigned import MAX_CONFIDENCE, Claim, combine, group_by
from minerador.places.gazetteer import large_towns_named
from minerador.words import cues, words_of

PAGES_COUNTED = 4
LIKENESS_WEIGHT = 1.3
FREQUENCY_WEIGHT = 0.6
FREQUENCY_OF_A_NAME = 8
"""Mentions beyond this many say nothing more."""
RECURRING_TITLE_WEIGHT = 0.5
KIN_WEIGHT = 0.3
MIN_SCORE = 0.3
MIN_RESEMBLANCE = 0.45
STATED = 0.5
"""The least weight of a source that states a name outright, as a title or a logo does."""
MAX_LETTERS_ADDED = 14
LINES_OF_FOOT = 6
UNLIKE_HOLDER_CONFIDENCE = 0.55
"""A copyright holder unlike the brand is as often a parent or a platform as the company itself."""
MIN_CONTENDERS, MAX_CONTENDERS = 4, 30
LOWEST_USUAL_FACTOR = 0.5
PLACE_FACTOR, MAIL_DOMAIN_FACTOR = 0.4, 0.65

_REST_OF_NAME = re.compile(r"(?: [A-ZÀ-Þ][\w'’]+){1,2}(?= [a-zà-ÿ]|[.,])")


class _Candidate(NamedTuple):
    score: float
    key: str
    claims: list[Claim]


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    """At most one claim of `name` and one of `legal_name`."""
    names, legal_names = ([claim for claim in claims if claim.field == name] for name in ("name", "legal_name"))
    if not names:
        return []
    labels = domain_labels(reading)
    outsiders = _outsiders(names, reading, labels)
    names, legal_names = ([c for c in claims if c.value not in outsiders] for claims in (names, legal_names))
    ranked = _ranked(names, reading, labels)
    if not ranked or ranked[0].score < MIN_SCORE:
        return []
    name = replace(_best_spelling(ranked[0].claims), confidence=_confidence(ranked))
    legal_name = _legal_name(legal_names, name, labels, reading)
    brand = _as_brand(name, ranked[0].claims, reading)
    return [brand, legal_name] if legal_name else [brand]


def _as_brand(name: Claim, claims: list[Claim], reading: Reading) -> Claim:
    """The name without its legal form, if the site also writes it so. One from markup keeps every character."""
    if all(claim.method == "domain" for claim in claims):
        return _completed(name, claims)
    if name.method == "markup" or (bare := without_legal_form(name.value)) is None:
        return name
    texts = chain(
        dict.fromkeys(claim.snippet for claim in claims), (page.text for page in reading.pages[:PAGES_COUNTED])
    )
    return replace(name, value=bare) if any(writes_alone(text, bare) for text in texts) else name


def _completed(name: Claim, claims: list[Claim]) -> Claim:
    """Words that spell the domain, with the capitalised ones that follow them wherever they stand."""
    following = (_REST_OF_NAME.match(claim.snippet.partition(claim.value)[2]) for claim in claims)
    rests = {rest[0] if rest else "" for rest in following}
    return replace(name, value=name.value + rests.pop()) if len(rests) == 1 and len(claims) > 1 else name


def _outsiders(claims: list[Claim], reading: Reading, labels: tuple[str, ...]) -> set[str]:
    """The candidates that are a known vendor, or that the foot of the home page credits with the site."""
    foot = [words_of(line.text[:300]) for page in reading.pages[:1] for line in page.lines[-LINES_OF_FOOT:]]
    credits = ["".join(words[end : end + 6]) for words in foot for _, end in cues("owner.credit").spans(words)]
    outsiders = set()
    for name in {claim.value for claim in claims}:
        credited = any(credit.startswith("".join(core_words(name)[:2])) for credit in credits)
        if (credited or cues("owner.vendors", "owner.credit").found_in(name)) and likeness(
            name, labels
        ) < MIN_RESEMBLANCE:
            outsiders.add(name)
    return outsiders


def _ranked(claims: list[Claim], reading: Reading, labels: tuple[str, ...]) -> list[_Candidate]:
    keys = {value: name_key(value) for value in {claim.value for claim in claims}}
    groups = group_by(claims, lambda claim: keys[claim.value])
    weights = {key: _source_weights(group) for key, group in groups.items()}
    candidates = []
    for key, group in groups.items():
        name = group[0].value
        score = sum(weights[key].values()) + _kin_support(key, weights) + _recurrence(group, reading)
        candidates.append(_Candidate(score + LIKENESS_WEIGHT * likeness(name, labels), key, group))
    candidates.sort(key=_by_score)
    text = b"\n".join(squashed_text(page, reading.site) for page in reading.pages[:PAGES_COUNTED])
    candidates = sorted((_in_text(each, text, weights) for each in _contenders(candidates)), key=_by_score)
    candidates[:2] = (_with_doubts(candidate, reading, labels) for candidate in candidates[:2])
    return sorted(candidates, key=_by_score)


def _contenders(candidates: list[_Candidate]) -> list[_Candidate]:
    """Those worth counting in the text: the first few, and any that its frequency could still put first."""
    reach = candidates[0].score * LOWEST_USUAL_FACTOR - FREQUENCY_WEIGHT if candidates else 0
    return [
        each for rank, each in enumerate(candidates[:MAX_CONTENDERS]) if rank < MIN_CONTENDERS or each.score > reach
    ]


def _in_text(candidate: _Candidate, text: bytes, weights: dict[str, dict[str, float]]) -> _Candidate:
    name, key = candidate.claims[0].value, candidate.key
    score = candidate.score + FREQUENCY_WEIGHT * _frequency(name, text)
    return candidate._replace(score=score * _form(name, "markup" in weights[key]) * _standing(key, weights))


def _by_score(candidate: _Candidate) -> float:
    return -candidate.score


def _with_doubts(candidate: _Candidate, reading: Reading, labels: tuple[str, ...]) -> _Candidate:
    """Titles name the town as often as the firm, and a mailbox may be at a parent's domain."""
    name, methods = candidate.claims[0].value, {claim.method for claim in candidate.claims}
    if methods == {"domain"} and likeness(name, site_labels(reading)) < MIN_RESEMBLANCE:
        return candidate._replace(score=candidate.score * MAIL_DOMAIN_FACTOR)
    may_be_town = methods <= {"title", "heading"} and likeness(name, labels) < 1
    if may_be_town and any(reading.country in (None, town.country) for town in large_towns_named(name)):
        return candidate._replace(score=candidate.score * PLACE_FACTOR)
    return candidate


def _source_weights(claims: list[Claim]) -> dict[str, float]:
    return {claim.method: claim.confidence for claim in sorted(claims, key=lambda claim: claim.confidence)}


def _kin_support(key: str, weights: dict[str, dict[str, float]]) -> float:
    """A share of the sources that give the name only as the start of a longer one."""
    longer = [other for other in weights if other.startswith(key) and other != key] if len(key) > 3 else []
    kin = {method: weight for other in longer for method, weight in weights[other].items()}
    return KIN_WEIGHT * sum(weight for method, weight in kin.items() if method not in weights[key])


def _standing(key: str, weights: dict[str, dict[str, float]]) -> float:
    """Words that only spell the domain give way to a stated name, most of all to one that merely adds a word or two."""
    if weights[key].keys() != {"domain"}:
        return 1.0
    fuller = [other for other in weights if key in other and max(weights[other].values()) >= STATED]
    if any("markup" in sources for sources in weights.values()):
        return 0.4
    return 0.55 if any(len(other) - len(key) <= MAX_LETTERS_ADDED for other in fuller) else 0.72


def _recurrence(claims: list[Claim], reading: Reading) -> float:
    """A part that stays while the rest of the title changes is the site's name."""
    titles = {
        claim.snippet
        for claim in claims
        if claim.method == "title" and claim.page and claim.snippet == claim.page.title
    }
    return RECURRING_TITLE_WEIGHT * min(max(len(titles) - 1, 0), 2) / 2


def _frequency(name: str, text: bytes) -> float:
    """The thesis's algorithms 3.7 and 3.8: how often the name recurs and, with less weight, its words."""
    words = [squash(word) for word in core_words(name)]
    whole = b"".join(words)
    if len(whole) < 4:
        return 0.0
    times = _count(whole, text)
    counts = (times, times if times == FREQUENCY_OF_A_NAME else min(_count(word, text) for word in words))
    of_name, of_words = (math.log1p(count) / math.log1p(FREQUENCY_OF_A_NAME) for count in counts)
    return 0.8 * of_name + 0.2 * of_words


def _count(word: bytes, text: bytes) -> int:
    """How often a word occurs, up to the number that matters."""
    count = position = 0
    while count < FREQUENCY_OF_A_NAME and (position := text.find(word, position) + 1):
        count += 1
    return count


def _form(name: str, declared: bool) -> float:
    """From 0 to 1: how much the text looks like a name, and not a slogan or a web address."""
    words = core_words(name)
    if is_domain(name):
        return 0.5
    small = [word for word in name.split() if word.islower() and word not in cues("name.connectors")]
    factor = 0.9 ** max(0, len(words) - 5) * (1.0 if declared else 0.85 ** min(len(small), 4))
    return factor * (0.6 if " | " in name or " - " in name or " – " in name else 1.0)


def _best_spelling(claims: list[Claim]) -> Claim:
    """Mixed case beats a shouted or whispered form; then the weightiest source wins, and then the commonest form."""
    counts = Counter(claim.value for claim in claims)

    def merit(claim: Claim) -> tuple[bool, bool, float, int]:
        name: str = claim.value
        # A passing mention with a legal form may be that of a sister company.
        weight = 0.0 if claim.method == "legal form" else claim.confidence
        return not name.islower(), not name.isupper(), weight, counts[name]

    return max(claims, key=merit)


def _confidence(ranked: list[_Candidate]) -> float:
    """Grows with the winner's score and with its lead over the best candidate that is not a form of the same name."""
    winner = ranked[0]
    rival = next((other.score for other in ranked if winner.key not in other.key and other.key not in winner.key), 0.0)
    return min(MAX_CONFIDENCE, 1 / (1 + math.exp(0.6 - 0.6 * winner.score - 0.8 * (winner.score - rival))))


def _legal_name(claims: list[Claim], name: Claim, labels: tuple[str, ...], reading: Reading) -> Claim | None:
    """A name with a legal form is the company's if it resembles the brand or is declared as such; clients' are not."""
    brand = (*labels, name_key(name.value))
    kept = []
    for group in group_by(claims, lambda claim: claim.value).values():
        claim = combine(group)
        resemblance = likeness(claim.value, brand)
        declared = any(_is_declared(other) and not belongs_to_another(other, reading) for other in group[:5])
        if resemblance >= MIN_RESEMBLANCE or declared:
            confidence = 1 - (1 - claim.confidence) * (1 - 0.8 * resemblance) * (0.5 if declared else 1)
            kept.append(replace(claim, confidence=min(confidence, MAX_CONFIDENCE)))
        elif claim.method == "copyright" and not cues("owner.credit_label").found_in(claim.value):
            kept.append(replace(claim, confidence=UNLIKE_HOLDER_CONFIDENCE))
    if not kept and has_legal_form(name.value):
        return replace(name, field="legal_name")
    return max(kept, key=lambda claim: claim.confidence, default=None)


def _is_declared(claim: Claim) -> bool:
    if claim.page is None or claim.line is None:
        return True
    near = claim.page.lines[max(0, claim.line.number - 1) : claim.line.number + 2]
    return any(cues("name.legal_cue").among(words_of(line.text[:300])) for line in near)
