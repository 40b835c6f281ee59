"""Each control model scores on the suite exactly what its rule implies."""

import math

import pytest

import wug
from replication.specs import rate, run, suite_tests
from wug.core.errors import WugError

AGREEMENT = suite_tests("syntax/agreement.yaml", "syntax/reflexives.yaml")
ATTRACTORS = suite_tests("syntax/attractors.yaml")
HANS = suite_tests("inference/hans.yaml")
CORPUS = "the dog barks .\nthe dogs bark .\nthe dog near the gates barks .\nthe cat sleeps .\n"


@pytest.fixture
def trained(write):
    return lambda name, text=CORPUS, file="corpus.txt": wug.load_model(f"control:{name}={write(file, text)}")


def rates(name, test, slot):
    judgements = test.run(wug.load_model(f"control:{name}")).judgements
    assert all(each.outcome != "unscorable" for each in judgements)
    values = {each.case.slots[slot] for each in judgements}
    return {value: rate(each for each in judgements if each.case.slots[slot] == value) for value in values}


@pytest.mark.parametrize("name", [name for name, test in AGREEMENT.items() if test.rules.group_by == ["distractor"]])
def test_the_last_and_the_first_noun_fail_on_opposite_constructions(name):
    last = float("across" not in name)
    assert rates("last-noun", AGREEMENT[name], "distractor") == {"matches": 1, "differs": last}
    assert rates("first-noun", AGREEMENT[name], "distractor") == {"matches": 1, "differs": 1 - last}


@pytest.mark.parametrize("name", AGREEMENT)
def test_a_fixed_number_scores_half(name):
    assert rate(AGREEMENT[name].run(wug.load_model("control:singular")).judgements) == 0.5


@pytest.mark.parametrize("count", ["no", "one", "two", "three", "four"])
def test_the_last_noun_is_right_only_without_attractors(count):
    [test] = [test for test in ATTRACTORS.values() if test.name.startswith(f"{count} attractor")]
    assert set(rates("last-noun", test, "n").values()) == {float(count == "no")}


@pytest.mark.parametrize("test", HANS.values(), ids=lambda test: test.name)
def test_the_heuristics_on_hans(test):
    heuristic, label = test.name[:2]
    assert set(rates("overlap", test, "person").values()) == {float(label == "e")}
    assert set(rates("subsequence", test, "person").values()) == {float(label == ("n" if heuristic == "l" else "e"))}


@pytest.mark.reference
def test_our_hans_has_the_official_subcases(reference_data):
    lines = (reference_data / "hans/heuristics_evaluation_set.txt").read_text().splitlines()[1:]
    assert {test.name for test in HANS.values()} == {line.split("\t")[9] for line in lines}


def test_a_bigram_is_at_chance_once_an_adjective_intervenes(trained):
    tests = suite_tests("syntax/determiners.yaml")
    adjacent, across = (tests[f"Determiner-noun agreement/{name}"] for name in ("adjacent", "across an adjective"))
    seen = [case.fields["good"] for test in (adjacent, across) for seed in range(10) for case in test.cases(seed)[0]]
    bigram = trained("bigram", "\n".join([*seen, *(text for text in seen if " this " in text)]))
    assert rate(adjacent.run(bigram).judgements) == 1
    frames = {
        "words": {"adjective": ["heavy", "old", "small"], "noun": ["chair", "lamp", "mirror"]},
        "cases": [{"this": "this", "right": "", "wrong": "s"}, {"this": "these", "right": "s", "wrong": ""}],
        "good": "She lifted {this} {adjective} {noun}{right}.",
        "bad": "She lifted {this} {adjective} {noun}{wrong}.",
    }
    outcomes = [each.outcome for each in run(bigram, kind="pairs", **frames)[None].judgements]
    assert outcomes.count("pass") == outcomes.count("fail") > 0


def test_a_unigram_model_ties_with_every_shuffle(trained):
    test = suite_tests("syntax/word_order.yaml")["Word order/a sentence beats its own words shuffled"]
    assert {each.outcome for each in test.run(trained("unigram")).judgements} == {"tie"}


@pytest.mark.parametrize("name", ["unigram", "bigram", "trigram"])
@pytest.mark.parametrize("context", ["", "the dog ", "never seen "])
def test_an_ngram_model_is_a_distribution(trained, name, context):
    model, words = trained(name), [*set(CORPUS.split()), "unknown"]
    ending = model.logprob(context + "the", eos=True) - model.logprob(context + "the")
    total = sum(map(math.exp, [*model.logprobs(words, context=context + "the "), ending]))
    assert total == pytest.approx(1)


def test_the_hypothesis_only_model_never_reads_the_premise(trained):
    rows = '{"hypothesis": "Nobody sleeps.", "label": "contradiction"}\n'
    rows += '{"sentence2": "Someone eats.", "gold_label": "entailment"}'
    model = trained("hypothesis-only", rows, "rows.jsonl")
    assert model.classify("Nobody eats.", "Nobody runs.") == model.classify("Someone runs.", "Nobody runs.")
    assert [model.classify("x", each).label for each in ("Nobody runs.", "Someone runs.")] == [
        "contradiction",
        "entailment",
    ]


def test_the_hypothesis_only_model_learns_from_a_spreadsheet_too(write):
    path = write("rows.csv", "Title\nHypothesis;Gold Label\nNobody sleeps.;contradiction\nA cat eats.;entailment\n")
    assert wug.load_model(f"control:hypothesis-only={path}").classify("x", "Nobody runs.").label == "contradiction"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("last-nun", None, "did you mean 'last-noun'"),
        ("trigram", None, "write control:trigram=FILE"),
        ("overlap", "x", "takes no file"),
        ("trigram", " \n", "has no sentence"),
        ("hypothesis-only", '{"hypothesis": "a", "label": "b"}\n{"a": 1}', "file.jsonl:2: a row needs a `hyp"),
    ],
)
def test_a_bad_control_is_one_clear_error(write, name, content, message):
    with pytest.raises(WugError, match=message):
        wug.load_model(f"control:{name}" + ("" if content is None else f"={write('file.jsonl', content)}"))


def test_a_control_goes_through_the_model_fixture(run_wug):
    outcome = run_wug(HANS["HANS/ln_passive"].location.path, "--model=control:overlap", "-m", "hans", "-k", "passive")
    assert {name: test["outcome"] for name, test in outcome.tests.items()} == {
        "HANS/ln_passive": "failed",
        "HANS/le_passive": "passed",
    }
