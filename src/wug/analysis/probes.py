"""Probing classifiers, and the control task that tells what a probe learns by itself (Hewitt & Liang 2019)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from wug.analysis.fitting import fit, in_batches, seeded
from wug.analysis.splits import Array, Split

BATCH = 128


class Accuracy(NamedTuple):
    dev: float
    test: float


def probe_accuracy(features: Array, labels: Array, split: Split, *, hidden: int = 0, seed: int = 0) -> Accuracy:
    """Train a classifier that is linear, or has one layer of `hidden` units."""
    classes, numbered = np.unique(labels, return_inverse=True)
    with seeded(seed):
        inputs, targets = _standardised(features, split.train), torch.as_tensor(numbered)
        probe = _classifier(inputs.shape[1], hidden, len(classes))

        def loss(batch: torch.Tensor) -> torch.Tensor:
            return nn.functional.cross_entropy(probe(inputs[batch]), targets[batch])

        rate = min(0.03, 0.08 / inputs.shape[1] ** 0.5)
        fit(probe, loss, in_batches(split.train, BATCH), [torch.as_tensor(split.dev)], rate=rate)
        dev, test = ((probe(inputs[part]).argmax(1) == targets[part]).double().mean() for part in split[1:])
    return Accuracy(float(dev), float(test))


def majority_accuracy(labels: Array, split: Split) -> float:
    """The test accuracy of always giving the commonest training label."""
    classes, counts = np.unique(labels[split.train], return_counts=True)
    return float(np.mean(labels[split.test] == classes[counts.argmax()]))


def control_labels(types: Sequence[str], labels: Array, seed: int) -> Array:
    """One fixed random label for each word type, drawn from the distribution of the real labels."""
    distinct, numbered = np.unique(types, return_inverse=True)
    return np.random.default_rng(seed).choice(labels, len(distinct))[numbered]


def _standardised(features: Array, train: Array) -> torch.Tensor:
    inputs = torch.as_tensor(features, dtype=torch.float32)
    spread, mean = torch.std_mean(inputs[train], dim=0)
    # A feature that is constant but for rounding must not be blown up: rounding varies with the length of the text.
    return (inputs - mean) / torch.where(spread > 1e-4 * inputs.abs().mean(), spread, torch.inf)


def _classifier(width: int, hidden: int, classes: int) -> nn.Module:
    if not hidden:
        return nn.Linear(width, classes)
    return nn.Sequential(nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, classes))
