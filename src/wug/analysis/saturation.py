"""Saturation (Merrill 2019): with its weights scaled up, every gate of a recurrent network becomes a step."""

import math
from collections.abc import Sequence

import numpy as np

from wug.analysis.counters import trajectories
from wug.models.symbols import Array, Machine

SCALES = (1, 2, 4, 10, 100, 10_000, 1_000_000)
DECIMALS = 3
"""States that agree to this many places are one."""


def predictions(machine: Machine, texts: Sequence[str], threshold: float) -> list[Array]:
    """After each prefix of each text, which outputs are likelier than the threshold."""
    return [machine.outputs(states) > math.log(threshold) for states in trajectories(machine, texts)]


def agreement_by_scale(machine: Machine, texts: Sequence[str], threshold: float) -> list[float]:
    """For each of SCALES, the share of texts along which every prediction stays as it was."""
    original = predictions(machine, texts, threshold)
    scaled = (predictions(machine.scaled(scale), texts, threshold) for scale in SCALES)
    return [sum(map(np.array_equal, original, each)) / len(texts) for each in scaled]


def states_by_length(machine: Machine, alphabet: str, longest: int, most: int) -> list[int]:
    """How many distinct states all strings of up to each length reach. The list ends early once there are too many."""
    symbols = [machine.alphabet.index(symbol) for symbol in alphabet]
    frontier = machine.start()[None]
    seen, counts = {_identity(frontier[0])}, [1]
    while len(counts) <= longest and len(seen) <= most:
        if len(frontier):
            reached = machine.step(frontier.repeat(len(symbols), axis=0), np.tile(symbols, len(frontier)))
            fresh = {key: state for state in reached if (key := _identity(state)) not in seen}
            seen.update(fresh)
            frontier = np.array(list(fresh.values()))
        counts.append(len(seen))
    return counts


def _identity(state: Array) -> bytes:
    """Adding zero turns -0.0 into 0.0."""
    return bytes((state.round(DECIMALS) + 0.0).tobytes())
