"""When a mined value counts as the labelled one. Both are in the shape of the JSON Lines export."""

import operator
import re
from decimal import Decimal
from difflib import SequenceMatcher

from minerador.fields.opening_hours.value import DAYS, days_from
from minerador.words import words_of

# The scorer keeps its own list, so that a change to the product's cannot move a score.
_LEGAL_FORMS = frozenset(
    "ag bv sarl sas sl snc spa inc incorporated llc llp ltd limited ltda co corp corporation company pty pvt plc pc "
    "pllc gmbh kg srl sa me epp lda lp eireli private the and e".split()
)


def matcher(field):
    return {
        "name": same_name,
        "legal_name": same_name,
        "addresses": same_address,
        "phones": same_number,
        "faxes": same_number,
        "emails": lambda found, label: found.casefold() == label.casefold(),
        "products": same_product,
        "opening_hours": lambda found, label: open_spans(found) == open_spans(label),
        "naics": lambda found, label: found[:4] == label[:4],
    }.get(field, operator.eq)


def same_name(found, label):
    def core(name):
        return "".join(word for word in words_of(name.replace("S/A", "").replace(".", "")) if word not in _LEGAL_FORMS)

    return bool(core(found)) and core(found) == core(label)


def same_number(found, label):
    """A label is a whole E.164 number, or the last digits of one."""
    return found == label if label.startswith("+") else found.endswith(label)


def same_address(found, label):
    def city(address):
        return squashed(address.get("city")).removesuffix("dc")

    def postcode(address):
        return squashed(re.sub(r"^[A-Z]{2,3} (?=\d{4}$)", "", str(address.get("postcode") or "")))[:5]

    return (
        (_is_spelt_alike(found, label) or _is_part_of(found, label))
        and city(label) in ("", city(found))
        and postcode(label) in ("", postcode(found))
        and not _contradicts(found, label, "country")
    )


def same_product(found, label):
    """The same price, and names of which one mostly holds the other without being far longer."""
    if Decimal(found["price"]) != Decimal(str(label["price"])) or _contradicts(found, label, "currency"):
        return False
    ours, theirs = _words(found, "name"), _words(label, "name")
    shorter, longer = sorted((len(ours), len(theirs)))
    return shorter > 0 and len(ours & theirs) >= max(0.75 * shorter, longer / 3)


def squashed(text):
    return "".join(words_of(text or ""))


def _is_spelt_alike(found, label):
    def spellings(address):
        street, complement = squashed(address.get("street")), squashed(address.get("complement"))
        return {street, street + complement, complement + street}

    return any(
        re.findall(r"\d+", ours)[:1] == re.findall(r"\d+", theirs)[:1]
        and SequenceMatcher(None, ours, theirs).ratio() >= 0.8
        for ours in spellings(found)
        for theirs in spellings(label)
    )


def _is_part_of(found, label):
    """Some labelled streets also hold a building or a district."""
    street, whole = _words(found, "street"), _words(label, "street", "complement")
    is_covered = len(_words(found, "street", "complement", "district") & whole) >= len(whole) / 2
    return street <= whole and len(street) >= (2 if is_covered else 3)


def _words(value, *parts):
    return {word for part in parts for word in words_of(value.get(part) or "")}


def _contradicts(found, label, part):
    return bool(found.get(part) and label.get(part)) and found[part] != label[part]


def open_spans(lines):
    spans = set()
    for days, times in (line.lower().split(" ", 1) for line in lines):
        for run in days.split(","):
            for day in days_from(DAYS.index(run[:2]), DAYS.index(run[-2:])):
                spans.update((day, span) for span in times.split(","))
    return spans
