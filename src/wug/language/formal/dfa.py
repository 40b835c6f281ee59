"""Deterministic finite automata: regular languages, and what extraction finds."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import TypeVar

from wug.core.errors import WugError
from wug.language.formal.language import Walked

S = TypeVar("S", bound=Hashable)

MAX_STATES = 2000


class Dfa(Walked[int]):
    start = 0

    def __init__(self, alphabet: str, table: Sequence[Sequence[int]], accepting: frozenset[int]) -> None:
        """`table[state][i]` is the state after the alphabet's symbol i. Dead states are in it too."""
        self.alphabet = alphabet
        self.table = [dict(zip(alphabet, row, strict=True)) for row in table]
        self.accepting = accepting
        self._ending_in = [accepting]

    @classmethod
    def explore(cls, alphabet: str, start: S, step: Callable[[S, str], S], is_final: Callable[[S], bool]) -> "Dfa":
        """The automaton of the states that `step` reaches, numbered breadth-first."""
        states, numbers, table = [start], {start: 0}, []
        for state in states:
            successors = [step(state, symbol) for symbol in alphabet]
            for after in successors:
                if numbers.setdefault(after, len(states)) == len(states):
                    states.append(after)
            if len(states) > MAX_STATES:
                raise WugError(f"this language needs an automaton of more than {MAX_STATES:,} states, the limit")
            table.append([numbers[after] for after in successors])
        return cls(alphabet, table, frozenset(numbers[state] for state in states if is_final(state)))

    @classmethod
    def random(cls, size: int, alphabet: str, rng: Random) -> "Dfa":
        """A minimal automaton of exactly this many states."""
        while True:
            table = [[rng.randrange(size) for _ in alphabet] for _ in range(size)]
            drawn = cls(alphabet, table, frozenset(state for state in range(size) if rng.random() < 0.5)).minimal()
            if len(drawn) == size:
                return drawn

    def __len__(self) -> int:
        return len(self.table)

    def step(self, state: int, symbol: str) -> int | None:
        after = self.table[state][symbol]
        return after if after in self.live else None

    def is_final(self, state: int) -> bool:
        return state in self.accepting

    def can_end(self, state: int, remaining: int) -> bool:
        while len(self._ending_in) <= remaining:
            self._ending_in.append(self._before(self._ending_in[-1]))
        return state in self._ending_in[remaining]

    @cached_property
    def live(self) -> frozenset[int]:
        """The states from which an accepting one can be reached."""
        found = frontier = self.accepting
        while frontier := self._before(frontier) - found:
            found |= frontier
        return found

    def minimal(self) -> "Dfa":
        """Moore's algorithm. Two minimal automata of one language have the same table."""
        blocks = [int(state in self.accepting) for state in range(len(self))]
        while True:
            numbers: dict[tuple[int, ...], int] = {}
            signatures = [(blocks[n], *(blocks[after] for after in row.values())) for n, row in enumerate(self.table)]
            refined = [numbers.setdefault(signature, len(numbers)) for signature in signatures]
            if len(numbers) == len(set(blocks)):
                break
            blocks = refined
        example = {block: state for state, block in enumerate(blocks)}
        return Dfa.explore(
            self.alphabet,
            blocks[0],
            lambda block, symbol: blocks[self.table[example[block]][symbol]],
            lambda block: example[block] in self.accepting,
        )

    def distinguishing_suffix(self, first: int, second: int) -> str | None:
        """The shortest string that is accepted from just one of two states."""
        paths = [("", first, second)]
        seen = {(first, second)}
        for text, one, other in paths:
            if (one in self.accepting) != (other in self.accepting):
                return text
            for symbol in self.alphabet:
                if (pair := (self.table[one][symbol], self.table[other][symbol])) not in seen:
                    seen.add(pair)
                    paths.append((text + symbol, *pair))
        return None

    def labelled_edges(self) -> Iterator[tuple[int, int, str]]:
        """Each pair of joined states once, with all the symbols that lead from one to the other."""
        for state, row in enumerate(self.table):
            for after in dict.fromkeys(row.values()):
                yield state, after, "".join(symbol for symbol in row if row[symbol] == after)

    @cached_property
    def _predecessors(self) -> list[set[int]]:
        found: list[set[int]] = [set() for _ in self.table]
        for state, row in enumerate(self.table):
            for after in row.values():
                found[after].add(state)
        return found

    def _before(self, states: frozenset[int]) -> frozenset[int]:
        return frozenset().union(*(self._predecessors[state] for state in states))
