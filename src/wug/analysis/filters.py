"""What the filters of a max-pooled text CNN detect (Jacovi et al. 2018)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wug.analysis.splits import Array
from wug.core.errors import needing_extra

STRONG_NGRAMS = 20
CLUSTERED_NGRAMS = 300
CLUSTER_SEEDS = 40


class NegativeNgram(NamedTuple):
    """A corpus n-gram that falls below the threshold because of one word, where a strong n-gram has another."""

    strong: tuple[int, ...]
    weak: tuple[int, ...]
    slot: int
    activation: float


@dataclass(frozen=True)
class Filter:
    slots: Array
    """What each word of the vocabulary adds in each slot."""
    bias: float

    @classmethod
    def of(cls, embeddings: Array, weights: Array, bias: float) -> "Filter":
        """`weights` are by embedding dimension and slot, as in a convolution."""
        return cls(embeddings @ weights, float(bias))

    @property
    def width(self) -> int:
        return int(self.slots.shape[1])

    def activations(self, ngrams: Array) -> Array:
        return np.asarray(self.slots[ngrams, np.arange(self.width)])

    def scores(self, ngrams: Array) -> Array:
        return np.asarray(self.activations(ngrams).sum(-1) + self.bias)

    def best_possible(self, vocabulary: Array) -> Array:
        """The n-gram of the best word for each slot, which no text need contain."""
        return np.asarray(vocabulary[self.slots[vocabulary].argmax(0)])


class Ngrams:
    """Every n-gram of a corpus of token ids, each text padded as its network pads it."""

    def __init__(self, texts: Sequence[Array], width: int) -> None:
        windows = [sliding_window_view(text, width) for text in texts]
        self.all = np.concatenate(windows)
        self._starts = np.cumsum([0, *map(len, windows[:-1])])

    @cached_property
    def distinct(self) -> Array:
        return np.unique(self.all, axis=0)

    def winners(self, detector: Filter) -> Array:
        """The n-gram that max-pooling takes from each text."""
        by_text = np.split(detector.scores(self.all), self._starts[1:])
        return np.asarray(self.all[self._starts + [scores.argmax() for scores in by_text]])


def threshold(scores: Array, agrees: Array, purity: float) -> float:
    """The lowest positive score from which the share of texts that get the filter's class reaches `purity`.

    It is infinite for a filter that never gets there.
    """
    order = np.argsort(-scores)
    ranked, shares = scores[order], np.cumsum(agrees[order]) / np.arange(1, len(order) + 1)
    last_of_its_score = np.append(ranked[:-1] > ranked[1:], True)
    return float(ranked[last_of_its_score & (shares >= purity) & (ranked > 0)].min(initial=np.inf))


def families(detector: Filter, ngrams: Array) -> list[Array]:
    """The n-grams, clustered by how their score is spread over the slots. The largest cluster comes first."""
    with needing_extra("analysis"):
        from sklearn.cluster import MeanShift, estimate_bandwidth

    if len(ngrams) == 0:
        return []
    ngrams = ngrams[:: -(-len(ngrams) // CLUSTERED_NGRAMS)]
    points = detector.activations(ngrams)
    # The floor keeps one tight cloud from being cut up.
    bandwidth = max(estimate_bandwidth(points), 0.25 * float(np.linalg.norm(points, axis=1).mean()), 1e-9)
    labels = MeanShift(bandwidth=bandwidth, seeds=points[:: -(-len(points) // CLUSTER_SEEDS)]).fit_predict(points)
    return sorted((ngrams[labels == label] for label in np.unique(labels)), key=len, reverse=True)


def negative_ngrams(detector: Filter, corpus: Ngrams, cutoff: float) -> list[NegativeNgram]:
    """One for each word and slot that suppresses a strong n-gram, the most negative first."""
    found = sorted(_suppressed(detector, corpus.distinct, cutoff), key=lambda each: each.activation)
    first: dict[tuple[int, int], NegativeNgram] = {}
    for each in found:
        first.setdefault((each.slot, each.weak[each.slot]), each)
    return list(first.values())


def _suppressed(detector: Filter, ngrams: Array, cutoff: float) -> Iterator[NegativeNgram]:
    scores = detector.scores(ngrams)
    strongest = np.argsort(-scores)[:STRONG_NGRAMS]
    below = ngrams[scores < cutoff]
    for strong in ngrams[strongest[scores[strongest] >= cutoff]]:
        for weak in below[(below != strong).sum(1) == 1]:
            slot = int((weak != strong).argmax())
            activation = float(detector.activations(weak)[slot])
            # A word that merely adds too little is no negative evidence: without it, the n-gram must pass.
            if detector.scores(weak) - activation >= cutoff:
                yield NegativeNgram(tuple(strong.tolist()), tuple(weak.tolist()), slot, activation)
