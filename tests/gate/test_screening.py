from pathlib import Path
from random import Random

import pytest
import torch

import wug
from wug.core.errors import Location
from wug.gate.screening import judge_screened
from wug.specs.compiler import compile_test

KEYS = {"name": "t", "kind": "pairs", "words": {"n": range(-300, 300)}, "good": "{n}", "bad": "x"}
[TEST] = compile_test(KEYS, lambda _: Location(Path.cwd() / "s"), capability="c")


def screened(error):
    """Case n has the margin n / 100, and the approximation adds `error(n)`."""

    def scorer(error):
        return wug.wrap(lambda text: -9 if text == "x" else -9 + int(text) / 100 + error(int(text)), task="causal")

    model = scorer(lambda n: 0)
    model.approximation = error and scorer(error)
    found, exact = judge_screened(TEST, model, TEST.cases()[0], 0), TEST.run(model).judgements
    assert [each.outcome for each in found.judgements] == [each.outcome for each in exact]
    assert all(one.approximate or one == other for one, other in zip(found.judgements, exact, strict=True))
    return sum(each.approximate for each in found.judgements), found.notes


def test_only_close_calls_are_scored_again():
    approximate, [note] = screened(lambda n: Random(n).gauss(0, 0.05))
    assert 520 < approximate < 560
    assert f"left {approximate} scores approximate" in note


def test_errors_that_show_only_far_from_the_boundary_fail_the_audit():
    assert screened(lambda n: -10 * (n > 30)) == (0, ["--screen failed its audit, so every score is exact"])


def test_without_a_faster_double_all_is_exact():
    assert screened(None) == (0, ["--screen gains nothing on this model and device"])


def test_an_approximate_score_is_never_served_as_exact(tiny_causal, tmp_path, monkeypatch):
    from wug.engine.kernels import _available

    monkeypatch.setattr("wug.engine.runner.Runner.gains_from_low_precision", lambda self: True)
    model, texts = wug.load_model(tiny_causal, score_cache=tmp_path, device="cpu"), list("abcdefgh")
    if not _available(torch.bfloat16):
        pytest.skip("this processor has no bfloat16 kernels")
    rough, exact = model.approximation.logprobs(texts), model.logprobs(texts)
    assert exact == pytest.approx(wug.load_model(tiny_causal, score_cache="off").logprobs(texts), abs=1e-5)
    assert rough == pytest.approx(exact, abs=0.2)
    assert rough != pytest.approx(exact, abs=1e-4)
