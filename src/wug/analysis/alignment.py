"""Does an attention head follow a dependency relation? (Clark et al. 2019)"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wug.analysis.splits import Array

NOWHERE = -1
DIRECTIONS = ("dependent to head", "head to dependent")


class Arc(NamedTuple):
    sentence: int
    dependent: int
    head: int


class Alignment(NamedTuple):
    accuracy: float
    """Of the head and direction that were best on other arcs."""
    direction: int
    layer: int
    head: int
    offset_accuracy: float
    """The control: the dependent's head is always `offset` words away."""
    offset: int
    by_head: Array
    """Every head's accuracy in the chosen direction."""


def most_attended(attention: Array) -> Array:
    """For each word, the other word that gets most of its attention. There is none if two tie, or none gets any."""
    others = attention * (1 - np.eye(attention.shape[-1], dtype=attention.dtype))
    highest = others.max(-1, keepdims=True)
    alone = (others >= highest * (1 - 1e-5)).sum(-1) == 1
    return np.where(alone & (highest[..., 0] > 0), others.argmax(-1), NOWHERE)


def align(attended: Sequence[Array], choose_on: Sequence[Arc], test_on: Sequence[Arc]) -> Alignment:
    """`attended` holds `most_attended` for each sentence, by layer, head and word."""

    def accuracies(arcs: Sequence[Arc]) -> Array:
        hits = [
            [attended[sentence][..., dependent] == head, attended[sentence][..., head] == dependent]
            for sentence, dependent, head in arcs
        ]
        return np.asarray(np.mean(hits, axis=0))

    chosen, tested = accuracies(choose_on), accuracies(test_on)
    direction, layer, head = map(int, np.unravel_index(chosen.argmax(), chosen.shape))
    [(offset, _)] = Counter(arc.head - arc.dependent for arc in choose_on).most_common(1)
    at_offset = float(np.mean([arc.head - arc.dependent == offset for arc in test_on]))
    return Alignment(
        float(tested[direction, layer, head]), direction, layer, head, at_offset, offset, tested[direction]
    )
