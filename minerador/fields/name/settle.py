"""Ranks the candidates for the company's name, and then those for the legal name that goes with the winner."""

import math
import re
from collections import Counter
from dataclasses import replace

from minerador.fields.claim import Claim, Reading, best_first, group_by, merged
from minerador.fields.name.domain import SOME_WORDS, likeness, site_labels
from minerador.fields.name.find import name_labels, squashed_text
from minerador.fields.name.text import without_legal_form, writes_alone
from minerador.fields.name.value import core_words, has_legal_form, is_domain, name_key
from minerador.fields.ownership import given_to_another
from minerador.fields.scanning import site_text
from minerador.fields.weights import Signs
from minerador.places.gazetteer import large_towns_named
from minerador.words import cues, words_of

MAX_CONTENDERS = 8
"""Only the best by their sources are looked at closely."""
ENOUGH_MENTIONS, ENOUGH_TITLES = 8, 3
USUAL_WORDS, MIN_KEY_LENGTH = 5, 4
LINES_OF_FOOT, MAX_LINE_READ = 6, 300
CLEAR_LEAD = 3.0
"""The lead in score that a close look does not make up."""

_REST_OF_NAME = re.compile(r"(?: (?:& )?[A-ZÀ-Þ][\w'’]+){1,2}(?= [a-zà-ÿ]|[.,])")

Groups = dict[str, list[Claim]]
"""The claims of each name, by its key."""


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    groups = group_by((c for c in claims if c.field == "name" and not c.refusal), lambda claim: _key(claim.value))
    refused = list({claim.value: claim for claim in claims if claim.refusal}.values())
    by_sources = best_first(_by_its_sources(group, reading) for group in groups.values())
    ranked: list[Claim] = []
    for claim in by_sources[:MAX_CONTENDERS]:
        # A close look cannot save a name that is far behind, and takes a third of the time of naming a site.
        is_hopeless = any(not rival.refusal and rival.signs.score > claim.signs.score + CLEAR_LEAD for rival in ranked)
        ranked.append(claim if is_hopeless else _by_its_look(claim, groups, reading))
    ranked = best_first(ranked)
    ranked.sort(key=lambda claim: bool(claim.refusal))
    if not ranked or ranked[0].refusal:
        return ranked + refused
    legal_names = _legal_names([c for c in claims if c.field == "legal_name" and not c.refusal], ranked[0], reading)
    brand = _as_brand(ranked[0], groups[_key(ranked[0].value)], reading)
    return [brand, *ranked[1:], *refused, *legal_names]


def _key(name: str) -> str:
    """Sites write their own name with and without a possessive or a plural."""
    return name_key(name).replace("s", "") or name


def _by_its_sources(group: list[Claim], reading: Reading) -> Claim:
    claim = _best_spelling(group)
    titles = {
        each.snippet for each in group if each.method == "title" and each.page and each.snippet == each.page.title
    }
    signs = Signs(
        "name",
        **{name: True for each in group for name in each.signs.strengths},
        like_domain=likeness(claim.value, reading.once(name_labels)),
        in_home_title=reading.pages[0].title in titles,
        stays_in_titles=(min(len(titles), ENOUGH_TITLES) - 1) / (ENOUGH_TITLES - 1) if titles else 0,
    )
    return replace(claim, signs=signs)


def _by_its_look(claim: Claim, groups: Groups, reading: Reading) -> Claim:
    name, key, words = claim.value, _key(claim.value), core_words(claim.value)
    methods = {each.method for each in groups[key]}
    as_start = {each.method for other, group in groups.items() if other.startswith(key) for each in group} - methods
    only_spelt = methods == {"domain"}
    small = [word for word in name.split() if word.islower() and word not in cues("name.connectors")]
    may_be_town = methods <= {"title", "heading"} and claim.signs.strengths.get("like_domain", 0) < 1
    return claim.noting(
        frequent=_frequency(words, reading.once(squashed_text)),
        starts_longer_name=len(key) >= MIN_KEY_LENGTH and min(1, len(as_start) / 3),
        only_spells_domain=only_spelt,
        only_like_mail_domain=only_spelt and likeness(name, reading.once(site_labels)) < SOME_WORDS,
        is_web_address=is_domain(name) and (1 if name.islower() else 0.5),
        is_long=min(1, max(0, len(words) / USUAL_WORDS - 1)),
        reads_as_slogan="markup" not in methods and not is_domain(name) and min(1, len(small) / 4),
        is_town=may_be_town and any(reading.country in (None, town.country) for town in large_towns_named(name)),
    ).refused("it is a vendor, or is credited with the site" if _is_outsider(claim.value, reading) else None)


def _frequency(words: list[str], text: str) -> float:
    """The thesis's algorithm 3.7: how often the name recurs."""
    whole = "".join(words)
    times = min(text.count(whole), ENOUGH_MENTIONS) if len(whole) >= MIN_KEY_LENGTH else 0
    return math.log1p(times) / math.log1p(ENOUGH_MENTIONS)


def _is_outsider(name: str, reading: Reading) -> bool:
    start = "".join(core_words(name)[:2])
    is_credited = any(credit.startswith(start) for credit in reading.once(_credits))
    is_vendor = cues("owner.vendors", "owner.credit").found_in(name)
    return (is_credited or is_vendor) and likeness(name, reading.once(name_labels)) < SOME_WORDS


def _credits(reading: Reading) -> list[str]:
    """What follows each "Site by" at the foot of the home page."""
    foot = [words_of(line.text[:MAX_LINE_READ]) for line in reading.pages[0].lines[-LINES_OF_FOOT:]]
    return ["".join(words[end:]) for words in foot for _, end in cues("owner.credit").spans(words)]


def _best_spelling(claims: list[Claim]) -> Claim:
    """Mixed case beats a shouted or whispered form; then the weightiest source wins, and then the commonest form."""
    counts = Counter(claim.value for claim in claims)

    def merit(claim: Claim) -> tuple[bool, bool, bool, float, int]:
        # A passing mention with a legal form may be that of a sister company.
        name, is_stated = claim.value, claim.method != "legal form"
        return (
            not name.islower(),
            not name.isupper(),
            claim.method == "markup",
            is_stated * claim.confidence,
            counts[name],
        )

    if len(counts) > 1:
        usual = Counter(name_key(claim.value) for claim in claims).most_common(1)[0][0]
        claims = [claim for claim in claims if name_key(claim.value) == usual]
    return max(claims, key=merit) if len(claims) > 1 else claims[0]


def _as_brand(name: Claim, claims: list[Claim], reading: Reading) -> Claim:
    """The name without its legal form, if the site also writes it so. One from markup keeps every character."""
    if "only_spells_domain" in name.signs:
        return _completed(name, claims)
    if name.method == "markup" or (bare := without_legal_form(name.value)) is None:
        return name
    texts = [*dict.fromkeys(claim.snippet for claim in claims), reading.once(site_text).distinct]
    return replace(name, value=bare) if any(writes_alone(text, bare) for text in texts) else name


def _completed(name: Claim, claims: list[Claim]) -> Claim:
    """Words that spell the domain, with the capitalised ones that mostly follow them."""
    following = (_REST_OF_NAME.match(claim.snippet.partition(claim.value)[2]) for claim in claims)
    rest, count = Counter(rest[0] if rest else "" for rest in following).most_common(1)[0]
    return replace(name, value=name.value + rest) if count > max(1, len(claims) / 2) else name


def _legal_names(claims: list[Claim], name: Claim, reading: Reading) -> list[Claim]:
    """A name with a legal form is the company's if it resembles the brand or is declared as such; clients' are not."""
    brand = (*reading.once(name_labels), name_key(name.value))
    judged = [
        merged(group).noting(
            like_brand=likeness(value, brand),
            beside_registration=any(_is_registered(claim) and not given_to_another(claim, reading) for claim in group),
            like_agency=cues("owner.credit_label").found_in(value) or _is_outsider(value, reading),
        )
        for value, group in group_by(claims, lambda claim: claim.value).items()
    ]
    if has_legal_form(name.value) and all(claim.value != name.value for claim in judged):
        judged.append(replace(name, field="legal_name", signs=Signs("legal_name", like_brand=True)))
    return best_first(judged)


def _is_registered(claim: Claim) -> bool:
    near = claim.page.lines[max(0, claim.line.number - 1) : claim.line.number + 2] if claim.page and claim.line else ()
    return any(cues("name.legal_cue").found_in(line.text[:MAX_LINE_READ]) for line in near)
