from pathlib import Path

import pytest

import wug
from replication.specs import rate, run
from wug.core.errors import WugError

ENGLISH, BASQUE = (Path(__file__).parents[1] / f"data/{name}.conllu" for name in ("english", "basque"))


def test_the_last_noun_is_right_without_attractors_and_wrong_with_them():
    model = wug.load_model("control:last-noun")
    for attractors, expected in (([0], 1), ([1, 2], 0)):
        found = run(model, kind="agreement", treebank=ENGLISH, attractors=attractors)[None]
        assert rate(found.judgements) == found.measures["last_noun"] == expected


def test_the_nouns_only_control_drops_the_other_words():
    [judgement] = run(wug.load_model("control:first-noun"), kind="agreement", treebank=ENGLISH, attractors=2)[
        None
    ].judgements
    assert judgement.outcome == "pass"
    assert judgement.case.fields["nouns_only"] == {"good": "dogs cat gate bark", "bad": ["dogs cat gate barks"]}


@pytest.mark.parametrize("name", ["first-noun", "last-noun", "singular"])
def test_a_model_of_morphology_alone_scores_the_same_on_nonce_sentences(name):
    found = run(wug.load_model(f"control:{name}"), kind="nonce", treebank=ENGLISH)[None]
    assert len(found.judgements) > 40
    assert rate(found.judgements) == found.measures["originals"]


def scoring(*liked):
    return wug.wrap(lambda text: float(any(text.endswith(f" {word}.") for word in liked)) - 2, task="causal")


def test_always_absent_has_a_high_dative_accuracy_and_no_recall():
    found = run(scoring("du", "zuen"), kind="basque", treebank=BASQUE, argument="dative")[None]
    assert [each.outcome for each in found.judgements] == ["pass", "pass", "pass", "fail"]
    assert (found.measures["dative.accuracy"], found.measures["dative.majority"]) == (0.75, 0.75)
    assert found.measures["dative.recall"] == 0
    assert (found.measures["ergative.accuracy"], found.measures["ergative.recall"]) == (0.5, pytest.approx(2 / 3))


def test_a_constant_scorer_gets_no_basque_argument_right():
    measures = run(scoring(), kind="basque", treebank=BASQUE)[None].measures
    assert [measures[f"{name}.accuracy"] for name in ("ergative", "absolutive", "dative")] == [0, 0, 0]


def test_suffixes_are_ranked_on_the_words_own_stem():
    first, *_ = run(scoring(), kind="basque", treebank=BASQUE, hide="suffix")[None].judgements
    assert [text.split()[0] for text in first.inputs] == ["Neskak", "Neska", "Neskek", "Neskari", "Neskei"]


@pytest.mark.parametrize("hide", ["auxiliary", "suffix"])
def test_a_model_that_knows_the_sentences_restores_them(hide):
    assert (
        rate(
            run(wug.load_model(f"control:trigram={BASQUE}"), kind="basque", treebank=BASQUE, hide=hide)[None].judgements
        )
        >= 0.75
    )


@pytest.mark.parametrize(("kind", "treebank"), [("agreement", BASQUE), ("nonce", BASQUE), ("basque", ENGLISH)])
def test_a_treebank_with_nothing_to_test_is_an_error(kind, treebank):
    with pytest.raises(WugError, match="this treebank"):
        run(scoring(), kind=kind, treebank=treebank)


def test_a_failure_is_broken_down_by_attractors(run_wug):
    spec = f"tests: [{{name: corpus, kind: agreement, treebank: {ENGLISH}, group_by: attractors}}]"
    outcome = run_wug("--model=control:last-noun", spec=spec)
    assert outcome.test["outcome"] == "failed"
    assert "The dog near the gates [sleeps] < [sleep]." in outcome.output
