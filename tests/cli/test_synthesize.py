import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from wug.cli import build
from wug.core.errors import WugError

ENGLISH = Path(__file__).parents[1] / "data/english.conllu"


@pytest.fixture
def synthesize(write, tmp_path):
    """The test treebank, with enough spellings of each sentence to fill all three parts."""
    treebank = write("trees.conllu", "".join(ENGLISH.read_text().replace("\tThe\t", f"\tThe{n}\t") for n in range(20)))
    command = ["synthesize", str(treebank), "--out", str(tmp_path / "out")]
    return lambda *options: CliRunner().invoke(build(), [*command, *options], catch_exceptions=False)


def rows(folder, name):
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_text().splitlines()]


def test_every_grammar_has_the_same_split(synthesize, tmp_path):
    synthesize("--case=none", "--case=ergative")
    folders = list((tmp_path / "out").iterdir())
    assert len(folders) == 14
    assert len({tuple(sorted(row["label"] for row in rows(folder, "test"))) for folder in folders}) == 1
    for folder in folders:
        train, test = (set((folder / f"{name}.txt").read_text().splitlines()) for name in ("train", "test"))
        assert train.isdisjoint(test)


def test_the_spec_runs_on_a_model_of_the_corpus(synthesize, tmp_path, run_wug):
    synthesize("--order=sov", "--case=unambiguous")
    folder = tmp_path / "out/sov-polypersonal-unambiguous"
    outcome = run_wug(folder / "spec.yaml", f"--model=control:trigram={folder}/train.txt")
    assert [test["outcome"] for test in outcome.tests.values()] == ["passed", "skipped"]


def test_objects_can_be_kept_for_the_test(synthesize, tmp_path):
    synthesize("--order=sov", "--train-without-objects")
    [folder] = (tmp_path / "out").iterdir()
    assert {row["object"] for row in rows(folder, "train")} == {"none"}
    assert {row["object"] for row in rows(folder, "test")} > {"none"}


def test_an_unknown_order_is_refused(synthesize):
    with pytest.raises(WugError, match="unknown order 'sovv'; did you mean 'sov'"):
        synthesize("--order=sovv")
