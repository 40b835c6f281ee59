"""A model's verdicts on strings, as extraction needs them: in batches and remembered, or state by state."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wug.language.formal.language import Language
from wug.models.symbols import Array, Machine

FIRST_BATCH = 16
LARGEST_BATCH = 8192
SECONDS_PER_BATCH = 0.2


class OutOfTime(Exception):
    pass


class Verdicts:
    """Asks about each string once, and notes every one on which the model contradicts the target."""

    def __init__(self, accepts: Callable[[Sequence[str]], Iterable[bool]], target: Language[Any]) -> None:
        self._accepts = accepts
        self._target = target
        self._batch = FIRST_BATCH
        self._deadline = math.inf
        self.known: dict[str, bool] = {}
        self.mistakes: list[str] = []

    def __call__(self, texts: Sequence[str]) -> list[bool]:
        missing = [text for text in dict.fromkeys(texts) if text not in self.known]
        while missing:
            self.check_time()
            batch, missing, started = missing[: self._batch], missing[self._batch :], time.monotonic()
            self.known.update(zip(batch, self._accepts(batch), strict=True))
            self.mistakes += [text for text in batch if self.known[text] != (text in self._target)]
            # A slow model keeps small batches, so that it cannot overrun the deadline by much.
            if len(batch) == self._batch < LARGEST_BATCH and time.monotonic() - started < SECONDS_PER_BATCH:
                self._batch *= 2
        return [self.known[text] for text in texts]

    def allow(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def contradicting(self, language: Language[Any], texts: Sequence[str]) -> str | None:
        """The shortest of these strings on which the model and this language differ."""
        differing = (text for text, verdict in zip(texts, self(texts), strict=True) if verdict != (text in language))
        return min(differing, key=len, default=None)


@dataclass(frozen=True)
class RecurrentAcceptor:
    """A language model accepts a string if it allows each symbol and then the end, so its state gains one unit, which
    says that it has allowed every symbol so far. Once that is off, the rest no longer matters and is zeroed."""

    machine: Machine
    alphabet: str
    """The part of the machine's alphabet to explore."""
    threshold: float | None
    """None for a machine that is an acceptor already."""

    def start(self) -> Array:
        return self.machine.start() if self.threshold is None else np.append(self.machine.start(), np.float32(1))

    def successors(self, states: Array) -> Array:
        """[state, symbol, unit]"""
        symbols = np.tile([self.machine.alphabet.index(symbol) for symbol in self.alphabet], len(states))
        before = states.repeat(len(self.alphabet), axis=0)
        if self.threshold is None:
            after = self.machine.step(before, symbols)
        else:
            alive = self._allows(before, symbols + 1)[:, None]
            after = np.hstack([self.machine.step(before[:, :-1], symbols), alive]) * alive
        return after.reshape(len(states), len(self.alphabet), -1)

    def accepting(self, states: Array) -> Array:
        if self.threshold is None:
            return np.asarray(self.machine.outputs(states).argmax(axis=1) == 1)
        return self._allows(states, np.zeros(len(states), dtype=int))

    def _allows(self, states: Array, columns: Array) -> Array:
        chances = np.exp(self.machine.outputs(states[:, :-1])[np.arange(len(states)), columns])
        return np.asarray((chances > self.threshold) & (states[:, -1] > 0))
