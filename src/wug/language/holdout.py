"""Keeping words out of training, so that a test on them cannot be passed from memory."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Literal

Side = Literal["train", "test"]


def held_out(words: Collection[str], share: float, seed: int) -> set[str]:
    """This share of the words, and at least one. Adding a word changes the choice little."""
    ranked = sorted(set(words), key=lambda word: Random(f"{seed}/{word}").random())
    return set(ranked[: max(1, round(share * len(ranked)))])


def sides_by_word(examples: Sequence[set[str]], share: float, seed: int) -> list[Side | None]:
    """`train` for an example with no held-out word, `test` for one with nothing else, and None for a mixture."""
    held = held_out(set().union(*examples), share, seed)
    return ["train" if words.isdisjoint(held) else "test" if words <= held else None for words in examples]
