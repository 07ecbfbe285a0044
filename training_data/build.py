"""Builds the shipped models: python training_data/build.py TAXONOMIES_FOLDER. README.md describes the sources."""

import argparse
import csv
import gzip
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from minerador.classify.calibration import fit_calibration
from minerador.classify.corpus import Corpus, build_corpus
from minerador.classify.document import Document
from minerador.classify.model import Calibration, Counts, Model, Settings
from minerador.classify.model_file import save_model
from minerador.classify.site_text import SCHEMA_PREFIX
from minerador.classify.sums import Floats
from minerador.classify.training import Dataset, Rows, Truth
from minerador.record.loading import load_ontology

HERE = Path(__file__).resolve().parent
LANGUAGES = ("en", "pt")
TAXONOMIES = {
    "naics": ("en", "naics2022_index", "naics2022_descriptions"),
    "cnae": ("pt", "cnae", "cnae_subclass_notes"),
}
ACTIVITY_PREFIXES = {
    "naics": {"": "services", "11": "manufacturer", "115": "services", "21": "manufacturer", "213": "services"}
    | {"3": "manufacturer", "42": "wholesaler", "44": "retailer", "45": "retailer"},
    "cnae": {"": "services", "0": "manufacturer", "016": "services", "09": "services", "1": "manufacturer"}
    | {"2": "manufacturer", "30": "manufacturer", "31": "manufacturer", "32": "manufacturer"}
    | {"45": "retailer", "452": "services", "46": "wholesaler", "47": "retailer"},
}
CODE_DIGITS = 5
GENERIC, OFFICIAL, EVERYDAY, SITE_LIKE, MARKUP = 0.0, 1.0, 2.0, 6.0, 12.0
"""What a word counts in a generic text, in NAICS or CNAE, in OpenStreetMap's presets, in ours, as a schema.org type."""
GENERIC_DISCOUNT = 4.0
MIN_PAIR_COUNT = 2
FOLDS = 10
STRAY_SHARE = 1 / 3
"""How much a mock site says of another trade against its own, as real ones do of their customers' trades."""
SETTINGS = Settings(backoff=0.5, focus=0.5, max_unseen=1.0, count_power=0.8, text_weight=3.0)

_EXCLUSION = re.compile(r"\(exce[^)]*\)|\b(?:except|exceto)\b[^.;]*|Cross-References.*|^NULL$", re.I | re.S)


class Source(NamedTuple):
    """One kind of business in one source. Generic texts have no industry."""

    name: str
    industry: str
    activities: tuple[str, ...]
    weight: float


Texts = Iterator[tuple[Source, str]]


@dataclass(frozen=True)
class Recipe:
    class_of: Callable[[Source], tuple[str, ...]]
    """A class is named by the labels that it has."""
    settings: Settings
    cut_off: int


# What a firm does shows only within its industry: "oven" makes a food firm a baker, but not an appliance shop.
RECIPES = {
    "industry": Recipe(lambda source: (source.industry,), replace(SETTINGS, focus=1.0), 20_000),
    "activities": Recipe(
        lambda source: (source.industry, *source.activities), replace(SETTINGS, several=True, activity_cues=True), 6000
    ),
}


def json_lines(folder: Path, name: str) -> Iterator[dict[str, str]]:
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def by_longest_prefix(code: str, prefixes: Mapping[str, str]) -> str | None:
    return next((prefixes[code[:end]] for end in range(len(code), -1, -1) if code[:end] in prefixes), None)


def official_texts(folder: Path, language: str) -> Texts:
    concepts = load_ontology().field("industry").concepts
    for scheme, (written_in, *files) in TAXONOMIES.items():
        industries = {prefix: concept.name for concept in concepts for prefix in getattr(concept, scheme)}
        for row in (row for name in files if written_in == language for row in json_lines(folder, name)):
            code = row["source_label"]
            activity = by_longest_prefix(code, ACTIVITY_PREFIXES[scheme])
            if (industry := by_longest_prefix(code, industries)) and activity:
                source = Source(f"{scheme}:{code[:CODE_DIGITS]}", industry, (activity,), OFFICIAL)
                yield source, _EXCLUSION.sub("", row["text"])


def kind_texts(folder: Path, language: str) -> Texts:
    """OpenStreetMap's everyday words for kinds of business, and schema.org's types for them."""
    presets = [row for row in json_lines(folder, "osm_presets") if row["lang"] == language]
    for row in table(HERE / "kinds.tsv"):
        for kind in row["kinds"].split():
            source = Source(kind, row["industry"], (row["activities"],), EVERYDAY)
            if kind[0].isupper():
                yield source._replace(weight=MARKUP), SCHEMA_PREFIX + kind
            yield from ((source, one["text"]) for one in presets if f"{one['source_label']}/".startswith(f"{kind}/"))


def site_like_texts(language: str) -> Texts:
    common_words = (HERE / "common_words" / f"{language}.txt").read_text("utf-8")
    yield Source("common words", "", (), GENERIC), ", ".join(common_words.split())
    for path in sorted((HERE / "texts" / language).glob("*.tsv")):
        for number, row in enumerate(table(path)):
            if path.stem == "_generic":
                yield Source(f"generic:{number}", "", (), GENERIC), row["text"]
            else:
                yield (
                    Source(row["trade"], path.stem, tuple(sorted(row["activities"].split(","))), SITE_LIKE),
                    row["text"],
                )


@dataclass(frozen=True)
class Material:
    """All the texts of one language, with a row of the corpus for each source."""

    sources: list[Source]
    corpus: Corpus
    digest: str

    @classmethod
    def read(cls, folder: Path, language: str) -> "Material":
        texts = defaultdict(list)
        for source, text in (
            *official_texts(folder, language),
            *kind_texts(folder, language),
            *site_like_texts(language),
        ):
            texts[source].append(text)
        documents = (Document.from_text("\n".join(lines), language) for lines in texts.values())
        digest = hashlib.sha256(json.dumps(list(texts.items())).encode()).hexdigest()
        return cls(list(texts), build_corpus(documents, MIN_PAIR_COUNT), digest)

    def rows(self, weight: float) -> Rows:
        return np.flatnonzero([source.weight == weight for source in self.sources])

    def discounts(self) -> Floats:
        """A word counts less for each generic text that has it."""
        return np.asarray(1 / (1 + GENERIC_DISCOUNT * (self.corpus.matrix[self.rows(GENERIC)] > 0).sum(axis=0)))

    def dataset(self, recipe: Recipe) -> tuple[Dataset, list[tuple[str, ...]]]:
        """The rows to count, and the classes that their truth stands for."""
        # The root keeps a source that repeats "manufacturing" 300 times from drowning its other words.
        weights = sparse.diags_array([source.weight for source in self.sources])
        matrix = sparse.csr_array(weights @ self.corpus.matrix.sqrt(), dtype=np.float32)
        own = [recipe.class_of(source) if source.industry else () for source in self.sources]
        classes = sorted(set(own) - {()})
        truth = np.array([[one == other for other in classes] for one in own])
        names, settings = tuple(map(" ".join, classes)), replace(recipe.settings, several=False)
        rows = np.arange(len(truth))
        return Dataset(matrix, self.corpus.terms, self.corpus.languages, names, truth, rows, settings, ""), classes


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
    occurrences = np.ceil(counts.occurrences * 4) / 4  # Round numbers pack well.
    discounts = material.discounts()[columns]
    return replace(counts, occurrences=occurrences, documents=documents, discounts=discounts), columns


def held_out_scores(material: Material, recipe: Recipe) -> Iterator[tuple[Floats, Floats, Truth]]:
    """Scores of mock sites of trades that the counts have not seen."""
    data, _ = material.dataset(recipe)
    random = np.random.RandomState(0)
    for fold in range(FOLDS):
        held = material.rows(SITE_LIKE)[fold::FOLDS]
        counts, columns = count(material, data, recipe.cut_off, held)
        # A trade that is alone in its class takes the class with it, and could only be got wrong.
        rows = np.repeat([row for row in held if counts.occurrences[data.truth[row]].any()], 4)
        amounts = mock_sites(material, rows, random)[:, columns].power(recipe.settings.count_power) * counts.discounts
        yield amounts @ counts.weights, amounts.sum(axis=1), data.truth[rows]


def calibration(materials: Sequence[Material], recipe: Recipe) -> Calibration:
    """One for all languages. A class that only another language has gets a hopeless score."""
    scores, lengths, truth = zip(*(fold for one in materials for fold in held_out_scores(one, recipe)), strict=True)
    width = max(part.shape[1] for part in truth)

    def stacked(parts: Sequence[np.ndarray], filler: float) -> np.ndarray:
        return np.vstack([np.pad(part, ((0, 0), (0, width - part.shape[1])), constant_values=filler) for part in parts])

    return fit_calibration(stacked(scores, -1e6), np.concatenate(lengths), stacked(truth, False), several=False)


def vocabulary(material: Material, recipe: Recipe, labels: tuple[str, ...]) -> Counts:
    data, classes = material.dataset(recipe)
    counts, _ = count(material, data, recipe.cut_off)
    if not recipe.settings.several:
        assert data.labels == labels, "every label needs texts in every language"
        return counts
    subclasses = tuple(tuple(labels.index(name) for name in names if name in labels) for names in classes)
    return replace(counts, settings=recipe.settings, subclasses=subclasses)


def build(name: str, materials: Sequence[Material]) -> Model:
    recipe = RECIPES[name]
    labels = tuple(concept.name for concept in load_ontology().field(name).concepts)
    provenance = {
        "data_sha256": hashlib.sha256("".join(material.digest for material in materials).encode()).hexdigest(),
        "texts": sum(len(material.sources) for material in materials),
        "cut_off": recipe.cut_off,
    }
    vocabularies = tuple(vocabulary(material, recipe, labels) for material in materials)
    return Model(labels, vocabularies, calibration(materials, recipe), provenance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("taxonomies", type=Path, help="the folder with NAICS, CNAE and OpenStreetMap's presets")
    parser.add_argument("--out", type=Path, default=HERE / "models")
    arguments = parser.parse_args()
    try:
        materials = [Material.read(arguments.taxonomies, language) for language in LANGUAGES]
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing; training_data/README.md says what the folder must hold")
    for name in RECIPES:
        model = build(name, materials)
        save_model(model, arguments.out / f"{name}.model")
        print(name, [len(counts.terms) for counts in model.vocabularies], "terms,", model.calibration)


if __name__ == "__main__":
    main()
