"""Notices which of the kept e-mail addresses and phones belong to a named person."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import takewhile

from minerador.fields.claim import Claim, Reading, best_first, group_by, snippet_around
from minerador.fields.email.value import find_emails
from minerador.fields.name.domain import site_labels
from minerador.fields.name.value import squash
from minerador.fields.phone.kept import kept_phones_in
from minerador.fields.phone.value import is_mobile
from minerador.fields.scanning import numbered_lines, site_text
from minerador.fields.weights import Signs
from minerador.words import cues, entries, words_of

MIN_PART = 4
"""The letters that a name needs to be recognised inside a longer mailbox."""
LINES_OF_A_CARD, MAX_CARD_LINE = 3, 70

_NAME = r"[A-ZÀ-Þ][a-zß-ÿ]+"
_FULL_NAME = re.compile(rf"({_NAME})\.? (?=(?:[A-Z]\.? |(?:d[aeio]s?|v[ao]n|de[nr]) ){{0,2}}({_NAME}))")
# Two consonants that start no word: `jwilkinson`.
_INITIAL_AND_SURNAME = re.compile(r"(?!s|[bcdfgkpt][lr]|[cgkptw]h|[dt]w)[^aeiouy]{2}[hlr]?[aeiouy][a-z]{2,8}")
_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][^\W\d]+\b(?!['’])")


def find(reading: Reading) -> Iterator[Claim]:
    emails = [_as_personal(claim, _signs_of_mailbox(claim.value, reading)) for claim in reading.kept("emails")]
    yield from (claim for claim in emails if claim.signs.strengths)
    yield from _phones(reading, {claim.value for claim in emails if claim.is_sure_enough})


def _as_personal(claim: Claim, signs: Signs) -> Claim:
    return replace(claim, field="personal_contacts", signs=signs)


def _signs_of_mailbox(address: str, reading: Reading) -> Signs:
    own = [part for part in re.findall("[a-z]+", address.partition("@")[0]) if part not in _listed("roles")]
    if not (box := "".join(own)):
        return Signs("personal")
    given = next((size for size in range(len(box) - 1, MIN_PART - 1, -1) if box[:size] in _listed("given_names")), 0)
    has_given_name = not _listed("given_names").isdisjoint(own)
    # A given name settles it, and spares a search of the whole site.
    spellings, surnames = reading.once(_people) if len(own) > 1 or not has_given_name else ((), ())
    is_at_a_firm = address.partition("@")[2].partition(".")[0] not in cues("email.public_domains")
    return Signs(
        "personal",
        has_given_name=has_given_name,
        starts_with_given_name=bool(given) and not has_given_name,
        initial_and_surname=is_at_a_firm and bool(_INITIAL_AND_SURNAME.fullmatch(box)),
        in_two_words=len(own) == 2 and len(own[1]) >= MIN_PART and (is_at_a_firm or len(own[0]) == 1),
        spells_a_person=box in spellings or own[0] in spellings or any(box[at:] in surnames for at in range(len(box))),
        has_common_word=any(_is_common(word, reading) for word in (*own, box[given:].removeprefix("s"))),
        spells_the_brand=any(len(label) >= MIN_PART and label in box for label in reading.once(site_labels)),
    )


def _people(reading: Reading) -> tuple[set[str], set[str]]:
    """The mailboxes that the site's pairs of capitalised words would make, and the surnames after known given names."""
    spellings, surnames = set(), set()
    pairs = squash("\n".join(map("\n".join, set(_FULL_NAME.findall(reading.once(site_text).distinct))))).split("\n")
    for first, last in zip(pairs[::2], pairs[1::2], strict=False):
        is_known = first in _listed("given_names") or first in _listed("titles")
        if not _is_common(last, reading) and (is_known or not _is_common(first, reading)):
            spellings |= {first, first + last, last + first, first[:1] + last, first + last[:1]}
            surnames |= {last} if is_known and len(last) >= MIN_PART else set()
    return spellings, surnames


def _phones(reading: Reading, personal_emails: set[str]) -> Iterator[Claim]:
    """A mobile or a direct line is a person's if one place shows it so; any other number, only if all do."""
    claims, nameless = [], set()
    for page, line, _ in reading.once(numbered_lines):
        start = 0
        for phone, run in kept_phones_in(line.text, reading):
            label, start = line.text[max(start, run.start() - MAX_CARD_LINE) : run.start()], run.end()
            above = [each.text for each in page.lines[max(0, line.number - LINES_OF_A_CARD) : line.number]]
            card = takewhile(lambda text: _may_be_in_a_card(text, reading), (label, *reversed(above)))
            is_named = any(_names_someone(text, reading, may_lack_surname=text is label) for text in card)
            near = [*above[-1:], line.text, *(each.text for each in page.lines[line.number + 1 : line.number + 2])]
            is_beside = any(found.address in personal_emails for found in find_emails(" ".join(near)))
            if not is_named:
                nameless.add(phone)
            if is_named or is_beside:
                is_direct = cues("personal.own_line").found_in(label) or is_mobile(phone)
                signs = Signs("personal", follows_a_name=is_named, beside_personal_email=is_beside, is_direct=is_direct)
                snippet = " | ".join([*above, snippet_around(line.text, *run.span())])
                claims.append(Claim("personal_contacts", phone, page, snippet, "text", signs, line))
    for phone, places in group_by(best_first(claims), lambda claim: claim.value).items():
        yield places[0].noting(also_the_firms=phone in nameless and "is_direct" not in places[0].signs)


def _may_be_in_a_card(text: str, reading: Reading) -> bool:
    """Other digits than a phone's are a postal address, and the number under one is the firm's."""
    has_other_digits = any(map(str.isdigit, text)) and "@" not in text and not any(kept_phones_in(text, reading))
    return len(text) <= MAX_CARD_LINE and not has_other_digits


def _names_someone(text: str, reading: Reading, *, may_lack_surname: bool) -> bool:
    """`Ann Weller`, `Dr. Weller` and `Call Ann` do; `Ann's Bakery` and `Martin Plumbing` do not."""
    names = words_of(" ".join(_CAPITALISED.findall(text)))
    for first, last in zip(names, [*names[1:], None], strict=False):
        if first in _listed("given_names") or (last and first in _listed("titles")):
            is_alone = last is None or last in cues("phone.line", "phone.voice", "phone.whatsapp")
            return may_lack_surname if last is None or is_alone else not _is_common(last, reading)
    return False


def _is_common(word: str, reading: Reading) -> bool:
    return word in _listed("roles") or (len(word) > 2 and word in reading.once(_lower_case_words))


def _lower_case_words(reading: Reading) -> set[str]:
    return set(squash("\n".join(filter(str.islower, set(reading.once(site_text).distinct.split())))).split("\n"))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(squash, entries(f"personal.{name}")))
