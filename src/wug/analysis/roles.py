"""The six ways in which McCoy et al. (2019) name the place of each symbol in a sequence."""

from collections.abc import Callable, Hashable, Sequence

Symbols = Sequence[str]
Scheme = Callable[[Symbols], Sequence[Hashable]]


def bag_of_words(symbols: Symbols) -> list[int]:
    return [0] * len(symbols)


def left_to_right(symbols: Symbols) -> list[int]:
    return list(range(len(symbols)))


def right_to_left(symbols: Symbols) -> list[int]:
    return left_to_right(symbols)[::-1]


def bidirectional(symbols: Symbols) -> list[tuple[int, int]]:
    return list(zip(left_to_right(symbols), right_to_left(symbols), strict=True))


def wickel(symbols: Symbols) -> list[tuple[str | None, str | None]]:
    """A symbol's two neighbours, with None past either end."""
    padded = [None, *symbols, None]
    return list(zip(padded, padded[2:], strict=False))


def tree(symbols: Symbols) -> list[str]:
    """Paths from the root. The leftmost smallest node but the last joins its right neighbour, and takes its value."""
    paths = [""] * len(symbols)
    nodes = [(symbol, [place]) for place, symbol in enumerate(symbols)]
    while len(nodes) > 1:
        smallest = min(range(len(nodes) - 1), key=lambda place: nodes[place][0])
        (_, left), (value, right) = nodes[smallest : smallest + 2]
        for leaf in left + right:
            paths[leaf] = ("L" if leaf in left else "R") + paths[leaf]
        nodes[smallest : smallest + 2] = [(value, left + right)]
    return paths


SCHEMES: dict[str, Scheme] = {
    scheme.__name__: scheme for scheme in (bag_of_words, left_to_right, right_to_left, bidirectional, wickel, tree)
}
"""Simplest first."""
