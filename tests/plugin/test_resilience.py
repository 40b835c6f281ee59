"""Real processes that die: a killed run, and a cluster that loses a worker."""

import shutil
import sqlite3
import subprocess
import sys
import time
from random import Random

import pytest

import wug
from tests import tiny
from wug.gate.results import read_cases, read_results
from wug.models.abilities import Passage

pytestmark = pytest.mark.slow

SPEC = """
tests:
  - {name: t, kind: pairs, words: {n: {range: [1, 4000]}, g: [a, b, c, d]}, good: "{g} {n}.", bad: "{g} {n}{n}.",
     split_by: g, sample: all}
"""
CACHED_MODEL = """
import wug
from wug.models.abilities import Score

class Length(wug.Backend):
    task, fingerprint, requests_per_step = "causal", "fixed", 100

    def score(self, passages):
        return [Score((-float(len(passage.text)),), (0,)) for passage in passages]
"""


def test_a_kill_at_any_moment_leaves_whole_files(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("TMPDIR", str(pytester.path))
    pytester.makepyfile(cached=CACHED_MODEL)
    pytester.makefile(".yaml", spec=SPEC)
    command = [sys.executable, "-m", "pytest", "-p", "wug.plugin", "spec.yaml", "--model=cached:Length"]
    command += ["--score-cache=cache", "--results=run.json", "--baseline=base.json", "--update-baseline"]
    start = time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    whole, expected, rng = time.monotonic() - start, (pytester.path / "run.json").read_bytes(), Random(0)
    for attempt in range(20):
        if attempt % 2:
            shutil.rmtree("cache", ignore_errors=True)
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            time.sleep(whole * rng.uniform(0.2, 1))
            process.kill()
        for path in (pytester.path / "run.json", pytester.path / "base.json"):
            assert [len(read_cases(record, path)) for record in read_results(path).tests] == [4000] * 4
        for path in pytester.path.glob("cache/answers.sqlite"):
            assert sqlite3.connect(path).execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert b"without the score cache" not in subprocess.run(command, check=True, capture_output=True).stdout
    assert (pytester.path / "run.json").read_bytes() == expected


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=None, **options) as started:
        yield started


def test_a_cluster_gives_the_plain_outcomes_and_survives_a_lost_worker(cluster, run_wug, tiny_causal, monkeypatch):
    spec, arguments = SPEC.replace("4000", "300"), (f"--model={tiny_causal}", "--score-cache=off")
    plain = run_wug(*arguments, spec=spec)
    real, kept = wug.Model._keep, []

    def lose_a_worker(model, answers, answer):
        kept.append(len(answers))
        if len(kept) == 2:
            cluster.workers[0].process.process._process.kill()
        real(model, answers, answer)

    monkeypatch.setattr(wug.Model, "_keep", lose_a_worker)
    monkeypatch.setattr("wug.models.causal.CausalModel.runner", None)  # Nothing may be scored in this process.
    remote = run_wug(*arguments, f"--cluster={cluster.scheduler_address}", spec=spec)
    assert len(kept) > 8
    for name, test in plain.tests.items():
        assert [case["outcome"] for case in remote.tests[name]["cases"]] == [case["outcome"] for case in test["cases"]]


def test_a_worker_with_other_weights_is_refused(cluster, tiny_causal, tmp_path):
    folder = shutil.copytree(tiny_causal, tmp_path / "model")
    model = wug.load_model(folder, score_cache="off", cluster=cluster.scheduler_address)
    tiny.causal(seed=1).save_pretrained(folder)
    with pytest.raises(wug.WugError, match="other weights"):
        list(model.score([Passage("a")]))
    model.close()
