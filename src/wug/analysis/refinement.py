"""The equivalence oracle of Weiss, Goldberg & Yahav (2018): explore a recurrent network's states, cell by cell."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from wug.analysis.acceptors import RecurrentAcceptor, Verdicts
from wug.core.errors import needing_extra
from wug.language.formal.dfa import Dfa
from wug.models.symbols import Array

Cell = tuple[Hashable, ...]
Split = Callable[[Array], Hashable]

FIRST_SPLIT_DIMENSIONS = 10
SVM_PENALTY = 1e4


class Visit(NamedTuple):
    path: str
    vector: Array
    state: int
    """Of the hypothesis."""


class Partition:
    """A decision tree over state vectors, which starts as one cell."""

    def __init__(self) -> None:
        self._splits: dict[Cell, Split] = {}

    def cell(self, vector: Array) -> Cell:
        cell: Cell = ()
        while split := self._splits.get(cell):
            cell += (split(vector),)
        return cell

    def isolate(self, vector: Array, others: Array) -> None:
        """Divide the cell that holds them all."""
        split = _by_svm(vector, others) if self._splits else _by_midpoints(vector, others)
        if all(split(other) == split(vector) for other in others):
            split = _by_distance(vector, others)
        self._splits[self.cell(vector)] = split


class RefinementOracle:
    def __init__(self, acceptor: RecurrentAcceptor, verdicts: Verdicts) -> None:
        self._acceptor = acceptor
        self._verdicts = verdicts
        self._partition = Partition()

    def __call__(self, hypothesis: Dfa) -> str | None:
        while isinstance(found := self._explore(hypothesis), tuple):
            visit, earlier = found
            suffix = hypothesis.distinguishing_suffix(visit.state, earlier[0].state) or ""
            candidates = [each.path + suffix for each in (*earlier, visit)]
            if (counterexample := self._verdicts.contradicting(hypothesis, candidates)) is not None:
                return counterexample
            self._partition.isolate(visit.vector, np.stack([each.vector for each in earlier]))
        return found

    def _explore(self, hypothesis: Dfa) -> str | tuple[Visit, list[Visit]] | None:
        """Walk network and hypothesis together, breadth-first, expanding each cell once.

        Gives a counterexample; or a visit to a cell, with the earlier ones that met another state there.
        """
        visits: dict[Cell, list[Visit]] = {}
        level = [Visit("", self._acceptor.start(), hypothesis.start)]
        while level:
            self._verdicts.check_time()
            accepted = self._acceptor.accepting(np.stack([visit.vector for visit in level]))
            differing = [x.path for x, yes in zip(level, accepted, strict=True) if yes != hypothesis.is_final(x.state)]
            if (counterexample := self._verdicts.contradicting(hypothesis, differing)) is not None:
                return counterexample
            fresh = []
            for visit in level:
                earlier = visits.setdefault(self._partition.cell(visit.vector), [])
                if not earlier:
                    fresh.append(visit)
                elif earlier[0].state != visit.state:
                    return visit, earlier
                earlier.append(visit)
            level = self._successors(fresh, hypothesis) if fresh else []
        return None

    def _successors(self, visits: list[Visit], hypothesis: Dfa) -> list[Visit]:
        vectors = self._acceptor.successors(np.stack([visit.vector for visit in visits]))
        return [
            Visit(visit.path + symbol, vector, hypothesis.table[visit.state][symbol])
            for visit, row in zip(visits, vectors, strict=True)
            for symbol, vector in zip(self._acceptor.alphabet, row, strict=True)
        ]


def _by_midpoints(vector: Array, others: Array) -> Split:
    mean = others.mean(axis=0)
    dimensions = np.argsort(-np.abs(vector - mean))[:FIRST_SPLIT_DIMENSIONS]
    midpoints = (vector + mean)[dimensions] / 2
    return lambda each: (each[dimensions] > midpoints).tobytes()


def _by_svm(vector: Array, others: Array) -> Split:
    with needing_extra("analysis"):
        from sklearn.svm import SVC

    gamma = 1 / len(vector)
    svm = SVC(C=SVM_PENALTY, gamma=gamma).fit(np.vstack([others, vector]), [0] * len(others) + [1])
    # For one vector, SVC.predict spends a hundred times as long checking its input as deciding.
    supports, weights, bias = svm.support_vectors_, svm.dual_coef_[0], svm.intercept_[0]
    return lambda each: weights @ np.exp(-gamma * np.square(supports - each).sum(axis=1)) + bias > 0


def _by_distance(vector: Array, others: Array) -> Split:
    """For a vector so near the others that the SVM gives up on it."""
    radius = np.linalg.norm(others - vector, axis=1).max() / 2
    return lambda each: np.linalg.norm(each - vector) <= radius
