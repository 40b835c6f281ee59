"""The gate's error rates, in simulation. Tallies are summed with numpy; the statistics are the gate's own."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from replication.table import Row
from wug.gate.baseline import ALPHA_OF_POOL, ALPHA_OF_TESTS, LARGE_DROP
from wug.gate.statistics import Sums, Tally, chance_of_drop, interval

TESTS, CASES = 200, 1000


class Design(NamedTuple):
    """A case passes when its words' effects, the model's own effects for them and noise sum to more than zero."""

    words: tuple[int, ...] = (20, 20, 12)
    shared_effect: float = 0.5
    own_effect: float = 0.3
    same_words_in_all_tests: bool = False

    def effects(self, rng: np.random.Generator) -> list[np.ndarray]:
        return [rng.normal(0, self.shared_effect, n) + rng.normal(0, self.own_effect, (2, n)) for n in self.words]

    def outcomes(
        self, rng: np.random.Generator, effects: list[np.ndarray]
    ) -> tuple[np.ndarray, list[np.ndarray], float]:
        """Two equally good models' passes, each case's words, and the true rate."""
        level, words = rng.uniform(0, 2), [rng.integers(n, size=CASES) for n in self.words]
        noise = 0.8 * rng.normal(size=CASES) + 0.6 * rng.normal(size=(2, CASES))
        passes = level + noise + sum(effect[:, drawn] for effect, drawn in zip(effects, words, strict=True)) > 0
        spread = np.sqrt(1 + len(self.words) * (self.shared_effect**2 + self.own_effect**2))
        return passes.astype(int), words, float(ndtr(level / spread))


DESIGNS = {
    "20, 20 and 12 words": Design(),
    "the same words in every test": Design(same_words_in_all_tests=True),
    "10, 10 and 10 words, weak effects": Design((10, 10, 10), own_effect=0.1),
    "8 and 30 words": Design((8, 30)),
    "5 words, mild effects": Design((5,), own_effect=0.2),
    "30 and 30 words, strong effects": Design((30, 30), own_effect=0.6),
    "5 and 30 words": Design((5, 30)),
    "8 and 30 words, strong effects": Design((8, 30), own_effect=0.6),
}


def tally(values: np.ndarray, words: list[np.ndarray], prefix: str = "") -> Tally:
    slots = {}
    for slot, drawn in enumerate(words):
        sums = (np.bincount(drawn, weights).astype(int).tolist() for weights in (None, values, abs(values)))
        slots[str(slot)] = {f"{prefix}{word}": Sums(*each) for word, each in enumerate(zip(*sums, strict=True))}
    return Tally(Sums(len(values), int(values.sum()), int(abs(values).sum())), slots)


def blocked_runs(design: Design, runs: int) -> tuple[float, float]:
    """The share of runs blocked when every test is under its `pass_rate`, and when none is."""
    rng, blocked, significant = np.random.default_rng(1), 0, 0
    for _ in range(runs):
        common, tallies = design.effects(rng), []
        for test in range(TESTS):
            passes, words, _ = design.outcomes(rng, common if design.same_words_in_all_tests else design.effects(rng))
            tallies.append(tally(passes[1] - passes[0], words, "" if design.same_words_in_all_tests else f"{test}/"))
        least = min(map(chance_of_drop, tallies))
        is_significant = least <= ALPHA_OF_TESTS / TESTS or chance_of_drop(Tally.merged(tallies)) <= ALPHA_OF_POOL
        significant += is_significant
        blocked += is_significant or any(-each.mean >= LARGE_DROP for each in tallies)
    return blocked / runs, significant / runs


def coverage(design: Design, tests: int) -> float:
    rng, covered = np.random.default_rng(2), 0
    for _ in range(tests):
        passes, words, truth = design.outcomes(rng, design.effects(rng))
        low, high = interval(tally(passes[0], words))
        covered += low <= truth <= high
    return covered / tests


def power(tests: int) -> float:
    """A five-point drop in one test of many, where the models disagree on a tenth of the cases."""
    changes = np.random.default_rng(3).choice([-1, 0, 1], (tests, CASES), p=[0.075, 0.9, 0.025])
    return float(np.mean([chance_of_drop(tally(each, [])) <= ALPHA_OF_TESTS / TESTS for each in changes]))


def rows() -> Iterator[Row]:
    for name, design in DESIGNS.items():
        (blocked, significant), covered = blocked_runs(design, 400), coverage(design, 4000)
        measured = f"{blocked:.1%} ({significant:.1%} without the 20-point rule)"
        yield Row("Gate", f"equal models blocked; {name}", "at most 5%", measured, blocked <= 0.05)
        yield Row("Gate", f"interval covers the truth; {name}", "at least 93%", f"{covered:.1%}", covered >= 0.93)
    caught = power(4000)
    yield Row("Gate", "five-point drop caught", "at least 85%", f"{caught:.1%}", caught >= 0.85)
