"""Balanced brackets: nested (Dyck), or with each type balanced on its own (shuffle-Dyck)."""

import itertools
from random import Random

from wug.core.errors import WugError
from wug.language.formal.language import Walked

PAIRS = ("()", "[]", "{}", "<>", "⟨⟩", "«»")
RISE = 0.75
"""How often a string of a given depth moves towards that depth, and afterwards away from it."""


class Dyck(Walked[str]):
    """The state is the closing brackets that are owed, the innermost last."""

    start = ""

    def __init__(self, types: int) -> None:
        if not 1 <= types <= len(PAIRS):
            raise WugError(f"there are 1 to {len(PAIRS)} types of bracket, not {types}")
        self.alphabet = "".join(PAIRS[:types])
        self.closers = {pair[0]: pair[1] for pair in PAIRS[:types]}

    def step(self, state: str, symbol: str) -> str | None:
        if symbol in self.closers:
            return state + self.closers[symbol]
        return state[:-1] if state.endswith(symbol) else None

    def is_final(self, state: str) -> bool:
        return not state

    def can_end(self, state: str, remaining: int) -> bool:
        return remaining >= len(state) and (remaining - len(state)) % 2 == 0

    def move_group(self, symbol: str, after: str) -> bool:
        return symbol in self.closers

    def sizes(self, member: str) -> dict[str, int]:
        depths = itertools.accumulate(1 if symbol in self.closers else -1 for symbol in member)
        return {"length": len(member), "depth": max(depths, default=0)}

    def sample_by(self, dimension: str, size: int, rng: Random) -> str | None:
        if dimension != "depth":
            return self.sample(size, rng)
        if size > (deepest := self.max_length // 10):
            raise WugError(f"brackets are limited to a depth of {deepest}, not {size:,}")
        text, state, reached = "", self.start, size == 0
        while state or not reached:
            opens = not state or (len(state) < size and (rng.random() < RISE) != reached)
            symbol, state = rng.choice([move for move in self.moves(state) if (move[0] in self.closers) == opens])
            text += symbol
            reached |= len(state) == size
        return text

    def counters(self) -> list[tuple[str, str]]:
        return list(self.closers.items())


class ShuffleDyck(Dyck):
    def step(self, state: str, symbol: str) -> str | None:
        if symbol in self.closers:
            return "".join(sorted(state + self.closers[symbol]))
        return state.replace(symbol, "", 1) if symbol in state else None
