"""The verdict of one case, for the first kinds."""

import math
from pathlib import Path
from types import SimpleNamespace

import pytest

import wug
from tests import tiny
from wug.checks.pairs import describe, surprisal_picture
from wug.core.errors import Location
from wug.models.abilities import Score
from wug.specs.compiler import compile_test


def judged(model, kind="pairs", **keys):
    [test] = compile_test({"name": "t", "kind": kind, **keys}, lambda _: Location(Path.cwd() / "s"), capability="c")
    return test.run(model).judgements


def one(model, good, bad, **keys):
    [judgement] = judged(model, cases=[{"good": good, "bad": bad}], **keys)
    return judgement


@pytest.fixture(scope="module")
def causal():
    return wug.wrap(tiny.causal(), tiny.byte_tokenizer())


@pytest.fixture(scope="module")
def masked():
    return wug.wrap(tiny.bert("ForMaskedLM"), tiny.wordpiece_tokenizer())


@pytest.mark.parametrize(
    ("good", "outcome"), [(0.002, "pass"), (0.0009, "tie"), (0, "tie"), (-0.0009, "tie"), (-0.002, "fail")]
)
def test_a_tie_never_passes(good, outcome):
    assert one(wug.wrap({"a": good - 5, "b": -5}.get, task="causal"), "a", "b").outcome == outcome


def test_two_impossible_texts_tie():
    assert one(wug.wrap(lambda text: -math.inf, task="causal"), "a", "b").outcome == "tie"


def test_good_must_beat_every_bad():
    judgement = one(wug.wrap({"a": -2, "b": -3, "c": -1}.get, task="causal"), "a", ["b", "c"])
    assert (judgement.outcome, judgement.margin, judgement.scores) == ("fail", -1, (-2, -3, -1))


@pytest.mark.parametrize(("good", "bad"), [("The nurse", "The nurse sings"), ("A dogs", "A dog")])
def test_a_prefix_is_unscorable_unless_the_end_is_scored(causal, good, bad):
    assert "only continues the other" in one(causal, good, bad).reason
    assert one(causal, good, bad, eos=True).outcome != "unscorable"
    assert one(causal, good + ".", bad + ".").outcome != "unscorable"


def test_target_scores_a_words_end_but_not_a_texts(causal):
    assert one(causal, "A dogs", "A dog", method="target").outcome != "unscorable"
    assert one(causal, "The nurse sings", "The nurse", method="target").outcome == "unscorable"


def test_target_on_a_causal_model_sees_only_what_precedes(causal):
    first, second = (one(causal, f"The keys are {end}", f"The keys is {end}", method="target") for end in ("a", "here"))
    assert first.scores == pytest.approx(second.scores, abs=1e-5)


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        ("the dog", "the dog", "same tokens"),
        ("The dog", "the DOG", "same tokens"),
        ("the wug", "the wugs", "same tokens"),
        ("the dog", "the wug", "not in the model's vocabulary"),
        ("the wug", "the dog", "not in the model's vocabulary"),
        ("wug the dog", "the dog wug", None),
    ],
)
def test_sides_that_the_model_cannot_tell_apart(masked, good, bad, reason):
    found = one(masked, good, bad).reason
    assert reason in found if reason else found is None


def test_single_token_skips_longer_candidates(masked):
    keys = {"method": "target", "single_token": True}
    assert one(masked, "the dog sings.", "the dog sing.", **keys).reason == "a candidate has several tokens"
    assert one(masked, "the keys are here.", "the keys is here.", **keys).outcome != "unscorable"


def test_mean_divides_by_the_tokens(causal):
    total, mean = (one(causal, "A dog.", "Dog a.", normalize=way).scores[0] for way in ("sum", "mean"))
    assert mean == pytest.approx(total / len(tiny.byte_tokenizer()("A dog.").input_ids))


def test_mean_needs_more_than_a_total(causal):
    with pytest.raises(wug.WugError, match="gives only a total"):
        one(wug.wrap(lambda text: -1, task="causal"), "a", "b", normalize="mean")
    assert one(causal, "a", "b", normalize="mean").scores == pytest.approx(one(causal, "a", "b").scores)


def test_the_picture_gives_each_token_its_bits():
    class Halving(wug.Backend):
        task = "causal"

        def score(self, passages):
            starts = [(2, 2, 3) if each.span else (0, 2, 6) for each in passages]
            return [Score(tuple(-bits * math.log(2) for bits in (1, 2, 3)), each) for each in starts]

    model = wug.wrap(Halving())
    expected = {
        "sentence": [("a ", 1), ("bc d", 2), ("∎", 3)],
        "target": [("a ", 0), ("·", 1), ("b", 2), ("c", 3), (" d", 0)],
    }
    for method, pieces in expected.items():
        options = SimpleNamespace(method=method, bos=True, eos=False, chat=False)
        [figure] = surprisal_picture(model, [one(model, "a bc d", "a ef d", method=method)], options)
        assert [name for name, _ in figure.lines] == ["good", "bad"]
        assert [(text, round(bits, 9)) for text, bits in figure.lines[0][1]] == pieces


def test_a_unigram_models_slor_is_zero(write):
    class Unigram(wug.Backend):
        task = "causal"

        def score(self, passages):
            chances = {"a": 4 / 6, "b": 2 / 6}
            return [Score(tuple(math.log(chances[letter]) for letter in each.text), ()) for each in passages]

        def token_ids(self, texts):
            return [list(map(ord, text)) for text in texts]

        def vocabulary_size(self):
            return 2

    judgement = one(wug.wrap(Unigram()), "aa", "bab", normalize="slor", unigrams=write("corpus.txt", "aaab"))
    assert judgement.scores == pytest.approx((0, 0))


@pytest.mark.parametrize("keys", [{"bos": False}, {"eos": True}])
def test_slor_needs_just_the_texts_tokens_scored(causal, write, keys):
    with pytest.raises(wug.WugError, match="each token of the text scored, and no other"):
        one(causal, "A dog.", "Dog a.", normalize="slor", unigrams=write("corpus.txt", "A dog."), **keys)


def nli(entailment, neutral, contradiction):
    return wug.wrap(lambda *_: [contradiction, entailment, neutral], labels=["CONTRADICTION", "Entailment", "neutral"])


@pytest.mark.parametrize(
    ("chances", "outcome"), [((0.4, 0.3, 0.3), "fail"), ((0.3, 0.4, 0.3), "pass"), ((0.4, 0.4, 0.2), "tie")]
)
def test_non_entailment_is_merged_after_the_argmax(chances, outcome):
    assert judged(nli(*chances), "label", premise="a", hypothesis="b", label="Non-Entailment")[0].outcome == outcome


@pytest.mark.parametrize(
    ("wanted", "outcome", "odds"),
    [("neutral", "fail", 3 / 5), (["entailment", "neutral"], "pass", 5 / 2), (["a", "entailment"], "pass", 5 / 3)],
)
def test_a_labels_margin_is_its_log_odds_against_the_best_other(wanted, outcome, odds):
    [judgement] = judged(nli(0.5, 0.3, 0.2), "label", premise="a", hypothesis="b", label=wanted)
    assert (judgement.outcome, judgement.margin) == (outcome, pytest.approx(math.log(odds)))


def test_a_case_that_takes_every_label_has_no_margin():
    [judgement] = judged(nli(0.5, 0.3, 0.2), "label", text="a", label=["entailment", "non-entailment"])
    assert (judgement.outcome, judgement.margin) == ("pass", None)


@pytest.mark.parametrize(("share", "margin"), [(0.5, 4), (0.75, 4 / 3), (0.9, 4 / 9), (0.1, 4 / 9)])
def test_a_neutral_margin_is_the_log_odds_to_the_nearest_edge(share, margin):
    model = wug.wrap(lambda text: [share, 1 - share], labels=["positive", "negative"])
    [judgement] = judged(model, "label", text="a", label="neutral", neutral=[0.2, 0.8])
    assert judgement.margin == pytest.approx(math.log(margin))


def test_a_label_that_the_model_cannot_give_is_an_error():
    with pytest.raises(wug.WugError, match="did you mean 'positive'"):
        judged(wug.wrap(lambda _: [1, 0], labels=["negative", "positive"]), "label", text="a", label="postive")


def test_a_neutral_band_and_renamed_labels():
    model = wug.wrap(lambda text: [float(text), 1 - float(text)], labels=["positive", "negative"])
    cases, names = [("0.1", 0), ("0.5", 1), ("0.9", 2)], {0: "negative", 1: "neutral", 2: "positive"}
    found = judged(model, "label", cases=cases, labels=names, neutral=[0.33, 0.67])
    assert [(each.predicted, each.outcome) for each in found] == [(name, "pass") for name in names.values()]


class Counter(wug.Backend):
    """Counts perfectly up to three."""

    task = "causal"

    def score(self, passages):
        def score(context, symbol):
            right = " b" if context.count("b") < min(context.count("a"), 3) else "."
            return Score(
                (-1.0 if symbol == right else -2.0,), (0,), tuple(map(ord, (context + symbol).replace(" ", "")))
            )

        return [score(passage.context, passage.text) for passage in passages]


def test_counting_needs_every_step_right():
    found = judged(wug.wrap(Counter()), "counting", cases=[1, 3, 4], open=" a", close=" b", end=".")
    assert [(each.outcome, each.reason) for each in found] == [
        ("pass", None),
        ("pass", None),
        ("fail", "stops after 3"),
    ]


@pytest.mark.parametrize(("opening", "close"), [(" zq", " b"), (" a", " zq"), (" a", "zq"), ("", " b")])
def test_counting_needs_a_token_for_each_symbol(causal, opening, close):
    found = judged(causal, "counting", cases=[1, 2, 4], open=opening, close=close, end=".")
    assert {each.outcome for each in found} == {"unscorable"}
    for context in ("", "Count.\n"):
        [judgement] = judged(causal, "counting", count=2, open=" a", close=" b", end=".", context=context)
        assert judgement.outcome != "unscorable"


def test_focus_is_target_on_a_masked_model_and_sentence_on_others(causal, masked):
    pair = "the keys are here.", "the keys is here."
    assert one(masked, *pair, method="focus").scores == pytest.approx(one(masked, *pair, method="target").scores)
    assert one(causal, *pair, method="focus").scores == pytest.approx(one(causal, *pair).scores)


@pytest.mark.parametrize("context", ["", "So: "])
def test_a_case_is_described_by_its_strongest_rival(context):
    model = wug.wrap(lambda text: {"b": -3, "c": -4, "d": -2, "e": -5}.get(text[-2], 0), task="causal")
    [judgement] = judged(model, good="a b.", bad=["a c.", "a d.", "a e."], context=context)
    assert describe(judgement) == f"{context}a [b] < [d]."


def test_identical_texts_are_unscorable_without_a_tokenizer():
    assert (
        one(wug.wrap(lambda text: -1, task="masked"), "a b", " ".join("ab")).reason == "both sides give the same tokens"
    )


@pytest.mark.parametrize("labels", [["positive", "unhappy"], ["positive", "angry"]])
def test_a_neutral_band_is_on_the_positive_class_whatever_the_other_is_called(labels):
    model = wug.wrap(lambda text: [0.3, 0.7], labels=labels)
    assert judged(model, "label", text="a", label="positive", neutral=[0.1, 0.2])[0].outcome == "pass"


def test_a_neutral_band_may_be_a_point_but_not_backwards():
    model = wug.wrap(lambda text: [0.6, 0.4], labels=["positive", "negative"])
    assert judged(model, "label", text="a", label="negative", neutral=[0.7, 0.7])[0].outcome == "pass"
    with pytest.raises(wug.WugError, match="lowest, highest"):
        judged(model, "label", text="a", label="negative", neutral=[0.7, 0.3])


def test_an_unknown_word_on_both_sides_is_no_obstacle(masked):
    assert one(masked, "the wug sings", "the wug sing").outcome != "unscorable"


def test_the_original_pll_is_for_masked_models(causal, masked):
    assert one(masked, "the carpets", "the dog", method="pll").scores != one(masked, "the carpets", "the dog").scores
    seq2seq = wug.wrap(lambda text: -1, task="causal")
    seq2seq.backend.task = "seq2seq"
    for model in (causal, seq2seq):
        with pytest.raises(wug.Unsuitable, match="for masked models"):
            one(model, "a", "b", method="pll")


@pytest.mark.parametrize("keys", [{"normalize": "slor"}, {"unigrams": "corpus.txt"}, {"single_token": True}])
def test_keys_that_need_another(causal, keys):
    with pytest.raises(wug.WugError, match=r"go together|needs `method: target`"):
        one(causal, "a", "b", **keys)


@pytest.mark.parametrize(("method", "rest_of_word"), [("sentence", True), ("pll", False)])
def test_each_method_is_the_pll_that_it_names(masked, method, rest_of_word):
    truth = tiny.plain_pll(
        tiny.bert("ForMaskedLM"), tiny.wordpiece_tokenizer(), "the carpets", rest_of_word=rest_of_word
    )
    assert one(masked, "the carpets", "the dog", method=method).scores[0] == pytest.approx(truth, abs=1e-4)


@pytest.mark.parametrize(("context", "inputs"), [("", ("a", "b")), ("So ", ("So ", "a", "b"))])
def test_a_context_is_the_first_of_a_cases_inputs(context, inputs):
    [judgement] = judged(wug.wrap(lambda text: -1, task="causal"), good="a", bad="b", context=context)
    assert judgement.inputs == inputs


def test_a_neutral_band_is_refused_for_three_classes():
    model = wug.wrap(lambda text: [0.5, 0.3, 0.2], labels=["positive", "negative", "mixed"])
    with pytest.raises(wug.WugError, match="two classes"):
        judged(model, "label", text="a", label="positive", neutral=[0.3, 0.7])


def test_focus_is_sentence_on_an_encoder_decoder():
    model = wug.wrap(tiny.causal(), tiny.byte_tokenizer())
    model.backend.runner  # noqa: B018  Made for the real task.
    model.backend.task, pair = "seq2seq", ("the keys are here.", "the keys is here.")
    assert one(model, *pair, method="focus").scores == pytest.approx(one(model, *pair).scores, abs=1e-4)


def test_a_target_of_one_token_can_be_pictured(masked):
    options = SimpleNamespace(method="target", bos=True, eos=False, chat=False)
    [figure] = surprisal_picture(masked, [one(masked, "keys are here", "keys is here", method="target")], options)
    assert [text for text, _ in figure.lines[0][1]] == ["keys ", "are", " here"]
