"""Representational similarity analysis: do two descriptions of the same items share a geometry? (Kriegeskorte 2008)"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import pdist, squareform
from scipy.stats import rankdata

from wug.analysis.splits import Array
from wug.core.errors import WugError

PERMUTATIONS = 199
DIGITS = 5


def spearman(first: Array, second: Array) -> Array:
    """Rank correlation along the last axis, or NaN where either side is constant."""
    return np.asarray(np.vecdot(_unit(rankdata(first, axis=-1)), _unit(rankdata(second, axis=-1))))


def dissimilarities(vectors: Array, metric: str = "cosine") -> Array:
    """Rounded to float32's reach, so that ranks never come from rounding error."""
    distances = np.nan_to_num(pdist(vectors, metric), nan=1.0)
    unit = 1.0 if metric == "cosine" else np.linalg.norm(vectors, axis=1).max() or 1.0
    return np.asarray(squareform(np.round(distances / unit, DIGITS)))


def surface_dissimilarities(sentences: Sequence[Sequence[str]]) -> list[Array]:
    """The controls for sentences: how they differ in length, and how few words they share."""
    lengths = np.array([len(words) for words in sentences])
    bags = [set(words) for words in sentences]
    overlap = np.array([[len(one & other) / len(one | other) for other in bags] for one in bags])
    return [np.abs(lengths[:, None] - lengths), 1 - overlap]


class Geometry:
    """The ranked dissimilarities within blocks of items: one block of sentences, or each sentence's words.

    The diagonal is left out. Both triangles are kept, which changes nothing for a symmetric matrix.
    """

    def __init__(self, blocks: Sequence[Array]) -> None:
        self.sizes = [len(block) for block in blocks]
        self.ranks = _unit(rankdata(np.concatenate([block[_off_diagonal(len(block))] for block in blocks])))
        self.is_constant = bool(np.isnan(self.ranks).any())

    def similarity(self, other: "Geometry", controls: Sequence["Geometry"] = ()) -> float:
        """Spearman's correlation, partial if there are controls. It is 0 where they leave nothing to explain."""
        if self.is_constant or other.is_constant:
            raise WugError("all items are equally far apart, so there is no geometry to compare")
        return float(np.nan_to_num(self._residual(controls) @ other._residual(controls)))

    def p_value(self, other: "Geometry", controls: Sequence["Geometry"], seed: int) -> float:
        """Pairs that share an item are not independent, so it is items that are permuted."""
        rng = np.random.default_rng(seed)
        mine, theirs = np.nan_to_num(self._residual(controls)), np.nan_to_num(other._residual(controls))
        ends = np.cumsum([size * (size - 1) for size in self.sizes])[:-1]
        null = np.zeros(PERMUTATIONS)
        for size, moved, fixed in zip(self.sizes, np.split(mine, ends), np.split(theirs, ends), strict=True):
            block, pairs = np.zeros((size, size)), _off_diagonal(size)
            block[pairs] = moved
            orders = (rng.permutation(size) for _ in range(PERMUTATIONS))
            null += [block[order][:, order][pairs] @ fixed for order in orders]
        return float((1 + np.sum(null >= mine @ theirs - 1e-12)) / (1 + PERMUTATIONS))

    def _residual(self, controls: Sequence["Geometry"]) -> Array:
        if not (varying := [control.ranks for control in controls if not control.is_constant]):
            return self.ranks
        basis = np.stack(varying, axis=1)
        return _unit(self.ranks - basis @ np.linalg.lstsq(basis, self.ranks)[0])


def _off_diagonal(size: int) -> Array:
    return ~np.eye(size, dtype=bool)


def _unit(values: Array) -> Array:
    centred = values - values.mean(axis=-1, keepdims=True)
    norm = np.linalg.norm(centred, axis=-1, keepdims=True)
    return np.asarray(centred / np.where(norm > 1e-9, norm, np.nan))
