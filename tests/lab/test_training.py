import itertools
import json
from pathlib import Path

import pytest
import torch
from typer.testing import CliRunner

import wug
from wug.cli import build
from wug.core.errors import Unsuitable, WugError
from wug.lab.lesson import Request
from wug.lab.storage import load, save
from wug.lab.training import lesson_for, train
from wug.models.abilities import NOTHING_TO_SCORE, UNKNOWN_TOKEN, Passage

TREEBANK = Path(__file__).parents[1] / "data" / "english.conllu"
NOUNS, VERBS = ["cat", "dog", "bird", "cow", "hen"], ["sleep", "run", "eat", "sing"]
CLAUSES = [
    (f"The {noun}{'s' * plural} near the {other}s", f"{verb}{'s' * (not plural)}", plural)
    for noun, other, verb, plural in itertools.product(NOUNS, NOUNS, VERBS, (False, True))
]


def wug_train(*arguments):
    return CliRunner().invoke(build(), ["train", *map(str, arguments)], catch_exceptions=False).output


@pytest.fixture
def folder(tmp_path):
    save(train(Request("gru", "tomita1", steps=1, examples=20)), tmp_path)
    return tmp_path


@pytest.mark.parametrize("objective", ["acceptor", "lm"])
@pytest.mark.parametrize("cell", ["srn", "irnn", "gru", "lstm", "transformer"])
def test_every_cell_learns_and_loads_again(tmp_path, findings, cell, objective):
    options = ["--task=regex:a*b*", f"--as={objective}", "--max-length=6", "--examples=300"]
    steps = 500 if cell == "irnn" else 200
    output = wug_train(cell, *options, f"--steps={steps}", f"--out={tmp_path}")
    assert f"step 100 of at most {steps}" in output
    assert " converged in " in output
    assert {path.name for path in tmp_path.iterdir()} == {"config.json", "model.safetensors"}
    found = findings(wug.load_model(tmp_path), "membership", language={"regex": "a*b*"}, sizes=[0, 4])
    assert {each.outcome for each in found.judgements} == {"pass"}


def test_training_that_does_not_converge_says_so(tmp_path):
    assert "did not converge" in wug_train("gru", "--task=anbn", "--steps=3", f"--out={tmp_path}")
    assert wug.load_model(tmp_path).backend.facts["converged"] == "no"


def test_the_seed_alone_decides_the_weights_and_leaves_torch_s_generator_be():
    before = torch.get_rng_state()
    first, again, other = (train(Request("lstm", "dyck1", seed, steps=5, examples=50)) for seed in (1, 1, 2))
    assert torch.equal(first.readout.weight, again.readout.weight)
    assert not torch.equal(first.readout.weight, other.readout.weight)
    assert torch.equal(before, torch.get_rng_state())


def test_validation_strings_are_held_out():
    lesson = lesson_for(Request("lstm", "tomita4", examples=500))
    assert {each.tokens for each in lesson.validation}.isdisjoint(each.tokens for each in lesson.training)


def test_a_grammar_in_a_file_names_the_task(tmp_path):
    (tmp_path / "mirror.yaml").write_text("grammar:\n  S: [0 S 0, 1 S 1, '#']\n")
    backend = train(Request("lstm", str(tmp_path / "mirror.yaml"), steps=1, examples=20)).backend()
    assert (backend.alphabet, backend.tasks) == ("#01", {"symbol", "mirror"})


def test_a_language_model_of_a_corpus_learns_its_agreement(tmp_path):
    (tmp_path / "corpus.txt").write_text("\n".join(f"{start} {verb}." for start, verb, _ in CLAUSES))
    model = wug.wrap(train(Request("lstm", str(tmp_path / "corpus.txt"), hidden=24, steps=400)).backend())
    good, bad = model.logprobs(["The cat near the dogs sleeps.", "The cat near the dogs sleep."])
    assert good > bad + 1
    whole, part, odd = model.score([Passage("The cat", eos=True), Passage("The cat", (4, 7)), Passage("The wug")])
    assert (whole.starts, part.starts) == ((0, 4, 7), (4,))
    assert part.total == pytest.approx(whole.logprobs[1], abs=1e-5)
    assert odd.tokens[1] == UNKNOWN_TOKEN
    after, empty = model.score([Passage(" cat", context="The"), Passage("")])
    assert (after.tokens, after.total) == (part.tokens, pytest.approx(part.total, abs=1e-5))
    assert empty == NOTHING_TO_SCORE
    with pytest.raises(WugError, match="longer than 10,000 tokens"):
        model.logprob("cat " * 10_001)


def test_a_classifier_learns_its_labels(tmp_path):
    rows = [{"text": start, "label": "Plural" if plural else "Singular"} for start, _, plural in CLAUSES]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    model = wug.wrap(train(Request("gru", "classification", data=tmp_path / "rows.jsonl", steps=100)).backend())
    found = model.classify_all(["The hens near the cows", "The hen near the cows"])
    assert [each.label for each in found] == ["plural", "singular"]
    with pytest.raises(Unsuitable, match="not a pair"):
        model.classify("The hen", "The cow")


@pytest.mark.parametrize("task", ["number", "grammaticality"])
def test_linzen_s_tasks_come_from_a_treebank(tmp_path, task):
    def sentence(noun, plural):
        ending, number = ("s", "Plur") if plural else ("", "Sing")
        feats = f"Mood=Ind|Number={number}|Person=3|Tense=Pres|VerbForm=Fin"
        return (
            f"1\t{noun}{ending}\t{noun}\tNOUN\t_\tNumber={number}\t2\tnsubj\t_\t_\n"
            f"2\tsleep{'s' * (not plural)}\tsleep\tVERB\t_\t{feats}\t0\troot\t_\t_\n\n"
        )

    (tmp_path / "trees.conllu").write_text("".join(sentence(*each) for each in itertools.product(NOUNS, (0, 1))))
    lesson = lesson_for(Request("lstm", task, data=tmp_path / "trees.conllu"))
    labelled = {" ".join(each.tokens): lesson.labels[each.target] for each in (*lesson.training, *lesson.validation)}
    expected = {
        "number": {"cat": "singular", "cats": "plural"},
        "grammaticality": {"cats sleep": "grammatical", "cats sleeps": "ungrammatical"},
    }
    assert expected[task].items() <= labelled.items()


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (Request("lsmt", "anbn"), "did you mean 'lstm'"),
        (Request("lstm", "anbm"), "did you mean 'anbn'"),
        (Request("lstm", "anbn", objective="acceptr"), "did you mean 'acceptor'"),
        (Request("lstm", "anbn", data=TREEBANK), "takes no --data"),
        (Request("lstm", "anbn", max_length=1), "no string of 0 to 1 symbols"),
        (Request("lstm", "number"), "needs --data"),
        (Request("lstm", "absent.txt"), "no file matches"),
        (Request("lstm", "classification", data=TREEBANK), "english.conllu: the suffix does not tell"),
        (Request("transformer", "anbn", hidden=5), "multiple of its 4 heads"),
    ],
)
def test_a_bad_request_is_refused(request_, message):
    with pytest.raises(WugError, match=message):
        train(request_)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("config.json", lambda data: data[:40], "not a config"),
        ("config.json", lambda data: data.replace(b'"hidden": 32', b'"hidden": 8'), "cannot load these weights"),
        ("config.json", lambda data: data.replace(b"tomita1", b"tomita2"), "belong to another"),
        ("model.safetensors", lambda data: data[:100], "cannot load these weights"),
    ],
)
def test_a_damaged_folder_is_refused(folder, name, change, message):
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    with pytest.raises(WugError, match=message):
        load(folder)


def test_another_model_s_folder_is_never_overwritten(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(WugError, match="did not write"):
        wug_train("lstm", "--task=anbn", f"--out={tmp_path}")
    assert (tmp_path / "config.json").read_text() == "{}"
