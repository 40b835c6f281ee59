import numpy as np
import pytest
import torch

from wug.analysis.filters import Filter, Ngrams, families, negative_ngrams, threshold

NOT, VERY, QUITE, GOOD, FILM = range(5)


def test_slots_and_bias_give_the_pooled_activation():
    rng = np.random.default_rng(0)
    embeddings, weights, biases = rng.normal(size=(20, 4)), rng.normal(size=(6, 4, 3)), rng.normal(size=6) - 4
    texts = [rng.integers(20, size=length) for length in (3, 5, 9)]
    for kernel, bias in zip(weights, biases, strict=True):
        detector = Filter.of(embeddings, kernel, bias)
        convolved = (torch.conv1d(torch.tensor(embeddings[text].T), torch.tensor(kernel[None])) for text in texts)
        pooled = [float((each + bias).relu().max()) for each in convolved]
        assert np.maximum(detector.scores(Ngrams(texts, 3).winners(detector)), 0) == pytest.approx(pooled)


@pytest.fixture
def good_unless_negated():
    weights = np.zeros((5, 2))
    weights[[NOT, VERY], 0], weights[GOOD, 1] = (-3, 1), 2
    return Filter.of(np.eye(5), weights, bias=0)


def test_a_planted_negative_weight_on_not_is_recovered(good_unless_negated):
    corpus = Ngrams([np.array([word, GOOD, FILM]) for word in (NOT, VERY, QUITE)], width=2)
    assert negative_ngrams(good_unless_negated, corpus, cutoff=2) == [((VERY, GOOD), (NOT, GOOD), 0, -3)]
    assert good_unless_negated.best_possible(np.arange(5)).tolist() == [VERY, GOOD]


def test_a_word_that_only_adds_too_little_is_not_negative(good_unless_negated):
    corpus = Ngrams([np.array([word, GOOD]) for word in (VERY, QUITE)], width=2)
    assert negative_ngrams(good_unless_negated, corpus, cutoff=3) == []


def test_the_threshold_is_the_lowest_score_that_keeps_the_purity():
    scores, agrees = np.array([5.0, 4, 3, 2, 2, 1]), np.array([1, 0, 1, 1, 0, 0], dtype=bool)
    assert [threshold(scores, agrees, purity) for purity in (0.6, 0.7, 1)] == [2, 5, 5]
    assert threshold(scores, ~agrees, purity=0.6) == np.inf


def test_two_patterns_of_slots_are_two_families():
    rng = np.random.default_rng(0)
    detector = Filter(np.repeat([[4.0, 0], [0, 4]], 10, axis=0) + rng.normal(scale=0.1, size=(20, 2)), bias=0)
    early, late = rng.integers(10, size=(60, 2)), rng.integers(10, 20, size=(40, 2))
    assert list(map(len, families(detector, np.vstack([early, late])))) == [60, 40]
    assert len(families(detector, early)) == 1
