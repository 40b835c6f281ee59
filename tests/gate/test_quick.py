"""When `--quick` stops, and how often it can be wrong."""

import itertools
import math
from pathlib import Path
from random import Random

import pytest

import wug
from wug.checks.expectation import Rules
from wug.core.errors import Location
from wug.gate import quick
from wug.specs.compiler import compile_test

LETTERS = {"p": "pass", "f": "fail", "t": "tie", "u": "unscorable"}
ENDLESS = 10**12


def evidence(letters, total=ENDLESS, **rules):
    return quick.evidence([LETTERS[each] for each in letters], total, Rules(**rules))


def test_the_wealth_of_a_known_run():
    # Against a share of 0.8, a pass wins a quarter of the stake and a failure loses it.
    wealth = sum(part / 12 * (1 + stake / 4) ** 19 * (1 - stake) for stake, part in quick.STAKES.items())
    assert evidence("f" + "p" * 19, pass_rate=0.8, max_unscorable=1) == pytest.approx(math.log(wealth, 500))


def test_the_best_wealth_so_far_counts_but_only_for_the_side_that_the_sample_is_on():
    rules = {"pass_rate": 0.5, "max_unscorable": 1}
    assert evidence("p" * 11 + "f" * 10, **rules) == evidence("p" * 11, **rules) > 1
    assert evidence("p" * 11 + "f" * 12, **rules) < 1


def test_cases_drawn_from_a_small_test_say_more():
    # After two passes, the other three can still hold three failures, but the third pass leaves no doubt.
    assert evidence("pp", 5, pass_rate=0.5, max_unscorable=1) < 1 < evidence("pppf", 5, pass_rate=0.5, max_unscorable=1)
    assert evidence("pppf" * 20, 100, pass_rate=0.62) > 1 > evidence("pppf" * 20, pass_rate=0.62)


@pytest.mark.parametrize(
    ("letters", "rules", "settled"),
    [
        ("p" * 11, {"pass_rate": 0.5, "max_unscorable": 1}, True),
        ("p" * 10, {"pass_rate": 0.5, "max_unscorable": 1}, False),
        ("f" * 11, {"pass_rate": 0.5}, True),
        ("f" * 10, {"pass_rate": 0.5}, False),
        ("p" * 69, {"pass_rate": 0.5}, True),
        ("p" * 68, {"pass_rate": 0.5}, False),
        ("p" * 999, {}, False),
        ("pt", {}, True),
        ("ppppppppf" * 7, {"pass_rate": 0.8, "max_unscorable": 1}, False),
        ("pu" * 10, {}, True),
        ("pu" * 10, {"min_cases": 11}, False),
        ("pu" * 10, {"min_cases": 10}, True),
        ("pf" * 10, {"floor": 0.5}, False),
        ("pf" * 10, {"floor": 0.05}, True),
        ("u" * 50, {}, False),
    ],
)
def test_when_a_verdict_is_settled(letters, rules, settled):
    assert (evidence(letters, **rules) >= 1) == settled


@pytest.mark.parametrize(("passes", "holds"), [(16, True), (15, False)])
def test_looking_after_every_case_keeps_the_error_rate(passes, holds, monkeypatch):
    monkeypatch.setattr(quick, "ALPHA", 0.3)
    whole, rng, wrong = [True] * passes + [False] * (20 - passes) + [None] * 4, Random(0), 0
    for _ in range(300):
        rng.shuffle(whole)
        sides = (quick._bet(whole[:size], len(whole), 0.8) for size in range(1, len(whole)))
        wrong += any(side.evidence >= 1 and side.holds != holds for side in sides)
    assert 0 < wrong <= 0.3 * 300


@pytest.mark.parametrize("share", [0.1, 0.5, 0.7, 1])
def test_no_order_settles_a_small_test_wrongly(share):
    for whole in itertools.product([True, False], repeat=8):
        side = quick._bet(whole[:6], 8, share)
        assert side.evidence < 1 or side.holds == (sum(whole) / 8 >= share)


@pytest.mark.parametrize(("wrong", "used"), [(1.0, 24), (0.0, 72), (0.5, 1000)])
def test_a_look_goes_as_far_as_the_verdict_seems_to_need(wrong, used):
    keys = {"name": "t", "kind": "pairs", "words": {"n": range(1000)}, "good": "{n}", "bad": "x", "pass_rate": 0.5}
    [test] = compile_test(keys, lambda _: Location(Path.cwd() / "s"), capability="c")
    model = wug.wrap(lambda text: -5 if text == "x" else -9 if int(text) < 1000 * wrong else -1, task="causal")
    assert len(quick.judge_quickly(test, model, test.cases()[0], 0).judgements) == used
