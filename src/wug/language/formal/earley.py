"""The language of a context-free grammar, read symbol by symbol with Earley's algorithm."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from wug.language.formal.grammar import Grammar
from wug.language.formal.language import Language, checked_alphabet

Symbols = tuple[str | int, ...]
"""Characters, and rules by number."""
ROOT = -1


class Item(NamedTuple):
    rule: int
    rest: Symbols
    origin: "Column"


@dataclass(eq=False)
class Column:
    """What is known after a prefix."""

    waiting: dict[str | int, list[Item]] = field(default_factory=lambda: defaultdict(list))
    is_final: bool = False


class ContextFree(Language[Column]):
    """Each character of a terminal is one symbol."""

    max_length = 200
    """Parsing takes cubic time at worst."""

    def __init__(self, grammar: Grammar) -> None:
        numbers = {name: number for number, name in enumerate(grammar.rules)}
        self._rules: list[list[Symbols]] = [
            [tuple(part for each in one for part in ([numbers[each]] if each in numbers else each)) for one in rule]
            for rule in grammar.rules.values()
        ]
        self.alphabet = checked_alphabet("".join(grammar.terminals))
        self._lengths = [0] * len(self._rules)
        """For each rule, bit n says that it derives a string of n symbols."""
        while (lengths := list(map(self._lengths_of_rule, self._rules))) != self._lengths:
            self._lengths = lengths
        self._known_lengths = cache(self._lengths_of)
        self.start = Column()
        self._fill(self.start, [Item(ROOT, (0,), self.start)])

    def step(self, state: Column, symbol: str) -> Column | None:
        if symbol not in state.waiting:
            return None
        return self._fill(Column(), list(map(_advanced, state.waiting[symbol])))

    def is_final(self, state: Column) -> bool:
        return state.is_final

    def _fill(self, column: Column, agenda: list[Item]) -> Column:
        seen = set()
        while agenda:
            if (item := agenda.pop()) in seen:
                continue
            seen.add(item)
            if not item.rest:
                column.is_final |= item.rule == ROOT
                agenda.extend(map(_advanced, item.origin.waiting.get(item.rule, ())))
                continue
            wanted = item.rest[0]
            if isinstance(wanted, int):
                if wanted not in column.waiting:
                    agenda.extend(Item(wanted, alternative, column) for alternative in self._rules[wanted])
                # An empty rule may have been completed before this item came to wait for it.
                if self._lengths[wanted] & 1:
                    agenda.append(_advanced(item))
            column.waiting[wanted].append(item)
        return column

    def _sample(self, length: int, rng: Random) -> str | None:
        if not self._derives((0,), length):
            return None
        text = ""
        pending: list[tuple[Symbols, int]] = [((0,), length)]
        while pending:
            symbols, size = pending.pop()
            if not size:
                continue
            first, rest = symbols[:1], symbols[1:]
            if rest:
                cuts = [cut for cut in range(size + 1) if self._derives(first, cut) and self._derives(rest, size - cut)]
                cut = rng.choice(cuts)
                pending += [(rest, size - cut), (first, cut)]
            elif isinstance(symbols[0], str):
                text += symbols[0]
            else:
                pending.append((rng.choice([x for x in self._rules[symbols[0]] if self._derives(x, size)]), size))
        return text

    def _derives(self, symbols: Symbols, length: int) -> bool:
        return bool(self._known_lengths(symbols) >> length & 1)

    def _lengths_of_rule(self, alternatives: list[Symbols]) -> int:
        lengths = 0
        for alternative in alternatives:
            lengths |= self._lengths_of(alternative)
        return lengths

    def _lengths_of(self, symbols: Symbols) -> int:
        lengths = 1
        for symbol in symbols:
            own, sums = 0b10 if isinstance(symbol, str) else self._lengths[symbol], 0
            while own:
                sums |= lengths * (lowest := own & -own)
                own ^= lowest
            lengths = sums & (2 << self.max_length) - 1
        return lengths


def _advanced(item: Item) -> Item:
    return Item(item.rule, item.rest[1:], item.origin)
