"""For each industry, a model of its trades. Each full official code is a trade too, though a less likely one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from material import SETTINGS, Material, provenance, rounded
from scipy import sparse
from sources import FULL_DIGITS, OFFICIAL, official_texts, site_like_texts, trade_kinds, trades

from minerador.classify.ami import AMISelector
from minerador.classify.counts import Counts, Vocabularies
from minerador.classify.model import Calibration, Model

CUT_OFF = 3000
TRADE_PRIOR = 30.0
"""How much likelier a trade that small firms' sites are known for is than a bare code."""
BORROWED = 0.5
"""What the official words of a trade's first code count in that trade."""
TRADE_SETTINGS = replace(SETTINGS, focus=1.0)
CALIBRATION = Calibration(0.6, 0.5)


def trade_material(folder: Path, language: str) -> Material:
    official = [(source, text) for source, text in official_texts(folder, language) if _is_full(source.name)]
    return Material.of(language, [*official, *trade_kinds(folder, language), *site_like_texts(language)])


def _is_full(label: str) -> bool:
    scheme, code = label.split(":")
    return len(code) == FULL_DIGITS[scheme]


def trade_model(industry: str, materials: Sequence[Material]) -> Model:
    classes = [_classes(industry, material) for material in materials]
    labels = tuple(sorted({code for own in classes for codes in own.values() for code in codes}))
    counts = (_counts(material, own, labels) for material, own in zip(materials, classes, strict=True))
    return Model(labels, Vocabularies.of(*counts), CALIBRATION, provenance(materials, CUT_OFF))


def _classes(industry: str, material: Material) -> dict[str, tuple[str, ...]]:
    """The codes of each trade that has a text in this language, by the name of its sources."""
    codes = {trade.name: trade.codes for trade in trades()}
    own = (source for source in material.sources if source.industry == industry)
    return {source.name: (source.name,) if source.weight == OFFICIAL else codes[source.name] for source in own}


def _counts(material: Material, classes: dict[str, tuple[str, ...]], labels: tuple[str, ...]) -> Counts:
    names = np.array([source.name for source in material.sources])
    shares = [
        np.where(names == name, 1, BORROWED * np.isin(names, _first_codes(codes))) for name, codes in classes.items()
    ]
    occurrences = sparse.csr_array(np.array(shares)) @ material.weighted
    order = AMISelector("all").fit(occurrences, np.arange(len(classes))).order_
    columns = np.sort(order[occurrences.sum(axis=0)[order] > 0][:CUT_OFF])
    return Counts(
        material.corpus.languages,
        tuple(material.corpus.terms[column] for column in columns),
        rounded(occurrences[:, columns].toarray()),
        np.array([1.0 if codes == (name,) else TRADE_PRIOR for name, codes in classes.items()]),
        material.discounts[columns],
        TRADE_SETTINGS,
        tuple(tuple(map(labels.index, codes)) for codes in classes.values()),
    )


def _first_codes(codes: tuple[str, ...]) -> list[str]:
    return list({code.partition(":")[0]: code for code in reversed(codes)}.values())
