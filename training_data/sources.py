"""Reads what the shipped models learn from: the public taxonomies and the texts in this folder."""

import csv
import gzip
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from minerador.classify.schemes import SCHEMES, activities_of, by_longest_prefix
from minerador.classify.site_text import SCHEMA_PREFIX
from minerador.record.loading import load_ontology
from minerador.words import entries

HERE = Path(__file__).resolve().parent
TAXONOMIES = {
    "naics": ("en", "naics2022_descriptions", "naics2022_index"),
    "cnae": ("pt", "cnae", "cnae_subclass_notes"),
}
"""Each scheme's language and files. The first file has the titles."""
FULL_DIGITS = {"naics": 6, "cnae": 7}
CLASS_DIGITS = 5
GENERIC, OFFICIAL, EVERYDAY, SITE_LIKE, MARKUP = 0.0, 1.0, 2.0, 6.0, 12.0
"""What a word counts in a generic text, in NAICS or CNAE, in OpenStreetMap's presets, in ours, as a schema.org type."""

_EXCLUSION = re.compile(r"\(exce[^)]*\)|\b(?:except|exceto)\b[^.;]*|Cross-References.*|^NULL$", re.I | re.S)


class Source(NamedTuple):
    """One kind of business in one source. Generic texts have no industry."""

    name: str
    industry: str
    activities: tuple[str, ...]
    weight: float


class Trade(NamedTuple):
    name: str
    industry: str
    codes: tuple[str, ...]
    """Such as `naics:332812`, the likeliest of each scheme first."""
    kinds: tuple[str, ...]


Texts = Iterator[tuple[Source, str]]


@cache
def json_lines(folder: Path, name: str) -> list[dict[str, str]]:
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@cache
def trades() -> list[Trade]:
    def codes(row: dict[str, str]) -> tuple[str, ...]:
        return tuple(f"{scheme}:{code}" for scheme in SCHEMES for code in row[scheme].split())

    rows = table(HERE / "trades.tsv")
    return [Trade(row["trade"], row["industry"], codes(row), tuple(row["kinds"].split())) for row in rows]


def titles(folder: Path, scheme: str) -> dict[str, str]:
    rows = (row for row in json_lines(folder, TAXONOMIES[scheme][1]) if row["id"].endswith(":title"))
    spelt = {row["source_label"]: " ".join(row["text"].split()) for row in rows}
    return {code: title.capitalize() if title.isupper() else title for code, title in sorted(spelt.items())}


def official_texts(folder: Path, language: str) -> Texts:
    """Each source is named by its code."""
    concepts = load_ontology().field("industry").concepts
    for scheme, (written_in, *files) in TAXONOMIES.items():
        industries = {prefix: concept.name for concept in concepts for prefix in getattr(concept, scheme)}
        for row in (row for name in files if written_in == language for row in json_lines(folder, name)):
            code = row["source_label"]
            if industry := by_longest_prefix(code, industries):
                source = Source(f"{scheme}:{code}", industry, activities_of(scheme, code)[:1], OFFICIAL)
                yield source, _EXCLUSION.sub("", row["text"])


def official_classes(folder: Path, language: str) -> Texts:
    """The official texts with the finest codes of each class as one source."""
    for source, text in official_texts(folder, language):
        scheme, code = source.name.split(":")
        yield source._replace(name=f"{scheme}:{code[:CLASS_DIGITS]}"), text


def kind_texts(folder: Path, language: str, source: Source, kind: str) -> Texts:
    """OpenStreetMap's everyday words for a kind of business, or schema.org's type for it."""
    if kind[0].isupper():
        yield source._replace(weight=MARKUP), SCHEMA_PREFIX + kind
    for row in _presets(folder, language):
        if row["source_label"] == kind or row["source_label"].startswith(f"{kind}/"):
            yield source, row["text"]


@cache
def _presets(folder: Path, language: str) -> list[dict[str, str]]:
    return [row for row in json_lines(folder, "osm_presets") if row["lang"] == language]


def industry_kinds(folder: Path, language: str) -> Texts:
    for row in table(HERE / "kinds.tsv"):
        for kind in row["kinds"].split():
            yield from kind_texts(folder, language, Source(kind, row["industry"], (row["activities"],), EVERYDAY), kind)


def trade_kinds(folder: Path, language: str) -> Texts:
    for trade in trades():
        for kind in trade.kinds:
            yield from kind_texts(folder, language, Source(trade.name, trade.industry, (), EVERYDAY), kind)


def site_like_texts(language: str) -> Texts:
    yield Source("everyday words", "", (), GENERIC), ", ".join(entries("everyday.words", (language,)))
    for path in sorted((HERE / "texts" / language).glob("*.tsv")):
        for number, row in enumerate(table(path)):
            if path.stem == "_generic":
                yield Source(f"generic:{number}", "", (), GENERIC), row["text"]
            else:
                activities = tuple(sorted(row["activities"].split(",")))
                yield Source(row["trade"], path.stem, activities, SITE_LIKE), row["text"]
