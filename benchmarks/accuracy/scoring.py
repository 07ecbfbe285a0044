"""One site's values against its labels, and the sum over sites."""

from statistics import fmean, harmonic_mean
from typing import NamedTuple

from matching import matcher, open_spans, squashed

_NOT_FOUND_ON_PAGES = ("site", "aliases", "catalogue_cut", "guesses", "columns", "evidence")
_ONE_ANSWER = ("naics", "cnae")
"""Of these lists the first value is judged, and any of the labels will do."""


class Verdict(NamedTuple):
    right: list
    wrong: list
    missed: list


def is_checked(labels, name):
    """A field that is absent or null was not checked. An empty list says that the site gives none."""
    return labels.get(name) is not None and name not in _NOT_FOUND_ON_PAGES


def judge(field, found, labels):
    same, wanted = matcher(field.name), _as_list(labels[field.name])
    found = _as_list(found)
    if field.name == "opening_hours":
        found, wanted = [found] * bool(found), [wanted] * bool(wanted)
    if not field.many or field.name in _ONE_ANSWER:
        is_right = any(same(value, label) for value in found[:1] for label in wanted)
        return Verdict(found[:1], [], []) if is_right else Verdict([], found[:1], wanted[:1])
    if field.name == "products":
        found, wanted = _priced(found), _priced(wanted)
    right, extra, missed = _paired(found, wanted, same)
    _, extra, _ = _paired(extra, labels["either_way"].get(field.name, ()), same)
    if field.name == "products":
        # Labels often give one price for all the variants of a product.
        groups = {squashed(product["name"]) for product in wanted}
        extra = [product for product in extra if not product["group"] or squashed(product["group"]) not in groups]
    return Verdict(right, extra, missed)


def is_right(field, value, labels):
    """Whether one candidate is right, or None if it counts neither way."""
    if field.name == "opening_hours":
        return open_spans([value]) <= open_spans(labels[field.name])
    right, wrong, _ = judge(field, [value], labels)
    return bool(right) if right or wrong else None


def summed(verdicts):
    """Precision, recall and F1. The first two are averaged over sites, so that no large site dominates."""
    precision = [len(right) / len(right + wrong) for right, wrong, _ in verdicts if right or wrong]
    recall = [len(right) / len(right + missed) for right, _, missed in verdicts if right or missed]
    both = fmean(precision or [0]), fmean(recall or [0])
    return *both, harmonic_mean(both)


def _as_list(value):
    return value if isinstance(value, list) else [value] * bool(value)


def _priced(products):
    return [product for product in products if product.get("price") is not None]


def _paired(found, wanted, same):
    right, extra, missed = [], [], list(wanted)
    for value in found:
        twin = next((label for label in missed if same(value, label)), None)
        if twin is None:
            extra.append(value)
        else:
            right.append(value)
            missed.remove(twin)
    return right, extra, missed
