import pytest

from minerador.classify.compounds import Splitter
from minerador.classify.document import Document

WORDS = ["dach", "sanierung", "flach", "flachdach", "heizung", "bau", "geländer", "best", "bestellung"]


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("dachsanierungen", ("dach", "sanierung")),
        ("heizungsbau", ("heizung", "bau")),
        ("flachdachsanierung", ("flachdach", "flach", "dach", "sanierung")),
        ("balkongeländer", ("geländer",)),
        ("bestellung", ()),
        ("dachshund", ()),
        ("dach" * 1000, ()),
    ],
)
def test_parts(word, parts):
    assert Splitter(WORDS).parts(word) == parts


def test_only_compounding_languages_are_split():
    assert "fiets" in Document.from_text("fietsreparatie", "nl").with_word_parts.passages[-1].words
    english = Document.from_text("fietsreparatie", "en")
    assert english.with_word_parts is english
