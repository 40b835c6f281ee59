"""The digit tasks of McCoy et al. (2019): what each makes of a sequence."""

from collections.abc import Callable, Sequence
from random import Random

DIGITS = tuple("0123456789")
LONGEST = 6


def interleave(digits: Sequence[str]) -> list[str]:
    """First, last, second, second last, and so on."""
    return [digits[-1 - place // 2 if place % 2 else place // 2] for place in range(len(digits))]


DIGIT_TASKS: dict[str, Callable[[Sequence[str]], list[str]]] = {
    "copy": list,
    "reverse": lambda digits: list(reversed(digits)),
    "sort": sorted,
    "interleave": interleave,
}


def digit_sequences(draws: int, longest: int, rng: Random) -> list[tuple[str, ...]]:
    """Each length is as likely as any other, so short sequences recur."""
    return [tuple(rng.choices(DIGITS, k=rng.randint(1, longest))) for _ in range(draws)]
