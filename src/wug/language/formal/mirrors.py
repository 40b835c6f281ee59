"""A word and then its reverse: in capitals (`cabBAC`), or after a separator (`cab#bac`)."""

from random import Random

from wug.language.formal.language import Language

Progress = tuple[str, bool]
"""The letters that are still to be mirrored, and whether the second half has begun."""


class Mirror(Language[Progress]):
    start = ("", False)

    def __init__(self, letters: str, separator: str = "") -> None:
        self._letters = letters
        self._separator = separator
        self._images = dict(zip(letters, letters if separator else letters.upper(), strict=True))
        self.alphabet = letters + (separator or letters.upper())

    def step(self, state: Progress, symbol: str) -> Progress | None:
        owed, turned = state
        if not turned and symbol in self._letters:
            return owed + symbol, False
        if not turned and self._separator:
            return (owed, True) if owed else None
        return (owed[:-1], True) if owed and symbol == self._images[owed[-1]] else None

    def is_final(self, state: Progress) -> bool:
        return state == ("", True)

    def sizes(self, member: str) -> dict[str, int]:
        return {"n": len(member) // 2, "length": len(member)}

    def sample_by(self, dimension: str, size: int, rng: Random) -> str | None:
        return self.sample(2 * size + len(self._separator) if dimension == "n" else size, rng)

    def _sample(self, length: int, rng: Random) -> str | None:
        n, extra = divmod(length - len(self._separator), 2)
        if n < 1 or extra:
            return None
        word = rng.choices(self._letters, k=n)
        return "".join([*word, self._separator, *(self._images[letter] for letter in reversed(word))])
