"""Drawing cases from a product of word lists without building it.

Each draw gives every entry a pseudo-random rank that depends on the entry's text, and takes the lowest (rendezvous
hashing). A new word therefore changes only the draws that it wins, and baselines stay comparable.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import xxhash

from wug.core.cases import Case, Note
from wug.core.errors import WugError
from wug.reading.rows import Row
from wug.specs.frame import Frame

T = TypeVar("T")

DEFAULT_SAMPLE = 1000
MAX_CASES = 5_000_000
MAX_SEARCHED = 500_000
"""The largest product that is gone through whole when draws stop finding cases."""
PATIENCE = 20_000
RANKS_AT_ONCE = 2**20


class Stratum(NamedTuple):
    """One row of one variant, crossed with its words."""

    variant: int
    frame: Frame
    row: Row

    @property
    def size(self) -> int:
        return math.prod(map(len, self.frame.lists.values()))

    def choices(self) -> Iterator[tuple[int, ...]]:
        return itertools.product(*(range(len(entries)) for entries in self.frame.lists.values()))


def draw(strata: Sequence[Stratum], sample: int | str | None, seed: int) -> Iterator[Case | Note]:
    """The cases in the order of their source. Variants, and the rows in each, share the sample evenly."""
    size = sum(stratum.size for stratum in strata)
    wanted = size if sample == "all" else int(sample or max(DEFAULT_SAMPLE, len(strata)))
    if min(size, wanted) > MAX_CASES:
        raise WugError(f"a test may have at most {MAX_CASES:,} cases; set a smaller `sample`")
    if size <= wanted:
        yield from filter(None, (each.frame.case(each.row, choice) for each in strata for choice in each.choices()))
        return
    keys = [_hash(seed, _content(stratum.row), stratum.variant) for stratum in strata]
    order = sorted(range(len(strata)), key=lambda index: (strata[index].variant, keys[index]))
    entry_keys: dict[int, list[int]] = {}
    variants = [
        _in_turn([_draws(index, strata[index], keys[index], entry_keys) for index in indices])
        for _, indices in itertools.groupby(order, lambda index: strata[index].variant)
    ]
    drawn = sorted(itertools.islice(_in_turn(variants), wanted), key=lambda each: each[:2])
    yield from (case for *_, case in drawn)
    if sample is None and len(drawn) == wanted:
        yield Note(f"sampled {wanted:,} of up to {size:,} combinations; `sample` sets another number")


def _draws(
    index: int, stratum: Stratum, key: int, entry_keys: dict[int, list[int]]
) -> Iterator[tuple[int, tuple[int, ...], Case]]:
    seen: set[tuple[int, ...]] = set()
    size, misses = stratum.size, 0
    for choice in _random_choices(stratum.frame, key, entry_keys):
        misses += 1
        if choice not in seen:
            seen.add(choice)
            if case := stratum.frame.case(stratum.row, choice):
                misses = 0
                yield index, choice, case
        if len(seen) == size:
            return
        if misses > PATIENCE:
            break
    if size > MAX_SEARCHED:
        raise WugError(f"{PATIENCE:,} draws in a row gave no new case; `where` is too strict, or `sample` too large")
    for choice in sorted(set(stratum.choices()) - seen, key=lambda choice: _hash(key, choice)):
        if case := stratum.frame.case(stratum.row, choice):
            yield index, choice, case


def _random_choices(frame: Frame, key: int, entry_keys: dict[int, list[int]]) -> Iterator[tuple[int, ...]]:
    if not frame.lists:
        yield ()
    import numpy as np

    for entries in frame.lists.values():
        if id(entries) not in entry_keys:
            entry_keys[id(entries)] = [_hash(entry) for entry in entries]
    lists = {name: np.array(entry_keys[id(entries)], np.uint64) for name, entries in frame.lists.items()}
    most = max(1, min(1024, RANKS_AT_ONCE // max(map(len, lists.values()))))
    start = 0
    while True:
        stop = start + min(most, start + 4)
        winners = []
        for name, entries_array in lists.items():
            ranks = entries_array ^ (
                np.arange(start, stop, dtype=np.uint64)[:, None] * 0x9E3779B97F4A7C15 + _hash(key, name)
            )
            # SplitMix64's finaliser.
            ranks = (ranks ^ ranks >> 30) * 0xBF58476D1CE4E5B9
            ranks = (ranks ^ ranks >> 27) * 0x94D049BB133111EB
            winners.append((ranks ^ ranks >> 31).argmin(1).tolist())
        yield from zip(*winners, strict=True)
        start = stop


def _in_turn(streams: Iterable[Iterator[T]]) -> Iterator[T]:
    live = list(streams)
    while live:
        waiting, live = live, []
        for stream in waiting:
            for item in itertools.islice(stream, 1):
                yield item
                live.append(stream)


def _content(row: Row) -> list[str]:
    """What a row says, whatever its file, its columns and their order are called."""
    return sorted(repr(value) for name, value in row.fields.items() if not (row.from_file and name == "file"))


def _hash(*parts: object) -> int:
    return xxhash.xxh3_64_intdigest(repr(parts).encode())
