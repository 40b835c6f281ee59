"""Arranging token sequences into batches. Nothing here touches a tensor."""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

T = TypeVar("T")

ROW_NODES = 160
"""Longer rows repeat fewer prefixes, but attention within a row is quadratic."""
FEW_ROWS = 16

WORD_STARTS = -1
"""A target that stands for every token that starts a word, and the end of the text."""
WORD_CONTINUES = -2
"""A target that stands for every other token, and the end of the text."""


class Query(NamedTuple):
    """Asks for the log-probability of each target at the position of the same index."""

    tokens: tuple[int, ...]
    positions: Sequence[int]
    targets: Sequence[int]
    source: tuple[int, ...] = ()
    """An encoder-decoder's input."""
    segments: tuple[int, ...] = ()
    """Which text of a pair each token belongs to."""


@dataclass
class Row:
    tokens: list[int] = field(default_factory=list)
    source: tuple[int, ...] = ()
    segments: tuple[int, ...] = ()
    readers: list[tuple[int, Sequence[int]]] = field(default_factory=list)
    """Each query that this row answers, by index, with the columns that it reads."""
    depths: list[int] = field(default_factory=list)
    """In a prefix tree, each node's position in its own sequence. Nodes are in depth-first order."""
    ends: list[int] = field(default_factory=list)
    """In a prefix tree, the column after each node's last descendant."""


def equal_length_batches(queries: Sequence[Query], budget: int) -> Iterator[list[Row]]:
    """Batches that need no padding, longest first so that a lack of memory shows early. Equal inputs share a row."""
    rows: dict[object, Row] = {}
    for index, query in enumerate(queries):
        key = (query.tokens, query.source, query.segments)
        if key not in rows:
            rows[key] = Row(list(query.tokens), query.source, query.segments)
        rows[key].readers.append((index, query.positions))

    def lengths(row: Row) -> tuple[int, int]:
        return len(row.tokens), len(row.source)

    for shape, group in itertools.groupby(sorted(rows.values(), key=lengths, reverse=True), lengths):
        yield from even_parts(list(group), budget // sum(shape))


def tree_batches(queries: Sequence[Query], budget: int, width: int) -> Iterator[list[Row]]:
    """Batches of prefix trees with at most `width` nodes each, which no sequence may exceed."""
    rows = _trees(queries, width)
    if 1 < len(rows) <= FEW_ROWS:
        # A nearly empty last row would be a large share of padding, so rows become as narrow as their number allows.
        mean = sum(len(row.tokens) for row in rows) // len(rows)
        widths = range(max(mean, *(len(query.tokens) for query in queries)), width + 1)
        fitting = bisect.bisect_left(widths, True, key=lambda each: len(_trees(queries, each)) <= len(rows))
        rows = _trees(queries, widths[fitting])
    return iter(even_parts(rows, budget // width))


def _trees(queries: Sequence[Query], width: int) -> list[Row]:
    rows = [Row()]
    path: list[int] = []
    previous: tuple[int, ...] = ()
    for index in sorted(range(len(queries)), key=lambda index: queries[index].tokens):
        tokens, row = queries[index].tokens, rows[-1]
        shared = common_prefix_length(previous, tokens)
        if len(row.tokens) + len(tokens) - shared > width:
            row, shared = Row(), 0
            rows.append(row)
        start = len(row.tokens)
        row.tokens += tokens[shared:]
        row.depths += range(shared, len(tokens))
        row.ends += [0] * (len(tokens) - shared)
        path[shared:] = range(start, len(row.tokens))
        if len(row.tokens) > start:
            for node in path:
                row.ends[node] = len(row.tokens)
        row.readers.append((index, [path[position] for position in queries[index].positions]))
        previous = tokens
    return rows


def common_prefix_length(first: Sequence[object], second: Sequence[object]) -> int:
    for index, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return index
    return min(len(first), len(second))


def even_parts(items: list[T], most: int) -> list[list[T]]:
    """As few parts as possible, of even size."""
    parts = math.ceil(len(items) / max(most, 1))
    return [items[len(items) * part // parts : len(items) * (part + 1) // parts] for part in range(parts)]
