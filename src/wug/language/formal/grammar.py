"""Context-free grammars as a spec writes them: `{S: ["( S ) S", ""]}`."""

import math
from collections.abc import Callable, Mapping, Sequence

from wug.core.errors import WugError

MAX_SYMBOLS = 10_000
"""In all the rules together."""
MAX_DEPTH = 100
MAX_STEPS = 1000
"""After this many expansions, a derivation ends by the shortest way."""
MAX_SHORTEST = 1000
"""The most terminals in any rule's shortest string."""

Alternative = tuple[str, ...]


class Grammar:
    def __init__(self, rules: Mapping[str, str | Sequence[str]]) -> None:
        """The first rule is the start. An alternative is symbols between spaces; one that has no rule is a terminal."""
        given = {
            name: [tuple(each.split()) for each in ([alternatives] if isinstance(alternatives, str) else alternatives)]
            for name, alternatives in rules.items()
        }
        if not given:
            raise WugError("a grammar needs at least one rule")
        if sum(len(each) + 1 for alternatives in given.values() for each in alternatives) > MAX_SYMBOLS:
            raise WugError(f"a grammar may have {MAX_SYMBOLS:,} symbols in all")
        self.start = next(iter(given))
        self.rules: dict[str, list[Alternative]] = given
        self._refuse_unused_rules()
        self._depths: dict[str, int] = {}
        self._measure_depths()
        for alternatives in self.rules.values():
            alternatives.sort(key=lambda each: (self.depth(each), len(each)))
        self._refuse_long_strings()

    @property
    def terminals(self) -> list[str]:
        symbols = (symbol for alternatives in self.rules.values() for each in alternatives for symbol in each)
        return [symbol for symbol in dict.fromkeys(symbols) if symbol not in self.rules]

    def depth(self, alternative: Alternative) -> float:
        """How many more levels of rules the shallowest derivation of these symbols has."""
        return max((self._depths.get(symbol, math.inf) for symbol in alternative if symbol in self.rules), default=0)

    def derive(self, choose: Callable[[int], int], max_depth: int = 10) -> list[str]:
        """The terminals of one derivation, at most `max_depth` rules deep.

        `choose(n)` picks one of n alternatives. They come shallowest first, so 0 always leads to a simple string.
        """
        if not (least := self._depths[self.start]) <= max_depth <= MAX_DEPTH:
            raise WugError(f"the depth for this grammar must be from {least} to {MAX_DEPTH}, not {max_depth}")
        terminals, pending, steps = [], [(self.start, max_depth)], 0
        while pending:
            symbol, room = pending.pop()
            if symbol not in self.rules:
                terminals.append(symbol)
                continue
            steps += 1
            fitting = [each for each in self.rules[symbol] if self.depth(each) < room]
            chosen = fitting[choose(len(fitting)) if len(fitting) > 1 and steps <= MAX_STEPS else 0]
            pending.extend((each, room - 1) for each in reversed(chosen))
        return terminals

    def _refuse_unused_rules(self) -> None:
        """A misspelt rule name would otherwise become a terminal in silence."""
        reached = frontier = {self.start}
        while frontier:
            used = {symbol for name in frontier for each in self.rules[name] for symbol in each}
            frontier = (used & self.rules.keys()) - reached
            reached = reached | frontier
        for name in self.rules:
            if name not in reached:
                raise WugError(f"the rule {name!r} is never reached from {self.start!r}; put spaces between symbols")

    def _measure_depths(self) -> None:
        for level in range(1, MAX_DEPTH + 1):
            waiting = [name for name in self.rules if name not in self._depths]
            self._depths |= {name: level for name in waiting if any(self.depth(x) < level for x in self.rules[name])}
        for name in self.rules:
            if name not in self._depths:
                raise WugError(f"the rule {name!r} does not end within {MAX_DEPTH} levels; give it a way to stop")

    def _refuse_long_strings(self) -> None:
        sizes: dict[str, int] = {}
        for name in self._depths:
            sizes[name] = sum(sizes.get(symbol, 1) for symbol in self.rules[name][0]) or 1
            if sizes[name] > MAX_SHORTEST:
                raise WugError(f"the simplest string of the rule {name!r} has over {MAX_SHORTEST:,} symbols, the limit")
