"""Jacovi et al.'s (2018) study of all the filters of one network."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wug.analysis.filters import Filter, NegativeNgram, Ngrams, families, negative_ngrams, threshold
from wug.analysis.splits import Array
from wug.models.inside.convolutions import Dissection


class Profile(NamedTuple):
    detector: Filter
    corpus: Ngrams
    winners: Array
    """The n-gram that it takes from each text."""
    label: int
    threshold: float

    @property
    def scores(self) -> Array:
        return self.detector.scores(self.winners)

    @property
    def fires(self) -> Array:
        return self.scores >= self.threshold

    @property
    def best_found(self) -> Array:
        return np.asarray(self.winners[self.scores.argmax()])

    @property
    def best_possible(self) -> Array:
        return self.detector.best_possible(np.unique(self.corpus.distinct))

    def families(self) -> list[Array]:
        return families(self.detector, self.winners[self.fires])

    def negative_ngrams(self) -> list[NegativeNgram]:
        return negative_ngrams(self.detector, self.corpus, self.threshold)


def predictions(network: Dissection, pooled: Array) -> Array:
    return np.asarray((pooled @ network.weights.T + network.biases).argmax(1))


def profiles(
    network: Dissection, fit_on: Array, purity: float, rng: np.random.Generator | None = None
) -> Iterator[Profile]:
    """Each filter, with a threshold fitted on some of the texts. Given `rng`, its weights are shuffled: the control."""
    predicted, labels = predictions(network, network.pooled)[fit_on], iter(network.weights.argmax(0))
    for weights, biases, texts in network.convolutions:
        corpus = Ngrams(texts, weights.shape[2])
        for kernel, bias, label in zip(weights, biases, labels, strict=False):
            used = rng.permutation(kernel.ravel()).reshape(kernel.shape) if rng else kernel
            detector = Filter.of(network.embeddings, used, bias)
            winners = corpus.winners(detector)
            cutoff = threshold(detector.scores(winners[fit_on]), predicted == label, purity)
            yield Profile(detector, corpus, winners, int(label), cutoff)
