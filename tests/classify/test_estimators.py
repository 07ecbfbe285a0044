from math import log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from nltk import FreqDist, WittenBellProbDist
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from minerador.classify.ami import AMISelector, average_mutual_information
from minerador.classify.sums import term_focus, term_probabilities
from minerador.classify.witten_bell import WittenBellNB

# Class a has N = 4 words of T = 2 kinds, class b has 5 of 3; the vocabulary has 4.
X = np.array([[2, 1, 0, 0], [1, 0, 0, 0], [0, 1, 2, 2]])
Y = ["a", "a", "b"]
quick = settings(derandomize=True, max_examples=50, deadline=None)


@parametrize_with_checks([WittenBellNB(), WittenBellNB(backoff=0.3, focus=0.5, max_unseen=0.2), AMISelector(k=2)])
def test_follows_the_scikit_learn_api(estimator, check):
    check(estimator)


def test_probabilities_worked_by_hand():
    expected = [[3 / 6, 1 / 6, 2 / 6 / 2, 2 / 6 / 2], [3 / 8 / 1, 1 / 8, 2 / 8, 2 / 8]]
    assert np.exp(WittenBellNB().fit(X, Y).feature_log_prob_) == pytest.approx(np.array(expected))


def test_posterior_worked_by_hand():
    a, b = 2 / 3 * (3 / 6) * (1 / 6) ** 2, 1 / 3 * (3 / 8) * (2 / 8) ** 2
    assert WittenBellNB().fit(X, Y).predict_proba([[1, 0, 2, 0]])[0] == pytest.approx([a / (a + b), b / (a + b)])


def test_scores_differ_as_in_the_thesis_equation():
    def thesis(prior, first, third):
        return log2(prior) / 3 + 1 / 3 * log2(first / (1 / 3)) + 2 / 3 * log2(third / (2 / 3))

    a, b = WittenBellNB().fit(X, Y).predict_joint_log_proba([[1, 0, 2, 0]])[0]
    assert (a - b) / np.log(2) / 3 == pytest.approx(thesis(2 / 3, 3 / 6, 1 / 6) - thesis(1 / 3, 3 / 8, 2 / 8))


@quick
@given(arrays(np.int64, (3, 6), elements=st.integers(0, 4)), st.sampled_from([0, 0.3, 1]))
def test_each_class_sums_to_one(counts, backoff):
    probabilities = term_probabilities(counts.astype(float), backoff)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert (probabilities > 0).all()


def test_a_class_with_every_word_saves_nothing_and_one_with_none_is_even():
    assert term_probabilities(np.array([[3.0, 1.0], [0.0, 0.0]])).tolist() == [[0.75, 0.25], [0.5, 0.5]]


@quick
@given(st.lists(st.integers(0, 9), min_size=1, max_size=8).filter(any))
def test_agrees_with_nltk(counts):
    counts = [*counts, 0]
    reference = WittenBellProbDist(FreqDist({word: n for word, n in enumerate(counts) if n}), bins=len(counts))
    assert term_probabilities(np.array([counts], float))[0] == pytest.approx(
        list(map(reference.prob, range(len(counts))))
    )


def test_max_unseen_keeps_an_unseen_term_below_a_seen_one():
    counts = np.array([[1.0, 1.0, 1.0, 0.0]])
    assert term_probabilities(counts)[0] == pytest.approx([1 / 6, 1 / 6, 1 / 6, 3 / 6])
    assert term_probabilities(counts, max_unseen=0.2)[0] == pytest.approx(np.array([1, 1, 1, 0.2]) / 3.2)


def test_focus_silences_a_word_that_is_spread_evenly():
    three_to_one, four_to_one = 1 + 0.75 * log2(0.75) + 0.25 * log2(0.25), 1 + 0.8 * log2(0.8) + 0.2 * log2(0.2)
    expected = np.array([0, three_to_one, four_to_one]) * 3 / (three_to_one + four_to_one)
    assert term_focus(np.array([[0.2, 0.6, 0.1], [0.2, 0.2, 0.4]]), 1) == pytest.approx(expected, abs=1e-12)


def test_partial_fits_add_up_to_a_whole_one():
    parts = WittenBellNB().partial_fit(X[:1], Y[:1], classes=["a", "b"]).partial_fit(sparse.csr_array(X[1:]), Y[1:])
    assert parts.predict_proba(X) == pytest.approx(WittenBellNB().fit(X, Y).predict_proba(X))
    with pytest.raises(ValueError, match="not among the classes"):
        parts.partial_fit(X[:1], ["c"])


def test_ami_worked_by_hand():
    of_class = -(2 / 3 * log2(2 / 3) + 1 / 3 * log2(1 / 3))
    assert AMISelector().fit(X, Y).scores_ == pytest.approx([of_class, of_class - 2 / 3, of_class, of_class])


@quick
@given(arrays(np.int64, (12, 4), elements=st.integers(0, 2)), arrays(np.int64, 12, elements=st.integers(0, 2)))
def test_ami_is_the_mutual_information_of_presence(counts, classes):
    expected = [mutual_info_score(classes, column > 0) / np.log(2) for column in counts.T]
    assert average_mutual_information(sparse.csr_array(counts), classes) == pytest.approx(expected, abs=1e-9)


def test_selector_keeps_the_best_columns():
    assert AMISelector(3).fit(X, Y).get_support().tolist() == [True, False, True, True]
    with pytest.raises(ValueError, match="positive"):
        AMISelector(0).fit(X, Y)


def test_both_work_in_a_searched_pipeline(rows):
    pipeline = make_pipeline(CountVectorizer(), AMISelector(), WittenBellNB())
    search = GridSearchCV(pipeline, {"amiselector__k": [1, 24]}, cv=3).fit(*zip(*rows, strict=True))
    assert search.best_params_ == {"amiselector__k": 24}
    assert search.predict(["clutch and brake repairs"]).tolist() == ["garage"]
