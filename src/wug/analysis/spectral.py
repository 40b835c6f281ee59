"""Spectral extraction of a weighted automaton from any function of strings (Ayache, Eyraud & Goudian 2018)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wug.models.symbols import Array

NOISE = 1e-6
"""Singular values below this share of the largest are float32 rounding, and dividing by them would magnify it."""


@dataclass(frozen=True)
class WeightedAutomaton:
    initial: Array
    transitions: dict[str, Array]
    final: Array

    def __call__(self, texts: Sequence[str]) -> Array:
        values = []
        with np.errstate(over="ignore", invalid="ignore"):
            for text in texts:
                state = self.initial
                for symbol in text:
                    state = state @ self.transitions[symbol]
                values.append(state @ self.final)
        return np.array(values)


class Hankel:
    def __init__(
        self, values: Callable[[Sequence[str]], Array], alphabet: str, prefixes: Sequence[str], suffixes: Sequence[str]
    ) -> None:
        """The first prefix and the first suffix are the empty string."""
        texts = [prefix + middle + suffix for middle in ("", *alphabet) for prefix in prefixes for suffix in suffixes]
        self.strings = list(dict.fromkeys(texts))
        known = dict(zip(self.strings, values(self.strings), strict=True))
        blocks = np.array([known[text] for text in texts], dtype=float).reshape(-1, len(prefixes), len(suffixes))
        self._matrix, self._shifted = blocks[0], dict(zip(alphabet, blocks[1:], strict=True))
        self._left, self._singular, self._right = np.linalg.svd(self._matrix, full_matrices=False)
        self.rank = int((self._singular > NOISE * self._singular[0]).sum())

    def automaton(self, rank: int) -> WeightedAutomaton:
        left, right = self._left[:, :rank].T / self._singular[:rank, None], self._right[:rank].T
        transitions = {symbol: left @ block @ right for symbol, block in self._shifted.items()}
        return WeightedAutomaton(self._matrix[0] @ right, transitions, left @ self._matrix[:, 0])


def basis(texts: Sequence[str], size: int) -> tuple[list[str], list[str]]:
    """The commonest prefixes and suffixes of these strings, each list starting with the empty one."""
    prefixes = Counter(text[:length] for text in texts for length in range(len(text) + 1))
    suffixes = Counter(text[len(text) - length :] for text in texts for length in range(len(text) + 1))
    return [text for text, _ in prefixes.most_common(size)], [text for text, _ in suffixes.most_common(size)]


def fidelity(texts: Sequence[str], values: Array, estimates: Array) -> float:
    """One less the relative error, and at least 0. Each length counts alike, since probabilities shrink with it."""
    by_length = defaultdict(list)
    for index, text in enumerate(texts):
        by_length[len(text)].append(index)
    with np.errstate(all="ignore"):
        errors = [np.abs(values - estimates)[each].sum() / np.abs(values[each]).sum() for each in by_length.values()]
    return float(np.mean([1 - error if error < 1 else 0 for error in errors]))
