"""Counting units (Weiss, Goldberg & Yahav 2018): state units that follow the difference between two symbols' counts."""

from collections.abc import Sequence

import numpy as np

from wug.models.symbols import Array, Machine


def trajectories(machine: Machine, texts: Sequence[str]) -> list[Array]:
    """For each text, the state before its first symbol and after each."""
    states = np.tile(machine.start(), (len(texts), 1))
    paths = [[state] for state in states]
    for position in range(max(map(len, texts))):
        going = [index for index, text in enumerate(texts) if position < len(text)]
        symbols = np.array([machine.alphabet.index(texts[index][position]) for index in going])
        after = machine.step(np.stack([paths[index][-1] for index in going]), symbols)
        for index, state in zip(going, after, strict=True):
            paths[index].append(state)
    return [np.stack(path) for path in paths]


def running_count(text: str, up: str, down: str) -> Array:
    return np.cumsum([0, *((symbol == up) - (symbol == down) for symbol in text)])


def correlations(units: Array, count: Array) -> Array:
    """Pearson's r between each column and the count, and 0 where either never varies."""
    centred, target = units - units.mean(axis=0, dtype=float), count - count.mean()
    norms = np.linalg.norm(centred, axis=0) * np.linalg.norm(target)
    return np.asarray(np.divide(target @ centred, norms, out=np.zeros(len(norms)), where=norms > 1e-9))


def memoryless_units(text: str, alphabet: str) -> Array:
    """The control: units that know only the position, or only the last symbol."""
    last = [[False, *(symbol == each for symbol in text)] for each in alphabet]
    return np.column_stack([np.arange(len(text) + 1), *last])
