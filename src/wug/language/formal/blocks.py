"""aⁿbⁿ and aⁿbⁿcⁿ, for n of at least 1."""

import itertools
from random import Random

from wug.language.formal.language import Language

Counts = tuple[int, ...]
OFFSETS = (-2, -1, 1, 2)


class Blocks(Language[Counts]):
    def __init__(self, alphabet: str) -> None:
        self.alphabet = alphabet
        self.start = (0,) * len(alphabet)

    def step(self, state: Counts, symbol: str) -> Counts | None:
        block, n = self.alphabet.index(symbol), state[0]
        if any(state[block + 1 :]) or (block and not state[block] < state[block - 1] == n):
            return None
        return (*state[:block], state[block] + 1, *state[block + 1 :])

    def is_final(self, state: Counts) -> bool:
        return state[-1] == state[0] > 0

    def near_misses(self, member: str, rng: Random) -> list[str]:
        """Each later block off by one or two, and one string with the right counts in the wrong order."""
        n = self.sizes(member)["n"]
        wrong = [
            member.replace(symbol * n, symbol * (n + offset))
            for symbol, offset in itertools.product(self.alphabet[1:], OFFSETS)
            if n + offset >= 0
        ]
        return [*wrong, member[: n - 1] + member[n] + member[n - 1] + member[n + 1 :]]

    def sizes(self, member: str) -> dict[str, int]:
        return {"n": len(member) // len(self.alphabet), "length": len(member)}

    def sample_by(self, dimension: str, size: int, rng: Random) -> str | None:
        return self.sample(size * len(self.alphabet) if dimension == "n" else size, rng)

    def counters(self) -> list[tuple[str, str]]:
        return list(itertools.pairwise(self.alphabet))

    def _sample(self, length: int, rng: Random) -> str | None:
        n, extra = divmod(length, len(self.alphabet))
        return "".join(symbol * n for symbol in self.alphabet) if n and not extra else None
