"""Builds the shipped models: python training_data/build.py TAXONOMIES_FOLDER. README.md describes the sources."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from label_models import RECIPES, label_material, label_model
from sources import HERE, industry_kinds, site_like_texts, titles, trades
from trade_models import trade_material, trade_model

from minerador.classify.compounds import MIN_PART
from minerador.classify.model_file import save_model
from minerador.classify.schemes import SCHEMES
from minerador.classify.tokens import LANGUAGES, split_words, stop_words
from minerador.words import COMPOUNDING

MODELS = HERE / "models"


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")


def word_parts(folder: Path, language: str) -> list[str]:
    texts = (*industry_kinds(folder, language), *site_like_texts(language))
    words = {word for _, text in texts for word in split_words(text) if len(word) >= MIN_PART and word.isalpha()}
    return sorted(words - stop_words(language))


def build(folder: Path, out: Path) -> None:
    # Always in place, since the texts are split by these lists as mining reads them.
    for language in sorted(COMPOUNDING):
        write_lines(MODELS / "word_parts" / f"{language}.txt", word_parts(folder, language))
    for scheme in SCHEMES:
        write_lines(out / "titles" / f"{scheme}.tsv", map("\t".join, titles(folder, scheme).items()))
    materials = [label_material(folder, language) for language in LANGUAGES]
    for name in RECIPES:
        model = label_model(name, materials)
        save_model(model, out / f"{name}.model")
        print(name, [len(counts.terms) for counts in model.vocabularies], "terms,", model.calibration)
    materials = [trade_material(folder, language) for language in LANGUAGES]
    for industry in sorted({trade.industry for trade in trades()}):
        save_model(trade_model(industry, materials), out / "trades" / f"{industry}.model")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("taxonomies", type=Path, help="the folder with NAICS, CNAE and OpenStreetMap's presets")
    parser.add_argument("--out", type=Path, default=MODELS)
    arguments = parser.parse_args()
    try:
        build(arguments.taxonomies, arguments.out)
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing; training_data/README.md says what the folder must hold")


if __name__ == "__main__":
    main()
