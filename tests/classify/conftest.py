import csv
import random

import pytest

from minerador.classify.document import Document
from minerador.classify.training import Example, build_dataset

TRADES = {
    "bakery": "bread cake pastry oven flour sourdough croissant muffin",
    "garage": "brake clutch engine tyre exhaust gearbox mechanic radiator",
    "dentist": "tooth implant filling crown whitening gum braces enamel",
}
FILLER = "quality team years friendly local family customers trusted open call"


@pytest.fixture
def write_text():
    """Makes up a text about the given trades."""
    chance = random.Random(1)

    def write(*trades):
        words = [word for trade in trades for word in chance.choices(TRADES[trade].split(), k=6)]
        words += chance.choices(FILLER.split(), k=8)
        chance.shuffle(words)
        return "We are here for you with " + " ".join(words)

    return write


@pytest.fixture
def rows(write_text):
    return [(write_text(trade), trade) for _ in range(12) for trade in TRADES]


@pytest.fixture
def dataset():
    """Turns (text, labels) or (text, labels, company) rows into what training takes."""

    def build(rows):
        return build_dataset(
            Example(Document.from_text(text), tuple(labels.split(";")), company[0] if company else str(number))
            for number, (text, labels, *company) in enumerate(rows)
        )

    return build


@pytest.fixture
def write_table(tmp_path):
    def write(header, rows, name="data.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return tmp_path / name

    return write
