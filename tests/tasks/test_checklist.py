"""The CheckList bridge, on a small look-alike of the package. `replication/checklist.py` uses the real one."""

import importlib
import json
import pickle
import sys

import dill
import numpy as np
import pytest
from typer.testing import CliRunner

import wug
from wug.cli import build
from wug.specs.checklist.inert import read_pickle
from wug.specs.checklist.saved import saved_tests
from wug.specs.files import load_spec, spec_files

# The importer goes by the names of modules, classes, functions and the variables that they close over.
LOOK_ALIKE = {
    "__init__": "",
    "expect": """
        def wrapped(fn):
            def expect(): return fn
            return expect
        def eq(val=None):
            def ret_fn(): return val
            return wrapped(ret_fn)
        def inv(tolerance):
            def expect(): return tolerance
            return wrapped(expect)
        def monotonic(keep_label, increasing, tolerance):
            def expect(): return keep_label, increasing, tolerance
            return wrapped(expect)
    """,
    "test_types": """
        class MFT:
            def __init__(self, data, expect, labels=None, agg_fn="all"): vars(self).update(locals()); del self.self
        class INV(MFT): pass
        class DIR(MFT): pass
    """,
    "test_suite": """
        class TestSuite:
            def __init__(self, tests):
                self.tests, self.info = tests, {name: {"capability": "../Vocab"} for name in tests}
    """,
}
MODEL = wug.wrap(lambda text, second="": [0.1, 0.9] if "good" in text + second else [0.8, 0.2], labels=["neg", "pos"])


@pytest.fixture
def checklist(write, tmp_path, monkeypatch):
    for name, source in LOOK_ALIKE.items():
        write(f"site/checklist/{name}.py", source)
    monkeypatch.syspath_prepend(tmp_path / "site")
    for name in LOOK_ALIKE.keys() - {"__init__"}:
        importlib.import_module(f"checklist.{name}")
    yield sys.modules["checklist"]
    for name in [name for name in sys.modules if name.partition(".")[0] == "checklist"]:
        del sys.modules[name]


def imported(tmp_path, *options):
    return CliRunner().invoke(build(), ["import", str(tmp_path / "suite.pkl"), f"--out={tmp_path}/out", *options])


@pytest.mark.parametrize("protocol", [3, 4, 5])
def test_a_saved_suite_becomes_specs_that_run(checklist, tmp_path, protocol):
    expect, types = checklist.expect, checklist.test_types

    def eq(val):
        def ret_fn():
            return val

        return ret_fn

    tests = {
        "{labels}": types.MFT(["good {x}", "good", "bad"], expect.eq(), np.array([1, 0, 0])),
        "stays": types.INV([["good", "so good", "bad"]], expect.inv(0.1), agg_fn="all_except_first"),
        "rises": types.DIR([[("a", "good"), ("a", "b")]], expect.monotonic(np.int64(1), True, 0.1)),
        "becomes": types.DIR([["good", "bad"]], expect.eq(0), agg_fn="all_except_first"),
        "same name": types.MFT(["good"], expect.wrapped(eq(1))),
        "own aggregate": types.MFT(["good"], expect.eq(1), agg_fn=any),
        "third class": types.MFT(["good"], expect.eq(2)),
    }
    (tmp_path / "suite.pkl").write_bytes(dill.dumps(checklist.test_suite.TestSuite(tests), protocol, recurse=True))
    result = imported(tmp_path, "--labels=neg,pos")
    assert "translated 4 of 7" in result.output
    assert [line.split("'")[1] for line in result.stderr.splitlines()] == ["same name", "own aggregate", "third class"]
    specs = [test for path in spec_files([tmp_path / "out"]) for test in load_spec(path)]
    assert {test.name: [each.outcome for each in test.run(MODEL).judgements] for test in specs} == {
        "{labels}": ["pass", "fail", "pass"],
        "stays": ["pass", "fail"],
        "rises": ["fail"],
        "becomes": ["pass"],
    }
    assert "--force" in str(imported(tmp_path, "--labels=neg,pos").exception)


def test_a_suite_of_questions_becomes_tests_of_answers(checklist, tmp_path):
    expect, types = checklist.expect, checklist.test_types
    asked = [("Ann met Bo.", "Who met Bo?"), ("Bo was met by Ann.", "Who met Bo?")]
    tests = {
        "who": types.MFT(asked, expect.eq(), "Ann"),
        "stays": types.INV([[asked[0], ("Ann met Bo.", "Who mte Bo?"), asked[1]]], expect.inv(0.1)),
        "rises": types.DIR([asked], expect.monotonic(None, True, 0.1)),
    }
    (tmp_path / "suite.pkl").write_bytes(dill.dumps(checklist.test_suite.TestSuite(tests), recurse=True))
    assert "'rises': an extracted answer has no class probabilities" in imported(tmp_path, "--task=qa").stderr
    first_word = wug.wrap(lambda question, context: context.split()[0], task="qa")
    specs = [test for path in spec_files([tmp_path / "out"]) for test in load_spec(path)]
    assert {test.name: [each.outcome for each in test.run(first_word).judgements] for test in specs} == {
        "who": ["pass", "fail"],
        "stays": ["pass", "fail"],
    }


def test_no_code_in_the_file_runs(checklist, tmp_path):
    class Trap:
        def __reduce__(self):
            return exec, (f"open({str(tmp_path / 'sprung')!r}, 'w')",)

    (tmp_path / "suite.pkl").write_bytes(pickle.dumps(checklist.test_types.MFT([Trap()], Trap())))
    assert "no test could be translated" in str(imported(tmp_path).exception)
    assert not (tmp_path / "sprung").exists()


def test_data_that_repeats_itself_without_end_is_refused(checklist, tmp_path, monkeypatch):
    monkeypatch.setattr("wug.specs.checklist.saved.MAX_VALUES", 1000)
    (tmp_path / "suite.pkl").write_bytes(pickle.dumps(checklist.test_types.MFT([[["a"] * 999] * 999] * 999, None)))
    with pytest.raises(wug.WugError, match="at most"):
        saved_tests(tmp_path / "suite.pkl")[0]["data"]


def test_any_damage_gives_data_or_one_clear_error(tmp_path):
    value = {"texts": ["a", ("b", 1.5, None, True)], "more": {"n": 2**70}}
    whole, path, refused = pickle.dumps(value), tmp_path / "p", 0
    path.write_bytes(whole)
    assert read_pickle(path) == value
    for at in range(len(whole)):
        for damaged in (whole[:at], *(whole[:at] + bytes([byte]) + whole[at + 1 :] for byte in b"0Rbeu(t\x93")):
            path.write_bytes(damaged)
            try:
                read_pickle(path)
            except wug.WugError:
                refused += 1
    assert refused > len(whole)


LIVE = """
import types, wug

class Live:
    '''Passes a group whose first text is of class 1, and leaves out a group of one.'''
    data = [["good", "x"], ["bad", "y"], ["good"]]
    def example_list_and_indices(self):
        return ["good", "x", "bad", "y", "good"], [0, 0, 1, 1, 2]
    def run_from_preds_confs(self, preds, confs, overwrite):
        assert confs[0].tolist() == [0.25, 0.75]
        self.results = types.SimpleNamespace(passed=[preds[0] == 1, preds[2] == 1, None])

live = Live()

def model():
    return lambda text: {"pos": 0.75, "neg": 0.25} if text == "good" else {"pos": 0, "neg": 1}

@wug.checklist(suite=types.SimpleNamespace(tests={"one": live, "two": live}), labels=["neg", "pos"])
def test_suite():
    pass

def test_the_suite_is_untouched():
    assert not hasattr(live, "results")
"""


def test_each_live_test_is_an_item(pytester, run_wug):
    pytester.makepyfile(test_live=LIVE)
    run = run_wug("test_live.py", "--model=test_live:model")
    run.result.assert_outcomes(failed=2, passed=1)
    [one] = [test for name, test in run.tests.items() if name.endswith("[one]")]
    assert [(case["inputs"], case["outcome"]) for case in one["cases"]] == [
        (["good", "x"], "pass"),
        (["bad", "y"], "fail"),
    ]
    assert "1 of 3 cases are left out" in json.dumps(one)
