"""Rates and changes of rate, for cases that share words and so are not independent.

The variance is multiway cluster-robust (Cameron, Gelbach & Miller 2011). Each slot allows as many degrees of freedom as
it has words less one, divided by its share of the variance, and the least counts. Satterthwaite's formula squares that
share, which is too bold for short lists in the far tail where a gate decides.
Intervals are Clopper-Pearson on the effective number of cases (Korn & Graubard 1998).
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from wug.core.cases import Judgement

CONFIDENCE = 0.95
FEWEST_WORDS = 5
"""A slot with fewer values is a condition of the design, like singular and plural, and no sample of words."""
UNSEEN_EXCESS = 0.8
"""Words can look alike by luck, so this share of the variance is always taken to be as uncertain as theirs."""
SOURCE_TEXT = "{text}"


class Sums(Struct, array_like=True, gc=False):
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, other: "Sums") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    def scatter(self, mean: float) -> float:
        return self.squares - 2 * mean * self.total + self.count * mean**2


class Spread(NamedTuple):
    variance: float
    """Of the mean."""
    independent_variance: float
    freedom: float


class Tally(Struct):
    """Values of -1, 0 or 1, summed in all and for each word of each slot. Tallies of several tests can be merged."""

    whole: Sums = field(default_factory=Sums)
    slots: dict[str, dict[str, Sums]] = field(default_factory=dict)

    @classmethod
    def of(cls, judgements: Sequence[Judgement], values: Sequence[int]) -> "Tally":
        tally = cls(Sums(len(values), sum(values), sum(map(abs, values))))
        for slot in {slot for shared in {judgement.case.shared for judgement in judgements} for slot in shared}:
            words = (each.case.slots.get(slot) if slot in each.case.shared else None for each in judgements)
            if len(groups := _grouped(words, values)) >= FEWEST_WORDS:
                tally.slots[slot] = groups
        texts = Counter(judgement.inputs[:1] for judgement in judgements)
        if FEWEST_WORDS <= len(texts) < len(judgements):
            repeated = (each.inputs[0] if each.inputs and texts[each.inputs[:1]] > 1 else None for each in judgements)
            tally.slots[SOURCE_TEXT] = _grouped(repeated, values)
        return tally

    @classmethod
    def merged(cls, parts: Iterable["Tally"]) -> "Tally":
        tally = cls()
        for part in parts:
            tally.whole.add(part.whole)
            for slot, groups in part.slots.items():
                for word, sums in groups.items():
                    tally.slots.setdefault(slot, {}).setdefault(word, Sums()).add(sums)
        return tally

    @property
    def mean(self) -> float:
        return self.whole.total / self.whole.count if self.whole.count else 0.0

    def spread(self) -> Spread:
        count, mean = self.whole.count, self.mean
        if count < 2 or (alone := self.whole.scatter(mean) / count / (count - 1)) < 1e-18:
            return Spread(0.0, 0.0, max(count - 1, 1))
        variance, doubts = alone, []
        for groups in self.slots.values():
            covered = sum(sums.count for sums in groups.values())
            # Centring on the sample mean hides this share of the variation between words.
            hidden = sum(sums.count**2 for sums in groups.values()) / count**2
            between = sum((sums.total - sums.count * mean) ** 2 for sums in groups.values()) / (1 - hidden)
            excess = max(0.0, between - sum(sums.scatter(mean) for sums in groups.values())) / count**2
            words = covered**2 / sum(sums.count**2 for sums in groups.values()) if groups else 0
            variance += excess
            doubts.append((excess + UNSEEN_EXCESS * alone * covered / count, max(words - 1, 1)))
        allowed = (freedom * variance / doubt for doubt, freedom in doubts if doubt)
        return Spread(variance, alone, min([count - 1, *allowed]))


def _grouped(words: Iterable[str | None], values: Sequence[int]) -> dict[str, Sums]:
    groups: dict[str, Sums] = {}
    for (word, value), count in Counter(zip(words, values, strict=True)).items():
        if word is not None:
            groups.setdefault(word, Sums()).add(Sums(count, count * value, count * abs(value)))
    return groups


def interval(passes: Tally) -> tuple[float, float]:
    """For the share of passes."""
    from scipy.special import betaincinv, stdtrit

    count, rate, tail = passes.whole.count, passes.mean, (1 - CONFIDENCE) / 2
    if not count:
        return 0.0, 1.0
    variance, alone, freedom = passes.spread()
    if variance:
        size = count * alone / variance * (stdtrit(count - 1, tail) / stdtrit(freedom, tail)) ** 2
    else:
        # With no failure, or no pass, nothing shows how alike a word's cases are. Each word counts once.
        covering = (each for each in passes.slots.values() if sum(sums.count for sums in each.values()) == count)
        size = min([count, *map(len, covering)])
    good, bad = size * rate, size * (1 - rate)
    low = float(betaincinv(good, bad + 1, tail)) if good else 0.0
    return low, float(betaincinv(good + 1, bad, 1 - tail)) if bad else 1.0


def chance_of_drop(changes: Tally) -> float:
    """The one-sided p-value of a drop this large: by exact McNemar or by a clustered t test, whichever is larger."""
    from scipy.special import bdtr, stdtr

    flips = changes.whole.squares
    exact = float(bdtr((flips + changes.whole.total) // 2, flips, 0.5)) if flips else 1.0
    variance, _, freedom = changes.spread()
    return max(exact, float(stdtr(freedom, changes.mean / math.sqrt(variance))) if variance else 0.0)


def chance_of_so_few(passes: int, count: int, rate: float) -> float:
    """The chance of at most this many passes, if each case passes at this rate."""
    from scipy.special import bdtr

    return float(bdtr(passes, count, rate))
