"""The ready specs and the manual's examples, run as a user runs them."""

import re
from pathlib import Path

import pytest

from wug.lab.lesson import Request
from wug.lab.storage import save
from wug.lab.training import train

ROOT = Path(__file__).parents[2]
COUNTING = ROOT / "specs" / "formal" / "counting.yaml"
MANUAL = (ROOT / "docs" / "formal.md").read_text()


@pytest.fixture
def folder(tmp_path):
    def make(*arguments, **options):
        save(train(Request(*arguments, **options)), tmp_path / "network")
        return tmp_path / "network"

    return make


def outcomes(run):
    return [test["outcome"] for test in run.tests.values() if test["outcome"] != "skipped"]


@pytest.mark.slow
def test_an_lstm_counts_far_beyond_its_training(run_wug, folder):
    run = run_wug(COUNTING, f"--model={folder('lstm', 'anbn')}")
    assert (run.ret, outcomes(run)) == (0, ["passed", "passed"])


@pytest.mark.slow
def test_a_gru_fits_its_training_and_fails_soon_after(run_wug, folder):
    run = run_wug(COUNTING, f"--model={folder('gru', 'anbn', max_length=16, steps=2000)}")
    assert run.ret == 1
    assert 8 < int(re.search(r"first fails at n=(\d+)", run.output)[1]) < 30


@pytest.mark.parametrize("objective", ["acceptor", "lm"])
def test_english_is_skipped_on_a_model_of_symbols(run_wug, folder, objective):
    spec = """
        tests:
          - {name: pairs, kind: pairs, good: The keys are here., bad: The keys is here.}
          - {name: typos, kind: invariance, text: a wonderful film, perturb: typo}
    """
    run = run_wug(f"--model={folder('lstm', 'anbn', objective=objective, steps=1, examples=9)}", spec=spec)
    assert [test["outcome"] for test in run.tests.values()] == ["skipped", "skipped"]


def test_brackets_are_scored_on_a_model_of_text_and_the_rest_is_skipped(run_wug, tiny_causal):
    run = run_wug(ROOT / "specs" / "formal", f"--model={tiny_causal}")
    [ran] = [test for test in run.tests.values() if test["outcome"] != "skipped"]
    assert ran["outcome"] == "failed"
    assert ran["counts"]["fail"] > 10


def test_the_manual_s_python_runs(run_wug, pytester):
    pytester.makepyfile(test_manual="\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.S)))
    assert outcomes(run_wug("test_manual.py")) == ["failed"]


@pytest.mark.slow
def test_the_manual_s_specs_run(run_wug, folder):
    model = folder("lstm", "dyck1")
    for spec in re.findall(r"```yaml\n(.*?)```", MANUAL, re.S):
        ran = outcomes(run_wug(f"--model={model}", spec=spec))
        assert len(ran) == spec.count("- name:")
        assert "error" not in ran
