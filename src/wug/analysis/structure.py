"""The structural probe: is the parse tree in the geometry of the word vectors? (Hewitt & Manning 2019)"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from scipy.sparse.csgraph import minimum_spanning_tree
from torch.nn.utils.rnn import pad_sequence

from wug.analysis.fitting import fit, seeded
from wug.analysis.rsa import spearman
from wug.analysis.splits import Array, Split
from wug.analysis.trees import Edge, Tree

WORDS_PER_BATCH = 400
SCORED_LENGTHS = range(5, 51)

T = TypeVar("T")
Geometry = Callable[[torch.Tensor], torch.Tensor]


def squared_distances(points: torch.Tensor) -> torch.Tensor:
    norms = squared_norms(points)
    return norms[..., None] + norms[..., None, :] - 2 * points @ points.mT


def squared_norms(points: torch.Tensor) -> torch.Tensor:
    return points.square().sum(-1)


class Batch(NamedTuple):
    vectors: torch.Tensor
    gold: torch.Tensor
    weights: torch.Tensor
    """One over the number of values in the sentence, and zero on padding."""

    def loss(self, geometry: Geometry, projection: Geometry) -> torch.Tensor:
        return ((geometry(projection(self.vectors)) - self.gold).abs() * self.weights).sum()


def batch_of(vectors: Sequence[Array], gold: Sequence[Array]) -> Batch:
    longest = max(map(len, gold))

    def padded(arrays: Iterable[Array]) -> torch.Tensor:
        return torch.tensor(np.stack([np.pad(each, (0, longest - len(each))) for each in arrays]), dtype=torch.float32)

    stacked = pad_sequence([torch.as_tensor(each, dtype=torch.float32) for each in vectors], batch_first=True)
    return Batch(stacked, padded(gold), padded(np.full(each.shape, 1 / each.size) for each in gold))


class Parse(NamedTuple):
    edges: dict[int, set[Edge]]
    """Of each held-out sentence."""
    dev_uuas: float
    uuas: float
    spearman: float


def parse(vectors: Sequence[Array], trees: Sequence[Tree], split: Split, *, rank: int, seed: int) -> Parse:
    """Train the distance probe, and read a tree off it for each held-out sentence."""
    gold = [tree.distances for tree in trees]
    distances = _predict(squared_distances, vectors, gold, split, rank, seed)
    edges = {index: spanning_tree(distances[index], trees[index]) for index in (*split.dev, *split.test)}
    dev, test = (uuas([edges[index] for index in part], _among(trees, part)) for part in (split.dev, split.test))
    return Parse(edges, dev, test, mean_spearman(_among(distances, split.test), _among(gold, split.test)))


def depth_scores(
    vectors: Sequence[Array], trees: Sequence[Tree], split: Split, *, rank: int, seed: int
) -> dict[str, float]:
    """Train the depth probe, and score it on the test sentences."""
    gold = [tree.depths for tree in trees]
    depths = _among(_predict(squared_norms, vectors, gold, split, rank, seed), split.test)
    return {
        "root_accuracy": root_accuracy(depths, _among(trees, split.test)),
        "depth_spearman": mean_spearman(depths, _among(gold, split.test)),
    }


def _among(items: Sequence[T], indices: Array) -> list[T]:
    return [items[index] for index in indices]


def _predict(
    geometry: Geometry, vectors: Sequence[Array], gold: Sequence[Array], split: Split, rank: int, seed: int
) -> list[Array]:
    """Learn the linear map under which `geometry` matches `gold`, and give its values for every sentence."""
    # Some models have a few huge dimensions. Rescaling them is itself linear, so the probe gains no power.
    scale = np.sqrt(np.mean([np.square(vectors[index]).mean(0) for index in split.train], axis=0))
    scaled = [(each / np.where(scale > 0, scale, 1)).astype(np.float32) for each in vectors]

    def batches(part: Array) -> list[Batch]:
        ordered = sorted(part, key=lambda index: len(gold[index]))
        numbers = np.cumsum([len(gold[index]) for index in ordered]) // WORDS_PER_BATCH
        groups = np.split(np.array(ordered), np.flatnonzero(np.diff(numbers)) + 1)
        return [batch_of(_among(scaled, group), _among(gold, group)) for group in groups]

    with seeded(seed):
        projection = torch.nn.Linear(len(scale), rank, bias=False)
        projection.weight.data *= rank**-0.5
        train, dev = batches(split.train), batches(split.dev)
        fit(projection, lambda batch: batch.loss(geometry, projection), train, dev, rate=0.02 / len(scale) ** 0.5)
    with torch.no_grad():
        return [geometry(projection(torch.as_tensor(each))).numpy() for each in scaled]


def spanning_tree(distances: Array, tree: Tree) -> set[Edge]:
    """The minimum spanning tree over the words that are not punctuation."""
    # SciPy reads a zero as no edge at all.
    weights = np.triu(distances[np.ix_(tree.words, tree.words)].astype(float) + 1, k=1)
    rows, columns = minimum_spanning_tree(weights).nonzero()
    return {(tree.words[min(ends)], tree.words[max(ends)]) for ends in zip(rows, columns, strict=True)}


def chain(tree: Tree) -> set[Edge]:
    """The control: each word is joined to the next."""
    return set(itertools.pairwise(tree.words))


def uuas(predicted: Iterable[set[Edge]], trees: Sequence[Tree]) -> float:
    """The share of gold edges that were found, whatever their direction."""
    found = sum(len(edges & tree.edges) for edges, tree in zip(predicted, trees, strict=True))
    return found / max(sum(len(tree.edges) for tree in trees), 1)


def root_accuracy(depths: Sequence[Array], trees: Sequence[Tree]) -> float:
    """How often the root, and no other word, is predicted to be the shallowest."""
    return float(
        np.mean(
            [
                all(depth[tree.root] < depth[word] for word in tree.words if word != tree.root)
                for depth, tree in zip(depths, trees, strict=True)
            ]
        )
    )


def mean_spearman(predicted: Sequence[Array], gold: Sequence[Array]) -> float:
    """Averaged within each sentence length, then over the lengths from 5 to 50. A constant prediction scores 0."""
    by_length = defaultdict(list)
    for guess, truth in zip(predicted, gold, strict=True):
        if len(truth) in SCORED_LENGTHS:
            by_length[len(truth)].append(np.nan_to_num(spearman(guess, truth)).mean())
    return float(np.mean([np.mean(values) for values in by_length.values()]))
