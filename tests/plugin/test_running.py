"""What users see when they run pytest."""

import json
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

SHORT = "--model=toys:by_length"
PAIR = "tests: [{name: t, kind: pairs, good: a., bad: bb.}]"
AGREEMENT = """
capability: Agreement
source: Somebody (2020)
words:
  noun: [{sg: cat, pl: cats}, {sg: dog, pl: dogs}, {sg: hen, pl: hens}, {sg: cow, pl: cows}, {sg: ant, pl: ants}]
  verb: [{sg: sings, pl: sing}, {sg: waits, pl: wait}, {sg: runs, pl: run}, {sg: eats, pl: eat}]
tests:
  - name: simple
    kind: pairs
    cases: [{n: sg, other: pl}, {n: pl, other: sg}]
    good: The {noun[n]} {verb[n]}.
    bad:  The {noun[n]} {verb[other]}.
    pass_rate: 0.9
    marks: agreement
"""


def test_the_failure_message_and_the_results_file(run_wug):
    run = run_wug(SHORT, spec=AGREEMENT)
    run.result.stdout.fnmatch_lines(
        [
            "spec.yaml:7: simple",
            "  50% passed (20 of 40; 95% interval 29-71%), needs 90%",
            "  fails most when: n=sg (0% passed)",
            "",
            "  -1.0  The cat [[]sings] < [[]sing].",
        ],
        consecutive=True,
    )
    run.result.stdout.fnmatch_lines(["  ... 15 more: -vv lists them all", "Agreement * 1 * 40 * 50%"])
    assert (run.ret, ".py" in run.output, "hidden" in run.output) == (1, False, False)
    assert (run.results["format"], run.test["id"], run.test["model"]) == (1, "Agreement/simple", "toys:by_length")
    assert (run.test["outcome"], run.test["rate"]) == ("failed", 0.5)
    assert run.test["counts"] == {"pass": 20, "fail": 20, "tie": 0, "unscorable": 0}
    first = {"inputs": ["The cat sings.", "The cat sing."], "scores": [-14, -13], "outcome": "fail", "margin": -1}
    assert run.test["cases"][0] == first
    assert run_wug(SHORT, "-vv", "-rN", spec=AGREEMENT).output.count("] < [") == 20


def test_no_model_is_a_usage_error(run_wug):
    run = run_wug(spec=PAIR)
    assert (run.ret, "give --model" in run.output) == (4, True)
    assert run_wug("-o", "model=toys:by_length", spec=PAIR).ret == 0


def test_a_run_in_which_all_is_skipped_is_not_green(run_wug):
    run = run_wug("--model=toys:always_positive", "-rs", spec=PAIR)
    assert (run.ret, run.test["outcome"]) == (1, "skipped")
    run.result.stdout.fnmatch_lines(
        ["*every selected test was skipped*", "*spec.yaml:1: a classification model cannot*"]
    )


@pytest.mark.parametrize(
    ("keys", "same", "outcome"),
    [
        ("", 1, "passed"),
        ("", 2, "failed"),
        ("max_unscorable: 0.2", 2, "passed"),
        ("max_unscorable: 1", 10, "failed"),
        ("min_cases: 10", 1, "failed"),
        ("min_cases: 9", 1, "passed"),
    ],
)
def test_unscorable_cases_are_shown_and_limited(run_wug, keys, same, outcome):
    rows = [["a.", "a." if index < same else "bb."] for index in range(10)]
    run = run_wug(SHORT, spec=f"tests: [{{name: t, kind: pairs, cases: {rows}, {keys}}}]")
    assert run.test["outcome"] == outcome
    assert f"{same} unscorable: both sides give the same tokens" in run.output


def test_a_test_with_no_case_fails(run_wug):
    run = run_wug(
        SHORT, spec="tests: [{name: t, kind: pairs, cases: [{good: a, bad: bb, n: 1}], where: n > 1, pass_rate: 0}]"
    )
    assert (run.ret, "no case to judge" in run.output) == (1, True)


def test_invariance_says_what_it_could_not_test(run_wug):
    spec = "tests: [{name: t, kind: invariance, cases: [one, two words, three more words], perturb: shuffle}]"
    run = run_wug("--model=toys:always_positive", spec=spec)
    run.result.stdout.fnmatch_lines_random(["*applied to 2 of 3 texts*", "*answered 'positive' to everything*"])
    assert run.test["cases"][0]["inputs"] == ["two words", "words two"]


def test_errors_have_no_traceback(run_wug):
    run = run_wug("--model=toys:always_positive", spec="tests:\n- {name: t, kind: label, text: a, label: postive}")
    assert (run.test["outcome"], ".py" in run.output) == ("error", False)
    run.result.stdout.fnmatch_lines(["spec.yaml:2: *did you mean 'positive'*"])
    run = run_wug(SHORT, spec="tests:\n- {name: t, kind: pair}")
    assert (run.ret, "spec.yaml:2: unknown kind 'pair'" in run.output, ".py" in run.output) == (2, True, False)


def test_a_model_that_cannot_load_stops_the_run(run_wug):
    run = run_wug("--model=./nowhere", spec=PAIR[:-1] + ", {name: u, kind: pairs, good: a, bad: b}]")
    assert (run.ret, len(run.tests), "there is no folder ./nowhere" in run.output) == (1, 1, True)


@pytest.mark.parametrize("arguments", [["modeltests"], ["."], ["specs/deep/a.yaml", "modeltests", "specs"]])
def test_specs_run_once_beneath_modeltests(run_wug, pytester, arguments):
    override = "import pytest, toys\n@pytest.fixture(scope='session')\ndef model(): return toys.by_length()"
    pytester.makepyfile(**{"modeltests/conftest": override})
    pytester.makefile(".yaml", **{"specs/deep/a": PAIR, "other": "not: a spec", "modeltests/config": "nor: this"})
    run = run_wug(*arguments)
    run.result.assert_outcomes(passed=1)
    assert run.test["id"] == "a/t"


def test_marks_select_and_analyses_wait_to_be_asked(run_wug, pytester):
    pytester.mkdir("modeltests")
    pytester.makefile(".yaml", **{"specs/a": AGREEMENT, "specs/b": "marks: analysis\n" + PAIR})
    for arguments, expected in [
        ([], ["Agreement/simple"]),
        (["-m", "analysis"], ["b/t"]),
        (["-m", "not agreement"], []),
    ]:
        assert list(run_wug("modeltests", SHORT, "--strict-markers", *arguments).tests) == expected


def test_the_same_id_in_two_files_is_refused(run_wug, pytester):
    pytester.makefile(".yaml", a="capability: c\n" + PAIR, b="capability: c\n" + PAIR)
    run = run_wug("a.yaml", "b.yaml", SHORT)
    assert (run.ret, "already defined at a.yaml:2" in run.output) == (4, True)


def test_decorators_work_with_fixtures_marks_and_parameters(run_wug, pytester):
    pytester.makepyfile(
        test_things="""
        import pytest, wug

        @pytest.fixture
        def noun():
            return "cat"

        @pytest.mark.parametrize("end", [".", "!"])
        @wug.pairs(pass_rate=0.5)
        def test_above(noun, end):
            yield f"{noun}{end}", f"{noun}s{end}"
            yield {"good": "long.", "bad": "x."}

        @wug.pairs(split_by="group", capability="Own")
        @pytest.mark.filterwarnings("error")
        def test_split():
            return [{"good": "a", "bad": "bb", "group": group} for group in "xy"]

        class TestGroup:
            @wug.pairs(words={"n": [1, 2]}, good="{n}.", bad="{n}{n}.")
            def test_keys_alone(self):
                pass

        @wug.pairs(passrate=1)
        def test_mistake():
            yield "a", "bb"

        @wug.pairs
        def test_nothing():
            yield from ()

        def test_plain(model):
            assert model.logprob("a") > model.logprob("bb")

        def test_plain_and_unsuitable(model):
            model.classify("a")
        """
    )
    run = run_wug(SHORT)
    assert {name: (test["outcome"], len(test["cases"])) for name, test in run.tests.items()} == {
        "things/test_above[.]": ("passed", 2),
        "things/test_above[!]": ("passed", 2),
        "Own/test_split[x]": ("passed", 1),
        "Own/test_split[y]": ("passed", 1),
        "things/TestGroup.test_keys_alone": ("passed", 2),
        "things/test_mistake": ("error", 0),
        "things/test_nothing": ("failed", 0),
        "things/test_plain": ("passed", 1),
        "things/test_plain_and_unsuitable": ("skipped", 0),
    }
    assert run_wug(SHORT, "--model=toys:backwards").tests.keys() == run.tests.keys()


def test_a_new_kind_is_one_decorated_function(run_wug, pytester):
    pytester.makeconftest(
        """
        import wug

        @wug.kind(("text",))
        def likely(model, cases, *, above: float = -3):
            for case, score in zip(cases, model.logprobs(case.fields["text"] for case in cases)):
                yield wug.Judgement(case, (case.fields["text"],), "pass" if score > above else "fail")
        """
    )
    assert (
        run_wug(SHORT, spec="tests: [{name: t, kind: likely, cases: [abcd, abcdefg], above: -5}]").test["rate"] == 0.5
    )


def test_several_models_each_with_its_settings(run_wug, tiny_classifier):
    spec = "tests: [{name: t, kind: label, text: a dog, label: good}, {name: u, kind: label, text: a dog, label: bad}]"
    run = run_wug(
        *(
            f"--model{each}"
            for labels in ("good,bad", "bad,good")
            for each in (f"={tiny_classifier}", f"-labels={labels}")
        ),
        spec=spec,
    )
    outcomes = [test["outcome"] == "passed" for test in run.results["tests"]]
    assert outcomes in ([True, False, False, True], [False, True, True, False])
    assert "side by side" in run.output


@pytest.mark.parametrize("place", ["conftest", "tests/conftest"])
def test_a_projects_own_model_option_and_fixture_win(pytester, place):
    own = "def pytest_addoption(parser): parser.addoption('--model')\n"
    own += "@pytest.fixture\ndef model(request): return request.config.getoption('model')"
    files = {"conftest": "import pytest\npytest_plugins = ['wug.plugin']\n", "tests/conftest": "import pytest\n"}
    files[place] += own
    pytester.makepyfile(**files, **{"tests/test_own": "def test(model): assert model == 'mine'"})
    result = pytester.runpytest_subprocess("tests", "--model=mine")
    result.assert_outcomes(passed=1)
    result.stdout.no_fnmatch_line("*wug:*")


@pytest.fixture
def calls(monkeypatch):
    """How many passages a causal model scores at each call."""
    from wug.models.causal import CausalModel

    calls, real = [], CausalModel.score
    monkeypatch.setattr(
        CausalModel, "score", lambda self, passages: calls.append(len(passages)) or real(self, passages)
    )
    return calls


def test_tests_that_a_plan_leaves_out_do_not_make_it_again(run_wug, tiny_causal, calls):
    spec = """
    tests:
      - {name: a, kind: pairs, good: A dog., bad: Dog a.}
      - {name: b, kind: surprisal, conditions: {one: {x: car}}, expect: one > 0}
      - {name: c, kind: surprisal, conditions: {one: {x: keys}}, expect: one > 0}
      - {name: d, kind: pairs, good: The keys., bad: Keys the.}
    """
    run_wug(f"--model={tiny_causal}", "--score-cache=off", spec=spec)
    assert calls == [4, 1, 1]


def test_small_tests_are_scored_in_one_plan(run_wug, tiny_causal, calls):
    arguments, spec = (f"--model={tiny_causal}", "--score-cache=off"), AGREEMENT + "    split_by: noun\n"
    together = run_wug(*arguments, spec=spec)
    assert calls == [80]
    for name, test in run_wug(*arguments, "--maxfail=99", spec=spec).tests.items():
        assert test["cases"][0]["scores"] == pytest.approx(together.tests[name]["cases"][0]["scores"], abs=1e-4)
    assert calls == [80, 16, 16, 16, 16, 16]


def test_a_cached_run_imports_no_torch(run_wug, pytester, tiny_causal):
    pytester.makeconftest("import sys\ndef pytest_terminal_summary(): print('torch:', 'torch' in sys.modules)")
    first = run_wug(f"--model={tiny_causal}", "--score-cache=cache", spec=AGREEMENT)
    second = run_wug(f"--model={tiny_causal}", "--score-cache=cache", spec=AGREEMENT, subprocess=True)
    assert ("torch: False" in second.output, second.results) == (True, first.results)


def test_collecting_the_suite_imports_nothing_heavy():
    script = "import pytest, sys; code = pytest.main(['modeltests', '--co', '-qq']); print(int(code), *sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    code, *modules = done.stdout.splitlines()[-1].split()
    assert (code, {"torch", "transformers", "scipy", "matplotlib", "sklearn"} & set(modules)) == ("0", set())


def test_reports_keep_text_as_text(run_wug, pytester):
    spec = r"""
    capability: "<i>c"
    source: "[x](http://example.invalid) <b>"
    tests: [{name: t, kind: pairs, good: "<script>alert(1)</script> \e[31m$x^$.", bad: "b."}]
    """
    run = run_wug(SHORT, "-p", "allure_pytest.plugin", "--alluredir=allure", "--junitxml=junit.xml", spec=spec)
    assert ("\x1b[31m$" in run.output, r"\x1b[31m$" in run.output) == (False, True)
    [result] = (json.loads(path.read_text()) for path in pytester.path.glob("allure/*-result.json"))
    labels = {label["name"]: label["value"] for label in result["labels"]}
    assert (result["status"], labels["feature"], labels["story"]) == ("failed", "<i>c", "t")
    assert result["parameters"] == [{"name": "model", "value": "'toys:by_length'"}]
    assert "<b>" not in result["descriptionHtml"]
    pages = [path.read_text() for path in pytester.path.glob("allure/*.html")]
    assert [("<script" in page, "&lt;script" in page) for page in pages] == [(False, True)] * 2
    properties = {each.get("name"): each.get("value") for each in ElementTree.parse("junit.xml").iter("property")}
    assert (properties["wug_rate"], properties["wug_fail"]) == ("0.0", "1")


def test_rates_by_a_column_whatever_its_case(run_wug):
    rows = "[{good: a., bad: bb., Word Count: 2}, {good: aa., bad: b., Word Count: 10}]"
    run = run_wug(
        SHORT, spec=f"tests: [{{name: t, kind: pairs, cases: {rows}, group_by: word count, ordered_by: word_count}}]"
    )
    run.result.stdout.fnmatch_lines(["  first fails at word_count=10", "  by word count: 2 100%, 10 0%"])
