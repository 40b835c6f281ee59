import json
import re

import pytest
from typer.testing import CliRunner

import wug
from replication.specs import SUITE, rate, run
from wug.cli import build
from wug.core.errors import WugError

HANS = str(SUITE / "inference/hans.yaml")


def export(*arguments):
    return CliRunner().invoke(build(), ["export", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    out = tmp_path_factory.mktemp("export")
    holding = ["--hold-out-words=person", "--hold-out-test=*_passive", "--non-entailment=neutral", "--per-test=150"]
    export(HANS, "--out", out, *holding)
    return out, *(
        [json.loads(line) for line in (out / f"{name}.jsonl").read_text().splitlines()] for name in ("train", "test")
    )


def test_held_out_words_and_subcases_never_reach_training(exported):
    _, train, test = exported
    assert len(train) + len(test) == 30 * 150
    assert len({row["test"] for row in train}) == 28
    assert {row["test"] for row in test if row["held_out"] == "test"} == {"HANS/ln_passive", "HANS/le_passive"}
    seen = {word.removesuffix("s") for row in train for word in re.findall(r"\w+", row["premise"].lower())}
    new = [
        {word.removesuffix("s") for word in re.findall(r"\w+", row["premise"].lower())} - seen
        for row in test
        if row["held_out"] == "words"
    ]
    assert all(new)
    assert len(set().union(*new)) == 3
    assert {row["label"] for row in train} == {"entailment", "neutral"}


def test_a_lookup_table_gains_nothing_on_the_test_file(exported):
    out, train, _ = exported
    table = {(row["premise"], row["hypothesis"]): row["label"] for row in train}
    model = wug.wrap(lambda *pair: table.get(pair, "contradiction"), task="nli")
    assert [
        rate(run(model, kind="label", cases=out / f"{name}.jsonl")[None].judgements) for name in ("train", "test")
    ] == [1, 0]


def test_without_a_hold_out_the_rows_are_printed_with_a_warning(write):
    result = export(write("spec.yaml", "tests: [{name: a, kind: pairs, cases: [[Él va., Él van.]]}]"), "--per-test=5")
    assert result.stdout == '{"good": "Él va.", "bad": "Él van.", "test": "spec/a"}\n'
    assert "has seen the tests" in result.stderr


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--hold-out-words=persons", "did you mean 'person'"),
        ("--hold-out-test=ln_pasive", "did you mean 'ln_passive'"),
        ("--hold-out-test=*", "none is left"),
        ("--seed=1", "--out goes with"),
    ],
)
def test_a_hold_out_that_holds_nothing_or_everything_is_refused(tmp_path, option, message):
    with pytest.raises(WugError, match=message):
        export(HANS, "--out", tmp_path, option)
    assert not list(tmp_path.iterdir())
