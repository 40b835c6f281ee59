"""What every formal language can say about a string, worked out from one step function."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterator
from random import Random
from typing import Generic, TypeVar

from wug.core.errors import WugError

State = TypeVar("State", bound=Hashable)

END = "<end>"
"""Among the symbols that may come next, it says that the string may stop here."""
MAX_SYMBOLS = 100
EDITS_TRIED = 40


class Language(ABC, Generic[State]):
    """A deterministic machine, whose states may be infinitely many."""

    alphabet: str
    start: State
    max_length = 5000

    @abstractmethod
    def step(self, state: State, symbol: str) -> State | None:
        """The next state, or None if no member of the language begins this way."""

    @abstractmethod
    def is_final(self, state: State) -> bool: ...

    def __contains__(self, text: str) -> bool:
        return self.prefix_membership(text)[-1]

    def states(self, text: str) -> Iterator[State | None]:
        """The state before the first symbol, and after each."""
        state: State | None = self.start
        yield state
        for symbol in text:
            state = None if state is None or symbol not in self.alphabet else self.step(state, symbol)
            yield state

    def prefix_membership(self, text: str) -> list[bool]:
        return [state is not None and self.is_final(state) for state in self.states(text)]

    def next_symbols(self, text: str) -> list[frozenset[str]]:
        """What may follow each prefix of the text, from the empty one to the whole."""
        return [frozenset() if state is None else self._legal(state) for state in self.states(text)]

    def members(self, length: int) -> list[str]:
        """Every member of this length. There may be exponentially many."""
        paths = [("", self.start)]
        for _ in range(length):
            paths = [(text + symbol, after) for text, state in paths for symbol, after in self.moves(state)]
        return [text for text, state in paths if self.is_final(state)]

    def moves(self, state: State) -> list[tuple[str, State]]:
        return [(symbol, after) for symbol in self.alphabet if (after := self.step(state, symbol)) is not None]

    def sample(self, length: int, rng: Random) -> str | None:
        """A random member of this length, or None if there is none."""
        if length > self.max_length:
            raise WugError(f"strings of this language are limited to {self.max_length:,} symbols, not {length:,}")
        return self._sample(length, rng)

    def near_misses(self, member: str, rng: Random) -> list[str]:
        """A string outside the language that is hard to tell from this member: as long, wherever one can be found."""
        for edits in _EDITS:
            for _ in range(EDITS_TRIED):
                if (edited := rng.choice(edits)(member, self.alphabet, rng)) not in self:
                    return [edited]
        return []

    def sizes(self, member: str) -> dict[str, int]:
        """Each way to say how large a member is."""
        return {"length": len(member)}

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The names in `sizes`, the most natural first."""
        return tuple(self.sizes(""))

    def sample_by(self, dimension: str, size: int, rng: Random) -> str | None:
        """A random member of this size, along one of `dimensions`."""
        return self.sample(size, rng)

    def counters(self) -> list[tuple[str, str]]:
        """Pairs of symbols whose running difference a recogniser must know."""
        return []

    @abstractmethod
    def _sample(self, length: int, rng: Random) -> str | None: ...

    def _legal(self, state: State) -> frozenset[str]:
        return frozenset([symbol for symbol, _ in self.moves(state)] + [END] * self.is_final(state))


class Walked(Language[State]):
    """A language that is sampled by a random walk, because it can tell which states may still end in time."""

    @abstractmethod
    def can_end(self, state: State, remaining: int) -> bool:
        """Whether exactly this many more symbols can reach a final state."""

    def move_group(self, symbol: str, after: State) -> Hashable:
        """Groups of moves are equally likely, so that one `@` is not lost among 36 letters and digits."""
        return after

    def _sample(self, length: int, rng: Random) -> str | None:
        if not self.can_end(self.start, length):
            return None
        state, symbols = self.start, []
        for remaining in reversed(range(length)):
            groups = defaultdict(list)
            for symbol, after in self.moves(state):
                if self.can_end(after, remaining):
                    groups[self.move_group(symbol, after)].append((symbol, after))
            symbol, state = rng.choice(rng.choice(list(groups.values())))
            symbols.append(symbol)
        return "".join(symbols)


def checked_alphabet(symbols: str) -> str:
    alphabet = "".join(dict.fromkeys(symbols))
    if not 1 <= len(alphabet) <= MAX_SYMBOLS:
        raise WugError(f"an alphabet has 1 to {MAX_SYMBOLS} symbols, and this one has {len(alphabet):,}")
    return alphabet


def _insert(text: str, alphabet: str, rng: Random) -> str:
    place = rng.randint(0, len(text))
    return text[:place] + rng.choice(alphabet) + text[place:]


def _delete(text: str, alphabet: str, rng: Random) -> str:
    place = rng.randrange(len(text) or 1)
    return text[:place] + text[place + 1 :]


def _substitute(text: str, alphabet: str, rng: Random) -> str:
    place = rng.randrange(len(text) or 1)
    return text and text[:place] + rng.choice(alphabet) + text[place + 1 :]


def _swap(text: str, alphabet: str, rng: Random) -> str:
    if len(text) < 2:
        return text
    first, second = sorted(rng.sample(range(len(text)), 2))
    return text[:first] + text[second] + text[first + 1 : second] + text[first] + text[second + 1 :]


def _rewrite_piece(text: str, alphabet: str, rng: Random) -> str:
    start = rng.randrange(len(text) or 1)
    end = min(start + rng.randint(2, 4), len(text))
    return text[:start] + "".join(rng.choices(alphabet, k=end - start)) + text[end:]


_EDITS = ((_substitute, _swap), (_rewrite_piece,), (_insert, _delete))
"""The hardest to notice first."""
