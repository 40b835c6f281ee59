import math
from pathlib import Path
from random import Random

import pytest
import torch

import wug
from wug.core.errors import Location
from wug.engine.head import StreamedHead
from wug.engine.kernels import kernels_for
from wug.gate.screening import _error, judge_screened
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


def test_every_tie_in_low_precision_is_scored_again():
    approximate, _ = screened(lambda n: -n / 100 * (abs(n) < 15))
    assert 400 < approximate < 560


def test_errors_that_show_only_far_from_the_boundary_fail_the_audit():
    assert screened(lambda n: -10 * (n > 30)) == (0, ["--screen failed its audit, so every score is exact"])


def test_without_a_faster_double_all_is_exact():
    assert screened(None) == (0, ["--screen gains nothing on this model and device"])


@pytest.mark.parametrize(
    ("rough", "exact", "error"),
    [
        (("pass", 1.0), ("pass", 1.25), 0.25),
        (("pass", 0.5), ("fail", -0.25), 0.75),
        (("pass", math.inf), ("pass", math.inf), 0),
        (("unscorable", None), ("unscorable", None), 0),
        (("unscorable", None), ("pass", 1.0), math.inf),
        (("fail", -1.0), ("unscorable", None), math.inf),
    ],
)
def test_the_error_of_one_case(rough, exact, error):
    assert _error(*(wug.Judgement(wug.Case({}), (), outcome, margin=by) for outcome, by in (rough, exact))) == error


@pytest.mark.parametrize(("error", "band"), [(lambda n: 0.021, 0.106), (lambda n: 0.06 * (n == 1), 0.091)])
def test_the_band_is_five_deviations_or_half_again_the_largest_error(error, band):
    approximate, [note] = screened(error)
    assert note.endswith(f"±{band:.2g}")
    assert approximate == sum(abs(n / 100 + error(n)) > band for n in range(-300, 300)) - 8


@pytest.mark.parametrize(("count", "is_screened"), [(255, False), (256, True), (257, True)])
def test_a_small_test_is_not_screened(count, is_screened):
    model = wug.wrap(lambda text: -len(text), task="causal")
    assert bool(judge_screened(TEST, model, TEST.cases()[0][:count], 0).notes) == is_screened


def test_a_low_precision_head_loses_nothing_to_what_all_rows_share():
    if not (kernels := kernels_for(torch.nn.Linear(1, 1), frozen=True, dtype=torch.bfloat16)):
        pytest.skip("this processor has no bfloat16 kernels")
    torch.manual_seed(0)
    weight, hidden = torch.randn(16, 16) / 4 + 100 * torch.randn(16), torch.randn(3, 16)
    [logits] = StreamedHead(weight, None, kernels).slices(hidden)
    assert torch.allclose(logits.log_softmax(1), (hidden @ weight.T).log_softmax(1), atol=0.05)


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
