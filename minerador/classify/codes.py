"""Official codes for a company, from the model of the trades within its industry.

That model's subclasses are trades, and each has its codes in order, as labels such as `naics:332812`.
"""

from collections.abc import Collection, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minerador.classify.counts import Counts
from minerador.classify.document import Document
from minerador.classify.guesses import GUESSES, guess_of, with_guesses
from minerador.classify.model import Model, Verdict
from minerador.classify.model_file import shipped_model
from minerador.classify.schemes import CNAE_COUNTRY, SCHEMES, activities_of
from minerador.classify.sums import Floats, softmax
from minerador.record.company import Company, Evidence, Guess
from minerador.resources import resource

NEXT_CODE = 0.4
"""Each of a trade's codes is this much as likely as the one before it."""
ACTIVITY_DOUBT = 0.15
"""What a code of another activity still counts against the confidence of those that agree."""
SURE_TRADE = 0.9
"""The most that a code's confidence can be, as a site's words do not tell which work earns the most."""
MIN_SUBSTANCE = 1.5
MIN_BEST_CONFIDENCE = 0.05
MIN_CONFIDENCE = 0.005
PRODUCT_NAMES = 50


class _Codes(NamedTuple):
    """One scheme's codes in one vocabulary."""

    codes: list[str]
    trades: NDArray[np.intp]
    """The subclasses that have any."""
    shares: Floats
    """A row for each of `trades`, with the share that each code has of it."""
    activities: dict[str, NDArray[np.bool_]]
    """For each activity, the codes that agree with it."""


def with_codes(
    company: Company,
    documents: Sequence[Document],
    schemes: Sequence[str],
    source: Evidence,
    doubt: float = ACTIVITY_DOUBT,
) -> Company:
    """The record with fresh codes that agree with its industry and activities, or none."""
    model = trade_model(company.industry)
    verdict = model.judge(*documents) if model and schemes else None
    says_enough = verdict and verdict.substance >= MIN_SUBSTANCE
    for scheme in schemes:
        applies = scheme != "cnae" or company.country == CNAE_COUNTRY
        best = _best_codes(verdict, scheme, company, doubt) if verdict and says_enough and applies else []
        company = with_guesses(company, scheme, best, best, source)
    return company


def follow_labels(company: Company, settled: Collection[str], given: Collection[str] = ()) -> Company:
    """The record with codes that agree with its industry and activities, after the `settled` fields were changed.

    It reads no page: the record's own words stand in for the site. Codes that the user has `given` oust the guesses.
    """
    source = next((entry for entry in company.evidence if entry.field in SCHEMES), Evidence())
    doubt = 0.0 if "activities" in settled else ACTIVITY_DOUBT
    for scheme in (scheme for scheme in SCHEMES if scheme not in company.extra):
        theirs = [code for code in company.values_of(scheme) if code in given]
        if not theirs and _all_agree(company, scheme):
            continue
        if scheme in settled:
            evidence = [entry for entry in company.evidence if entry.field != scheme or entry.value in theirs]
            company = company.with_values({scheme: theirs, "evidence": evidence})
        elif "industry" in settled or "activities" in settled:
            company = with_codes(company, [_own_words(company)], [scheme], source, doubt)
    return company


def trade_model(industry: str | None) -> Model | None:
    """None for a label of the user's own."""
    return shipped_model(f"trades/{industry}") if industry in _industries() else None


@cache
def _industries() -> frozenset[str]:
    return frozenset(path.stem for path in resource("training_data", "models", "trades").glob("*.model"))


def _all_agree(company: Company, scheme: str) -> bool:
    model, held = trade_model(company.industry), company.values_of(scheme)
    if not (model and held and all(f"{scheme}:{code}" in model.labels for code in held)):
        return False
    return not company.activities or all(set(activities_of(scheme, code)) & set(company.activities) for code in held)


def _own_words(company: Company) -> Document:
    texts = [company.name, company.description, *(guess.words for guess in company.guesses)]
    texts += [product.name for product in company.products[:PRODUCT_NAMES]]
    return Document.from_text("\n".join(filter(None, texts)))


def _best_codes(verdict: Verdict, scheme: str, company: Company, doubt: float) -> list[Guess]:
    table = _codes(verdict.model, verdict.counts, scheme)
    joint = softmax(verdict.class_logits[table.trades])[:, None] * table.shares
    likely = joint.sum(axis=0)
    own = [table.activities.get(activity, False) for activity in company.activities]
    agreeing = likely * reduce(or_, own, not own)
    total = agreeing.sum() + doubt * (likely.sum() - agreeing.sum())
    confidences = SURE_TRADE * _industry_confidence(company) * agreeing / (total or 1)
    best = [at for at in np.argsort(-confidences, kind="stable")[:GUESSES] if confidences[at] >= MIN_CONFIDENCE]
    if not best or confidences[best[0]] < MIN_BEST_CONFIDENCE:
        return []
    trades = {column: table.trades[joint[:, column].argmax()] for column in best}
    words = {trade: verdict.words_for_row(trade) for trade in set(trades.values())}
    return [guess_of(scheme, table.codes[at], float(confidences[at]), words[trade]) for at, trade in trades.items()]


def _industry_confidence(company: Company) -> float:
    """A user's correction, or an imported label, is taken as sure."""
    return next((entry.confidence or 1.0 for entry in company.evidence if entry.field == "industry"), 1.0)


@cache  # Saves a sixth of the time that labelling a site takes.
def _codes(model: Model, counts: Counts, scheme: str) -> _Codes:
    prefix = f"{scheme}:"
    by_trade = [
        [name for label in row if (name := model.labels[label]).startswith(prefix)] for row in counts.subclasses
    ]
    columns = {name: column for column, name in enumerate(sorted(set().union(*by_trade)))}
    trades = np.flatnonzero([bool(names) for names in by_trade])
    shares = np.zeros((len(trades), len(columns)))
    for row, names in enumerate(filter(None, by_trade)):
        shares[row, [columns[name] for name in names]] = NEXT_CODE ** np.arange(len(names))
    codes = [name.removeprefix(prefix) for name in columns]
    allowed = [activities_of(scheme, code) for code in codes]
    activities = {name: np.array([name in names for names in allowed]) for name in set().union(*allowed)}
    return _Codes(codes, trades, shares / shares.sum(axis=1, keepdims=True), activities)
