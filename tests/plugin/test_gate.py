"""`--baseline`, `--update-baseline` and `--quick`, on a model whose faults are planted."""

import json
from pathlib import Path

import pytest

GATE = "--baseline=base.json"


def spec(*tests, size=200):
    cases = f'kind: pairs, words: {{n: {{range: [0, {size - 1}]}}}}, good: "good {{n}}", bad: "bad {{n}}"'
    return "tests:\n" + "".join(f"- {{name: t{index}, {cases}, {keys}}}\n" for index, keys in enumerate(tests or [""]))


@pytest.fixture
def run(run_wug, monkeypatch):
    def run(wrong, *arguments, spec=spec(), **keys):  # noqa: B008
        monkeypatch.setenv("WRONG", str(wrong))
        return run_wug("--model=toys:planted", *arguments, spec=spec, **keys)

    return run


def record(run, wrong, *arguments, **keys):
    assert run(wrong, GATE, "--update-baseline", *arguments, **keys).ret == 0
    return {test["id"]: test for test in json.loads(Path("base.json").read_text())["tests"]}


@pytest.mark.parametrize(
    ("then", "now", "keys", "size", "outcome"),
    [
        (0, 0, "", 200, "passed"),
        (50, 50, "", 200, "xfailed"),
        (50, "25 78", "", 200, "xfailed"),
        (0, 5, "", 200, "xfailed"),
        (0, 10, "", 200, "failed"),
        (0, 10, "pass_rate: 0.5", 200, "failed"),
        (0, 1, "", 5, "failed"),
        (0, 1, "", 6, "xfailed"),
        (0, 1, "pass_rate: 0.8", 5, "passed"),
        (50, 50, "floor: 0.76", 200, "failed"),
        (50, 50, "floor: 0.75", 200, "xfailed"),
        (0, 10, 'xfail: {"toys:*": known}', 200, "failed"),
        (0, 10, "marks: xfail", 200, "failed"),
    ],
)
def test_what_blocks(run, then, now, keys, size, outcome):
    record(run, then, spec=spec(size=size))
    gated = run(now, GATE, spec=spec(keys, size=size))
    assert (gated.test["outcome"], gated.ret) == (outcome, outcome == "failed")


def test_the_message_lists_the_cases_that_flipped(run):
    record(run, "100 110")
    run("100 130", GATE).result.stdout.fnmatch_lines(
        [
            "  regression: fell by 10 points since the baseline (20 of 200 cases lost, 0 gained; *",
            "*passed in the baseline:",
            "*[[]good] < [[]bad] 110",
        ]
    )


@pytest.mark.parametrize(("least", "code"), [(0.05, 1), (0.06, 0)])
def test_the_smallest_drop_that_matters(run, least, code):
    record(run, 0)
    assert run(10, GATE, f"--min-drop={least}").ret == code


def test_the_correction_comes_from_the_baseline_and_not_the_selection(run):
    record(run, 0)
    assert run(6, GATE).ret == 1
    record(run, 0, spec=spec(*[""] * 9))
    assert run(6, GATE, "-k", "t0", spec=spec(*[""] * 9)).ret == 0


def spread(count=8):
    return "tests:\n" + "".join(
        f"- {{name: t{index}, kind: pairs, cases: {[[f'good {n} {index}', f'bad {n}'] for n in range(50)]}}}\n"
        for index in range(count)
    )


def test_a_small_loss_in_every_test_blocks_the_pool(run, pytester):
    record(run, 0, spec=spread())
    gated = run(2, GATE, "--junitxml=junit.xml", "-p", "allure_pytest.plugin", "--alluredir=allure", spec=spread())
    gated.result.assert_outcomes(xfailed=8, failed=1)
    assert (gated.ret, "16 of 400 cases lost" in gated.results["gate"]) == (1, True)
    assert 'failures="1"' in Path("junit.xml").read_text()
    assert [json.loads(path.read_text())["status"] for path in Path("allure").glob("*-result.json")].count(
        "failed"
    ) == 1


def test_xdist_gives_the_same_results_and_gate(run):
    record(run, 0, spec=spread())
    plain, shared = run(2, GATE, spec=spread()), run(2, GATE, "-p", "xdist", "-n2", spec=spread(), subprocess=True)
    assert (shared.ret, shared.results) == (1, plain.results)
    shared.result.assert_outcomes(xfailed=8, failed=1)


@pytest.mark.parametrize(
    ("now", "cause"),
    [
        (spec("", "task: nli"), "ran in the baseline, but not now"),
        (spec("", "marks: skip"), "ran in the baseline, but not now"),
        (spec("", "marks: xfail, group_by: nothing"), "ran in the baseline, but not now"),
        (spec("", "where: n < 99"), "lost 101 of the baseline's 200 cases"),
        (spec(""), "no longer exists"),
    ],
)
def test_a_test_that_no_longer_runs_blocks_unless_deselected(run, now, cause):
    record(run, 0, spec=spec("", ""))
    gated = run(0, GATE, spec=now)
    assert (gated.ret, cause in gated.output) == (1, True)
    assert run(0, GATE, "-k", "t0", spec=now).ret == 0


def test_a_deleted_spec_file_blocks(run_wug, pytester):
    pytester.mkdir("modeltests")
    pytester.makefile(".yaml", **{"specs/a": spec(), "specs/b": spec()})
    run_wug("modeltests", "--model=toys:planted", GATE, "--update-baseline")
    Path("specs/b.yaml").unlink()
    assert run_wug("modeltests", "--model=toys:planted", GATE).ret == 1
    assert run_wug("specs/a.yaml", "--model=toys:planted", GATE).ret == 0


def test_changes_are_named(run):
    record(run, 50)
    assert "150 are compared, 50 are gone" in run(50, GATE, spec=spec(size=150)).output
    assert "seed was 0 and is 3" in run(50, GATE, "--spec-seed=3").output
    rescored = run(50, GATE, spec=spec("eos: true"))
    assert (rescored.ret, "not compared" in rescored.output, "eos was unset and is True" in rescored.output) == (
        1,
        True,
        True,
    )
    assert run(50, GATE, spec=spec("", "")).tests["spec/t1"]["outcome"] == "failed"


def test_an_update_keeps_what_it_did_not_run(run):
    record(run, 0, spec=spec("", "", ""))
    rates = {name: test["rate"] for name, test in record(run, 100, "-k", "t1", spec=spec("", "", "")).items()}
    assert rates == {"spec/t0": 1, "spec/t1": 0.5, "spec/t2": 1}
    assert run(20, GATE, "--update-baseline", spec=spec("", "group_by: nothing")).ret == 1
    assert [test["rate"] for test in json.loads(Path("base.json").read_text())["tests"]] == [0.9, 0.5]


def test_plain_tests_are_gated_too(run, pytester):
    pytester.makepyfile(test_plain="def test(model): assert model.logprob('good 1') > model.logprob('bad 1')")
    record(run, 5, spec=None)
    assert run(5, GATE, spec=None).test["outcome"] == "xfailed"
    record(run, 0, spec=None)
    assert run(5, GATE, spec=None).ret == 1


def test_a_baseline_of_several_models_needs_one_named(run):
    record(run, 0, "--model=toys:by_length")
    assert run(10, GATE).ret == 4
    assert [run(10, GATE, f"--baseline-model=toys:{name}").ret for name in ("planted", "by_length")] == [1, 0]


@pytest.mark.parametrize("content", ["", "{}", '{"format": 1, "tests": [', '{"format": 2, "tests": []}'])
@pytest.mark.parametrize("update", [[], ["--update-baseline"]])
def test_a_damaged_baseline_is_refused_and_left_alone(run, content, update):
    Path("base.json").write_text(content)
    refused = run(0, GATE, *update)
    assert (refused.ret, "base.json: this" in refused.output, Path("base.json").read_text()) == (4, True, content)


def test_an_expected_failure_is_for_the_model_named(run):
    assert run(5, spec=spec('xfail: {"toys:pl*": too small}')).test["outcome"] == "xfailed"
    assert run(5, spec=spec("xfail: {gpt2: too small}")).test["outcome"] == "failed"


@pytest.mark.parametrize(
    ("wrong", "outcome", "most"),
    [(30, "passed", 150), (600, "failed", 50), (200, "passed", 1000), (201, "failed", 1000)],
)
def test_quick_stops_once_the_verdict_is_settled(run, wrong, outcome, most):
    quick = run(wrong, "--quick", spec=spec("pass_rate: 0.8", size=1000))
    used = len(quick.test["cases"])
    assert (quick.test["outcome"], used <= most) == (outcome, True)
    assert used == 1000 if most == 1000 else f"--quick used {used} of 1,000 cases" in quick.output


def test_quick_is_refused_as_a_baseline(run):
    assert run(0, GATE, "--update-baseline", "--quick").ret == 4
    Path("base.json").write_text(json.dumps(run(0, "--quick").results))
    assert "cannot be a baseline" in run(0, GATE).output
