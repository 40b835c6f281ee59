"""Sets of strings to try on a model, and a short way to show one."""

import itertools
import re
from collections.abc import Iterator
from random import Random
from typing import Any

from wug.core.errors import WugError
from wug.language.formal.language import Language

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def draw_strings(language: Language[Any], lengths: range, draws: int, rng: Random, *, others: bool) -> list[str]:
    """Distinct members in random order; with `others`, also their near misses and a few random strings."""
    possible = [length for length in reversed(lengths) if language.sample(length, rng) is not None]
    if not possible:
        raise WugError(f"this language has no string of {lengths.start} to {lengths.stop - 1} symbols")
    texts = [language.sample(rng.choice(possible), rng) or "" for _ in range(draws)]
    if others:
        texts += [miss for text in texts for miss in language.near_misses(text, rng)]
        texts += ["".join(rng.choices(language.alphabet, k=rng.choice(lengths))) for _ in range(draws // 4)]
    distinct = list(dict.fromkeys(texts))
    return rng.sample(distinct, len(distinct))


def strings_by_length(alphabet: str, most: int, longest: int) -> Iterator[list[str]]:
    """All strings of each length from 0, for as long as there are at most this many together."""
    for length in range(longest + 1):
        if (most := most - len(alphabet) ** length) < 0:
            return
        yield ["".join(symbols) for symbols in itertools.product(alphabet, repeat=length)]


def shown(text: str) -> str:
    """In quotes, with long runs counted: 'a³¹b³⁰'."""
    return repr(re.sub(r"(.)\1{7,}", lambda run: run[1] + str(len(run[0])).translate(SUPERSCRIPTS), text))
