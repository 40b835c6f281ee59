"""Shallow recognisers. A model that scores no better has not shown that it knows the language."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

FEATURES: dict[str, Callable[[str], set[Hashable]]] = {
    "length_only": lambda text: {len(text)},
    "counts_only": lambda text: {frozenset(Counter(text).items())},
    "trigrams_only": lambda text: set(zip((None, None, *text), (None, *text, None), (*text, None, None), strict=True)),
}


def control_rates(cases: Sequence[tuple[str, Sequence[str]]]) -> dict[str, float]:
    """For members and their near misses, the share of cases that each control gets right.

    A control accepts a string if all its features occur in these very members, so the share is the best it could do.
    """
    rates = {}
    for name, features in FEATURES.items():
        seen = set().union(*(features(member) for member, _ in cases))
        rates[name] = sum(not any(features(miss) <= seen for miss in misses) for _, misses in cases) / len(cases)
    return rates
