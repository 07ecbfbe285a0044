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
from minerador.classify.model import Model, Settings
from minerador.classify.model_file import save_model
from minerador.classify.site_text import SCHEMA_PREFIX
from minerador.classify.sums import Floats
from minerador.classify.training import Dataset, Truth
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
SUBCLASS_DIGITS = 5
OFFICIAL, EVERYDAY, SITE_LIKE, MARKUP = 1.0, 2.0, 6.0, 12.0
"""What a word counts in NAICS or CNAE, in OpenStreetMap's presets, in our texts, and as a schema.org type."""
GENERIC_DISCOUNT = 4.0
MIN_PAIR_COUNT = 2
FOLDS = 10

_EXCLUSION = re.compile(r"\(exce[^)]*\)|\b(?:except|exceto)\b[^.;]*|Cross-References.*|^NULL$", re.I | re.S)


class Subclass(NamedTuple):
    """One kind of business in one source. Generic texts have no industry."""

    name: str
    industry: str | None
    activities: tuple[str, ...]
    weight: float


Texts = Iterator[tuple[Subclass, str]]


@dataclass(frozen=True)
class Recipe:
    labels_of: Callable[[Subclass], Sequence[str | None]]
    settings: Settings
    cut_off: int


RECIPES = {
    "industry": Recipe(lambda subclass: [subclass.industry], Settings(backoff=0.3, focus=1.0, count_power=0.8), 20_000),
    "activities": Recipe(lambda subclass: subclass.activities, Settings(True, 0.3, 0.5, 0.8), 8000),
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
                subclass = Subclass(f"{scheme}:{code[:SUBCLASS_DIGITS]}", industry, (activity,), OFFICIAL)
                yield subclass, _EXCLUSION.sub("", row["text"])


def kind_texts(folder: Path, language: str) -> Texts:
    """OpenStreetMap's everyday words for kinds of business, and schema.org's types for them."""
    presets = [row for row in json_lines(folder, "osm_presets") if row["lang"] == language]
    for row in table(HERE / "kinds.tsv"):
        for kind in row["kinds"].split():
            subclass = Subclass(kind, row["industry"], (row["activities"],), EVERYDAY)
            if kind[0].isupper():
                yield subclass._replace(weight=MARKUP), SCHEMA_PREFIX + kind
            yield from ((subclass, one["text"]) for one in presets if f"{one['source_label']}/".startswith(f"{kind}/"))


def site_like_texts(language: str) -> Texts:
    for path in sorted((HERE / "texts" / language).glob("*.tsv")):
        for number, row in enumerate(table(path)):
            if path.stem == "_generic":
                yield Subclass(f"generic:{number}", None, (), 0.0), row["text"]
            else:
                yield Subclass(row["trade"], path.stem, tuple(row["activities"].split(",")), SITE_LIKE), row["text"]


@dataclass(frozen=True)
class Material:
    """All the texts of one language, with a row of the corpus for each subclass."""

    subclasses: list[Subclass]
    corpus: Corpus
    digest: str

    @classmethod
    def read(cls, folder: Path, language: str) -> "Material":
        texts = defaultdict(list)
        for subclass, text in (
            *official_texts(folder, language),
            *kind_texts(folder, language),
            *site_like_texts(language),
        ):
            texts[subclass].append(text)
        documents = (Document.from_text("\n".join(lines), language) for lines in texts.values())
        digest = hashlib.sha256(json.dumps(list(texts.items())).encode()).hexdigest()
        return cls(list(texts), build_corpus(documents, MIN_PAIR_COUNT), digest)

    def rows(self, weight: float) -> np.ndarray:
        return np.flatnonzero([subclass.weight == weight for subclass in self.subclasses])

    def discounts(self) -> Floats:
        """A word counts less for each generic text that has it."""
        return np.asarray(1 / (1 + GENERIC_DISCOUNT * (self.corpus.matrix[self.rows(0.0)] > 0).sum(axis=0)))

    def dataset(self, recipe: Recipe, labels: tuple[str, ...]) -> Dataset:
        # The root keeps a subclass that repeats "manufacturing" 300 times from drowning its other words.
        weights = sparse.diags_array([subclass.weight for subclass in self.subclasses])
        matrix = sparse.csr_array(weights @ self.corpus.matrix.sqrt(), dtype=np.float32)
        truth = np.array([[label in recipe.labels_of(subclass) for label in labels] for subclass in self.subclasses])
        terms, languages = self.corpus.terms, self.corpus.languages
        return Dataset(matrix, terms, languages, labels, truth, np.arange(len(truth)), recipe.settings, self.digest)


def mock_sites(material: Material, rows: np.ndarray, random: np.random.RandomState) -> sparse.csr_array:
    """Each trade's text as a site might have it: part of its words, some repeated, among generic and stray ones."""
    matrix = material.corpus.matrix

    def some_of(chosen: np.ndarray, shares: np.ndarray) -> sparse.csr_array:
        part = matrix[chosen].tocoo()
        part.data *= (random.rand(part.nnz) < shares[part.row]) * random.geometric(0.3, part.nnz)
        return part.tocsr()

    size = random.uniform(0.1, 1, len(rows))
    sites = some_of(rows, size)
    for _ in range(3):
        sites += some_of(random.choice(material.rows(0.0), len(rows)), size)
    return sites + some_of(random.choice(material.rows(SITE_LIKE), len(rows)), size / 8)


def fit(material: Material, data: Dataset, recipe: Recipe, left_out: np.ndarray):  # type: ignore[no-untyped-def]
    known = data.take(np.setdiff1d(np.flatnonzero(data.truth.any(axis=1)), left_out))
    columns = np.sort(known.ranked_columns()[: recipe.cut_off])
    counts = known.counts(columns)
    # How many subclasses a taxonomy gives a label says nothing of how many firms have it.
    documents = np.full_like(counts.documents, round(counts.documents.mean()))
    occurrences = np.ceil(counts.occurrences * 4) / 4  # Round numbers pack well.
    return replace(
        counts, occurrences=occurrences, documents=documents, discounts=material.discounts()[columns]
    ), columns


def held_out_scores(material: Material, data: Dataset, recipe: Recipe) -> Iterator[tuple[Floats, Floats, Truth]]:
    """Scores of mock sites of trades that the counts have not seen."""
    random = np.random.RandomState(0)
    for fold in range(FOLDS):
        held = material.rows(SITE_LIKE)[fold::FOLDS]
        counts, columns = fit(material, data, recipe, held)
        rows = np.repeat(held, 4)
        amounts = mock_sites(material, rows, random)[:, columns].power(recipe.settings.count_power) * counts.discounts
        yield amounts @ counts.weights, amounts.sum(axis=1), data.truth[rows]


def build(name: str, materials: Sequence[Material]) -> Model:
    recipe = RECIPES[name]
    labels = tuple(concept.name for concept in load_ontology().field(name).concepts)
    datasets = [(material, material.dataset(recipe, labels)) for material in materials]
    vocabularies = tuple(fit(material, data, recipe, np.array([]))[0] for material, data in datasets)
    folds = [fold for material, data in datasets for fold in held_out_scores(material, data, recipe)]
    scores, lengths, truth = map(np.concatenate, zip(*folds, strict=True))
    provenance = {
        "data_sha256": hashlib.sha256("".join(material.digest for material in materials).encode()).hexdigest(),
        "texts": sum(len(material.subclasses) for material in materials),
        "cut_off": recipe.cut_off,
    }
    return Model(
        labels, vocabularies, fit_calibration(scores, lengths, truth, several=recipe.settings.several), provenance
    )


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
