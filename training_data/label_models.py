"""The models of the industries and of the activities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from material import SETTINGS, Material, provenance, rounded
from scipy import sparse
from sources import GENERIC, OFFICIAL, SITE_LIKE, Source, industry_kinds, official_classes, site_like_texts

from minerador.classify.calibration import fit_calibration
from minerador.classify.counts import Counts, Settings, Vocabularies
from minerador.classify.model import Calibration, Model
from minerador.classify.sums import Floats
from minerador.classify.training import Dataset, Rows, Truth
from minerador.record.loading import load_ontology

FOLDS = 10
STRAY_SHARE = 1 / 3
"""How much a mock site says of another trade against its own, as real ones do of their customers' trades."""


@dataclass(frozen=True)
class Recipe:
    class_of: Callable[[Source], tuple[str, ...]]
    """A class is named by the labels that it has."""
    settings: Settings
    cut_off: int


# What a firm does shows only within its industry: "oven" makes a food firm a baker, but not an appliance shop.
RECIPES = {
    "industry": Recipe(lambda source: (source.industry,), replace(SETTINGS, backoff=0.3, focus=0.7), 20_000),
    "activities": Recipe(
        lambda source: (source.industry, *source.activities), replace(SETTINGS, several=True, activity_cues=True), 8000
    ),
}


def label_material(folder: Path, language: str) -> Material:
    texts = [*official_classes(folder, language), *industry_kinds(folder, language), *site_like_texts(language)]
    return Material.of(language, texts)


def dataset(material: Material, recipe: Recipe) -> tuple[Dataset, list[tuple[str, ...]]]:
    """The rows to count, and the classes that their truth stands for."""
    own = [recipe.class_of(source) if source.industry else () for source in material.sources]
    classes = sorted(set(own) - {()})
    truth = np.array([[one == other for other in classes] for one in own])
    names, settings = tuple(map(" ".join, classes)), replace(recipe.settings, several=False)
    corpus, rows = material.corpus, np.arange(len(truth))
    return Dataset(material.weighted, corpus.terms, corpus.languages, names, truth, rows, settings, ""), classes


def mock_sites(material: Material, rows: Rows, random: np.random.RandomState) -> sparse.csr_array:
    """Each trade's text as a site might have it: part of its words, some repeated, among generic and stray ones."""
    matrix = material.corpus.matrix

    def some_of(chosen: Rows, shares: Floats) -> sparse.csr_array:
        part = matrix[chosen].tocoo()
        part.data *= (random.rand(part.nnz) < shares[part.row]) * random.geometric(0.3, part.nnz)
        return part.tocsr()

    size = random.uniform(0.1, 1, len(rows))
    sites = some_of(rows, size)
    for _ in range(3):
        sites += some_of(random.choice(material.rows(GENERIC), len(rows)), size)
    return sites + some_of(random.choice(material.rows(SITE_LIKE), len(rows)), size * STRAY_SHARE)


def count(material: Material, data: Dataset, cut_off: int, left_out: Rows | None = None) -> tuple[Counts, Rows]:
    known = data.take(np.setdiff1d(np.flatnonzero(data.truth.any(axis=1)), [] if left_out is None else left_out))
    columns = np.sort(known.ranked_columns()[:cut_off])
    counts = known.counts(columns)
    # How many entries a taxonomy gives a class says nothing of how many firms it has.
    documents = np.full_like(counts.documents, round(counts.documents.mean()))
    discounts = material.discounts[columns]
    return replace(counts, occurrences=rounded(counts.occurrences), documents=documents, discounts=discounts), columns


def held_out_scores(material: Material, recipe: Recipe) -> Iterator[tuple[Floats, Floats, Truth]]:
    """Scores of mock sites of trades that the counts have not seen."""
    data, _ = dataset(material, recipe)
    random = np.random.RandomState(0)
    for fold in range(FOLDS):
        held = material.rows(SITE_LIKE)[fold::FOLDS]
        counts, columns = count(material, data, recipe.cut_off, held)
        # A trade that is alone in its class takes the class with it, and could only be got wrong.
        rows = np.repeat([row for row in held if counts.occurrences[data.truth[row]].any()], 4)
        amounts = mock_sites(material, rows, random)[:, columns].power(recipe.settings.count_power) * counts.discounts
        yield amounts @ counts.weights, amounts.sum(axis=1), data.truth[rows]


def calibration(materials: Sequence[Material], recipe: Recipe) -> Calibration:
    """One for all languages. A class that only another language has gets a hopeless score.

    It is fitted on those with an official taxonomy: in the others, a trade that is held out leaves no words behind.
    """
    rich = [material for material in materials if len(material.rows(OFFICIAL))]
    scores, lengths, truth = zip(*(fold for one in rich for fold in held_out_scores(one, recipe)), strict=True)
    width = max(part.shape[1] for part in truth)

    def stacked(parts: Sequence[np.ndarray], filler: float) -> np.ndarray:
        return np.vstack([np.pad(part, ((0, 0), (0, width - part.shape[1])), constant_values=filler) for part in parts])

    return fit_calibration(stacked(scores, -1e6), np.concatenate(lengths), stacked(truth, False), several=False)


def vocabulary(material: Material, recipe: Recipe, labels: tuple[str, ...]) -> Counts:
    data, classes = dataset(material, recipe)
    counts, _ = count(material, data, recipe.cut_off)
    if not recipe.settings.several:
        assert data.labels == labels, "every label needs texts in every language"
        return counts
    subclasses = tuple(tuple(labels.index(name) for name in names if name in labels) for names in classes)
    return replace(counts, settings=recipe.settings, subclasses=subclasses)


def label_model(name: str, materials: Sequence[Material]) -> Model:
    recipe = RECIPES[name]
    labels = tuple(concept.name for concept in load_ontology().field(name).concepts)
    vocabularies = Vocabularies.of(*(vocabulary(material, recipe, labels) for material in materials))
    return Model(labels, vocabularies, calibration(materials, recipe), provenance(materials, recipe.cut_off))
