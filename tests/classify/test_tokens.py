import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk import BigramAssocMeasures, BigramCollocationFinder

from minerador.classify import corpus
from minerador.classify.document import Document, Passage
from minerador.classify.term_index import TermIndex
from minerador.classify.tokens import split_words


def terms(text, language, pairs=()):
    return counts(Document.from_text(text, language), pairs)


def counts(document, pairs):
    text = document.stemmed(document.language)
    names = sorted([*text.counts(), *pairs])
    found = {names[column]: count for column, count in zip(*TermIndex(names).count(text), strict=True)}
    assert found.items() >= text.counts().items()
    return found


def test_any_mark_parts_words_and_some_end_a_phrase():
    assert split_words("Pão’s\xa0café—2×4 a_b, “x”") == ["pão", "s", "café", ".", "2", "4", "a_b", ".", "x"]


def test_a_pair_is_found_even_if_its_stems_are_not_terms():
    columns, found = TermIndex(["dog", "hot dog"]).count(Document.from_text("dog hot dog, hot").stemmed("en"))
    assert (columns.tolist(), found.tolist()) == ([0, 1], [2, 1])


def test_words_are_lowered_stemmed_and_cleared_of_stop_words_and_numbers():
    assert terms("The Brakes and a brake, 24 3D printers", "en") == {"brake": 2, "3d": 1, "printer": 1}


def test_portuguese_with_or_without_accents():
    assert len(terms("construção construcao CONSTRUÇÕES " + unicodedata.normalize("NFD", "construção"), "pt")) == 1


@pytest.mark.parametrize("words", ["moda modo", "livro livre", "contador contar", "transformador transformar"])
def test_portuguese_trade_words_stay_apart_from_everyday_ones(words):
    assert len(terms(words, "pt")) == 2


def test_portuguese_plurals_meet():
    assert terms("bolo bolos contador contadores contadora", "pt") == {"bolo": 2, "contador": 3}


def test_a_pair_does_not_reach_across_a_phrase():
    assert terms("real estate. It is real. Estate\nreal\nestate", "en", {"real estat"})["real estat"] == 1


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("We repair the brakes of your car", "en"),
        ("Somos uma oficina que cuida do seu carro", "pt"),
        ("Somos un taller y cuidamos el coche de los clientes", "es"),
        ("Nous réparons les freins de votre voiture", "fr"),
        ("Wir reparieren die Bremsen für Sie", "de"),
        ("Мы ремонтируем тормоза", "und"),
        ("brake repair", "und"),
    ],
)
def test_language(text, language):
    assert Document.from_text(text).language == language


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["oil", "change", "the", ".", "tyres", "7", "pão"]), max_size=12), max_size=5))
def test_training_and_mining_count_the_same_terms(texts):
    documents = [Document((Passage(words, 1.0), Passage(words[::2], 3.0)), "en") for words in texts]
    built = corpus.build_corpus(documents, min_pair_count=2)
    pairs = {term for term in built.terms if " " in term}
    counted = [{term: n for term, n in zip(built.terms, row, strict=True) if n} for row in built.matrix.toarray()]
    assert counted == [counts(document, pairs) for document in documents]


def test_pairs_are_those_that_nltk_rates_best(monkeypatch):
    words = ("hot dog red car hot dog red van big car hot dog big van red car big dog " * 3).split()
    monkeypatch.setattr(corpus, "MAX_PAIRS", 1)
    built = corpus.build_corpus([Document.from_text(" ".join(words), "en")])
    (best,) = BigramCollocationFinder.from_words(words).nbest(BigramAssocMeasures.likelihood_ratio, 1)
    assert [term for term in built.terms if " " in term] == [" ".join(best)] == ["hot dog"]
