import json

import jsonschema
import pytest
import yaml
from typer.testing import CliRunner

from replication.specs import SUITE
from wug.cli import build
from wug.specs.files import load_spec, spec_files
from wug.specs.schema import json_schema

FOLDERS = [SUITE / name for name in ("syntax", "inference", "reasoning", "context")]


@pytest.fixture
def lint(write):
    def lint(test, *options):
        path = write("spec.yaml", "tests:\n  - name: mine\n" + "".join(f"    {line}\n" for line in test.split(" ; ")))
        return CliRunner().invoke(build(), ["lint", str(path), *map(str, options)])

    return lint


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (
            "kind: pairs ; good: A {nuon}. ; bad: B. ; words: {noun: [x]}",
            "spec.yaml:4: error: unknown slot 'nuon'; did you mean 'noun'",
        ),
        ("kind: pairs ; cases: [[Same., Same.]]", "spec.yaml:2: error: mine: both sides are identical: 'Same.'"),
        ("kind: pairs ; cases: [[A., B.], [B., A.]]", "also occurs the other way round"),
        ("kind: pairs ; cases: missing.jsonl", "no file matches"),
        ("kind: pairs ; good: A {n}. ; bad: B. ; words: {n: [1]} ; where: n > 5", "there is no case"),
        ("kind: label ; cases: [[Fine., positive], [Fine., negative]]", "labels that exclude each other"),
        ("kind: surprisal ; conditions: {a: {x: Hi}} ; expect: a.y > 0", "unknown region 'a.y'"),
    ],
)
def test_errors(lint, test, message):
    result = lint(test)
    assert message in result.output
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("kind: pairs ; cases: [[A., B.], [A., B.]]", "a case is duplicated"),
        ("kind: pairs ; cases: [[He left, He left the]]", "only continues the other"),
        (
            "kind: pairs ; method: target ; cases: [[The keys are here., The key are here.]]",
            "cannot see the deciding words",
        ),
        (
            "kind: pairs ; method: target ; cases: [[Here is one., Here are one.], [Here are two., Here is two.]]",
            "cannot see the deciding words",
        ),
        (
            "kind: pairs ; cases: [[The keys near the doors are old., The keys near the doors is old.]]",
            "control:last-noun passes this test",
        ),
        (
            "kind: pairs ; cases: [[The keys near the door are old., The keys near the door is old.]]",
            "control:first-noun passes every test",
        ),
        ("kind: label ; cases: [[A cat and a dog ran., A dog ran., entailment]]", "control:overlap passes this test"),
        (
            "kind: label ; premise: A {n} ran. ; hypothesis: No {n} ran. ; label: contradiction ; words: {n: [a, b]}",
            "control:hypothesis-only",
        ),
        ("kind: surprisal ; conditions: {a: {x: Hi}, b: {x: Hi}} ; expect: a > b", "two conditions are identical"),
    ],
)
def test_warnings_fail_only_when_strict(lint, test, message):
    result = lint(test)
    assert message in result.output
    assert (result.exit_code, lint(test, "--strict").exit_code) == (0, 1)


def test_a_shallow_test_claims_nothing(lint):
    assert (
        lint("kind: pairs ; marks: shallow ; cases: [[The keys are old., The keys is old.]]", "--strict").exit_code == 0
    )


def test_a_trained_control_can_be_added(lint, write):
    result = lint(
        "kind: pairs ; cases: [[She went home., She goed home.]]",
        "--control",
        f"trigram={write('c.txt', 'She went home.')}",
    )
    assert "c.txt passes this test" in result.output


def test_our_own_suite_is_clean():
    result = CliRunner().invoke(build(), ["lint", "--strict", *map(str, FOLDERS)])
    assert result.exit_code == 0, result.output


def test_every_test_of_our_suite_explains_itself():
    for test in (test for path in spec_files(FOLDERS) for test in load_spec(path)):
        assert {"source", "about", "marks", "pass_rate"} <= test.rules.model_fields_set, test.id


def test_the_schema_is_written_without_any_spec(tmp_path):
    assert CliRunner().invoke(build(), ["lint", "--schema", str(tmp_path / "schema.json")]).exit_code == 0
    jsonschema.Draft202012Validator.check_schema(json.loads((tmp_path / "schema.json").read_text()))


def test_the_schema_accepts_every_spec_and_refuses_faults():
    validator = jsonschema.Draft202012Validator(json_schema())
    for path in spec_files([SUITE]):
        assert [error.message for error in validator.iter_errors(yaml.safe_load(path.read_text()))] == [], path
    test = {"name": "a", "kind": "pairs", "good": "x", "bad": ["y"], "marks": "m"}
    assert validator.is_valid({"tests": [test]})
    for fault in ({"kind": "paris"}, {"method": "word"}, {"pass_rate": 2}, {"premise": "x"}, {"kind": "context"}):
        assert not validator.is_valid({"tests": [test | fault]}), fault


def test_a_tests_name_reaches_the_terminal_as_text(write):
    path = write("spec.yaml", 'tests: [{name: "a\\e[2Jb", kind: pairs, good: x, bad: x}]')
    assert "a\\x1b[2Jb: both sides are identical" in CliRunner().invoke(build(), ["lint", str(path)], color=True).output


@pytest.mark.parametrize(("good", "warned"), [("Il\xa0dort ?", True), ("Il dort\xa0?", False), ("Il\u200b dort", True)])
def test_a_pasted_space_is_pointed_out(lint, good, warned):
    assert ("scored as written" in lint(f"kind: pairs ; good: {good} ; bad: Il dorment.").output) == warned
    assert ("scored as written" in lint(f"kind: pairs ; good: Il rit. ; bad: {good}").output) == warned
