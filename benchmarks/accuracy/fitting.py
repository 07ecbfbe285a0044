"""Tries other weights for one table of signs, by mining its fields again with them."""

import math
import re
import zlib
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scoring import is_checked, is_right, judge, summed

from minerador.extract.mining import read_site
from minerador.fields.claim import OUTRANKED, TOO_UNSURE
from minerador.fields.weights import table_path, weights
from minerador.record.plain import plain_value

FOLDS = 5
PRIOR = 2.0
"""How hard today's weights pull: a sign that few sites show keeps about the weight that it has."""
LEAST_GAIN = 0.001


class Example(NamedTuple):
    """A candidate whose fate the weights decide. A site's candidates share a weight of 1."""

    strengths: dict
    is_right: bool
    weight: float


class Outcome(NamedTuple):
    f1: float
    loss: float
    """The log loss of the confidences, which tells weights apart that keep the same values."""

    def __str__(self):
        return f"F1 {self.f1:.3f}, loss {self.loss:.3f}"

    def is_better_than(self, other):
        return self.f1 > other.f1 + LEAST_GAIN or (self.f1 >= other.f1 and self.loss < other.loss - LEAST_GAIN)


class Trial:
    def __init__(self, table, fields, sites, ontology):
        self.table, self._fields, self._weights = table, fields, weights(table)
        checked = [(site, labels) for site, labels in sites if any(is_checked(labels, f.name) for f in fields)]
        self._sites = [(read_site(site, ontology), labels) for site, labels in checked]
        self._examples = [self._examples_of(*site) for site in self._sites]

    def today(self):
        return self._outcome([self._weights] * len(self._sites))

    def cross_validated(self):
        """Each site is mined with weights that were fitted without it."""
        folds = [zlib.crc32(reading.site.encode()) % FOLDS for reading, _ in self._sites]
        fitted = [
            self._fitted([each for each, fold in zip(self._examples, folds, strict=True) if fold != left_out])
            for left_out in range(FOLDS)
        ]
        return self._outcome([fitted[fold] for fold in folds])

    def ablations(self):
        """Each sign, how many candidates show it, and the outcome when it counts for nothing."""
        for sign in self._weights.of_sign:
            seen = sum(sign in example.strengths for examples in self._examples for example in examples)
            without = replace(self._weights, of_sign={**self._weights.of_sign, sign: 0.0})
            yield sign, seen, self._outcome([without] * len(self._sites))

    def write(self):
        fitted, path = self._fitted(self._examples), table_path(self.table)
        text = re.sub(r"(?m)^(start = )\S+", rf"\g<1>{fitted.start}", path.read_text(encoding="utf-8"))
        for sign, weight in fitted.of_sign.items():
            text = re.sub(rf"(?m)^({sign} = \[)[^,]+", rf"\g<1>{weight}", text)
        path.write_text(text, encoding="utf-8")
        return path

    def _examples_of(self, reading, labels):
        judged = []
        for field in self._checked(labels):
            for claim in reading.candidates(field.name):
                if claim.refusal in (None, TOO_UNSURE, OUTRANKED) and claim.signs.table == self.table:
                    verdict = is_right(field, plain_value(field, claim.value), labels)
                    judged += [(claim.signs.strengths, verdict)] * (verdict is not None)
        return [Example(*each, 1 / len(judged)) for each in judged]

    def _fitted(self, sites):
        """Logistic regression. No sign may change sides, since the evidence says in words which side it is on."""
        examples, signs = [example for each in sites for example in each], list(self._weights.of_sign)
        if not examples:
            return self._weights
        shown = np.array([[1, *(example.strengths.get(sign, 0) for sign in signs)] for example in examples])
        truth, shares = (np.array([example[part] for example in examples], float) for part in (1, 2))
        today = np.array([self._weights.start, *self._weights.of_sign.values()])

        def cost(values):
            scores, moved = shown @ values, values - today
            loss = shares @ (np.logaddexp(0, scores) - truth * scores) + PRIOR * moved @ moved / 2
            return loss, shown.T @ (shares * (expit(scores) - truth)) + PRIOR * moved

        sides = [(None, None), *((0, None) if weight > 0 else (None, 0) for weight in today[1:])]
        start, *fitted = (round(float(value), 1) for value in minimize(cost, today, jac=True, bounds=sides).x)
        return replace(self._weights, start=start, of_sign=dict(zip(signs, fitted, strict=True)))

    def _outcome(self, tables):
        verdicts, losses = {}, []
        for (reading, labels), examples, table in zip(self._sites, self._examples, tables, strict=True):
            for field, found in self._mined(replace(reading), self._checked(labels), table):
                verdicts.setdefault(field.name, []).append(judge(field, found, labels))
            if examples:
                losses.append(sum(_loss(table, example) for example in examples))
        return Outcome(fmean(summed(judged)[2] for judged in verdicts.values()), fmean(losses or [0]))

    def _mined(self, reading, fields, table):
        with patch("minerador.fields.weights.weights", lambda name: table if name == self.table else weights(name)):
            return [(f, [plain_value(f, claim.value) for claim in reading.kept(f.name)]) for f in fields]

    def _checked(self, labels):
        return [field for field in self._fields if is_checked(labels, field.name)]


def _loss(table, example):
    score = table.score(example.strengths)
    return example.weight * math.log1p(math.exp(-score if example.is_right else score))
