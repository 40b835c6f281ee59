"""Searching and shrinking, on models with a planted fault whose smallest input is known."""

import pytest
from hypothesis import assume, find, given, settings
from hypothesis import strategies as st

import wug
from wug import strategies
from wug.specs.files import load_spec

REVIEWS = """
words:
  opener: [Honestly, To be perfectly frank, Well]
  thing: [film, performance, documentary]
text: "{opener}, the {thing} we saw was good and long."
"""
GRAMMAR = {
    "S": ["NP is fine"],
    "NP": ["the N", "the N near NP", "the N that NP saw"],
    "N": ["cat", "baker", "nurse"],
}
REPEATABLE = settings(database=None, deadline=None, derandomize=True, max_examples=500)


def faulty(fault, calls=None):
    def classify(texts):
        if calls is not None:
            calls.append(len(texts))
        return ["negative" if fault(text) else "positive" for text in texts]

    return wug.wrap(classify, batched=True)


def counterexample(found):
    [judgement] = found.judgements
    assert judgement.outcome == "fail"
    return judgement.reason


@pytest.mark.parametrize("seed", range(3))
def test_one_edit_in_one_word(findings, seed):
    model = faulty(lambda text: "godo" in text)
    found = findings(model, f"kind: search\nperturb: swap_letters\nedits: 4{REVIEWS}", seed)
    assert counterexample(found) == "good  =>  godo  (positive -> negative)"


@pytest.mark.parametrize("seed", range(3))
def test_a_fault_that_needs_two_edits_keeps_both(findings, seed):
    model = faulty(lambda text: "FINE" in text and "SLOW" in text)
    perturb = "perturb: {replace: {words: {good: FINE, long: SLOW, we: they, saw: watched, the: that}}}"
    found = findings(model, f"kind: search\n{perturb}\nedits: 5{REVIEWS}", seed)
    assert counterexample(found) == "good long.  =>  FINE SLOW.  (positive -> negative)"


@pytest.mark.parametrize("seed", range(3))
def test_a_labelled_search_keeps_whole_sentences(findings, seed):
    model = faulty(lambda text: "godo" in text)
    found = findings(model, f"kind: search\nlabel: positive\nperturb: swap_letters\nedits: 4{REVIEWS}", seed)
    assert counterexample(found).startswith("Well, the film we saw was godo and long.  -> negative")


@pytest.mark.parametrize("seed", range(3))
def test_a_grammar_shrinks_to_its_shallowest_failing_sentence(findings, seed):
    model = faulty(lambda text: "that the nurse" in text)
    found = findings(model, f"kind: search\nlabel: positive\ngrammar: {GRAMMAR}", seed)
    assert counterexample(found).startswith("the cat that the nurse saw is fine  -> negative")


@pytest.mark.parametrize(
    "keys",
    [
        'perturb: {append: "{é}: \\"#\\n\\x85\\U000e0041"}\ntolerance: 0.1\ntext: fine',
        "perturb: {append: '#'}\nlabel: positive\ntext: fine",
        "perturb: {append: '#'}\npremise: fine\nhypothesis: so it is",
    ],
)
def test_the_pinned_line_is_a_test_that_fails(findings, tmp_path, keys):
    model = wug.wrap(lambda *texts: "negative" if "#" in texts[-1] else "positive")
    [note] = findings(model, f"kind: search\n{keys}").notes
    (tmp_path / "pinned.yaml").write_text("tests:\n" + note.removeprefix("to pin this failure, add:"), "utf-8")
    [pinned] = load_spec(tmp_path / "pinned.yaml")
    assert [judgement.outcome for judgement in pinned.run(model).judgements] == ["fail"]


def test_a_sound_model_is_searched_in_one_batch(findings):
    calls = []
    found = findings(faulty(lambda text: False, calls), f"kind: search\nperturb: typo{REVIEWS}")
    assert [judgement.outcome for judgement in found.judgements] == ["pass"]
    assert len(calls) == 1
    assert found.measures["inputs tried"] > 100
    assert "to everything" in found.notes[0]


def test_a_search_that_tried_nothing_does_not_pass(outcomes):
    assert outcomes(faulty(bool), f"kind: search\nperturb: british{REVIEWS}") == ["unscorable"]


@pytest.mark.parametrize("keys", ["perturb: typo", "label: positive", "text: a", "text: a\nlabel: b\ngrammar: {S: a}"])
def test_an_incomplete_search_is_refused(findings, keys):
    with pytest.raises(wug.WugError, match="a search needs"):
        findings(faulty(bool), f"kind: search\n{keys}")


def test_strategies_shrink():
    sentences = strategies.template("{A:noun} saw {a:noun2}.", noun=["elephant", "owl", "giraffe", "ox"])
    assert find(sentences, lambda text: "giraffe" in text, settings=REPEATABLE) == "An ox saw a giraffe."
    assert (
        find(strategies.grammar(GRAMMAR), lambda text: "near" in text, settings=REPEATABLE)
        == "the cat near the cat is fine"
    )
    typos = strategies.changes("a good film", "swap_letters", edits=4)
    assert find(typos, lambda pair: "flim" in pair[1], settings=REPEATABLE) == ("a good film", "a good flim")


@given(strategies.shuffled("a truly wonderful film"), strategies.template("{n} {n2}", n=range(9), where="n < n2"))
def test_strategies_keep_their_promises(text, numbers):
    assert text != "a truly wonderful film"
    assert sorted(text.split()) == ["a", "film", "truly", "wonderful"]
    assert numbers[0] < numbers[2]


def invariance_test():
    @strategies.batched
    @settings(max_examples=200, deadline=None)
    @given(strategies.changes("a good film for the whole family", "swap_letters", edits=3))
    def test(model, pair):
        assert model.classify(pair[0]).label == model.classify(pair[1]).label

    return test


def test_a_batched_test_asks_once_for_each_question_in_its_body():
    calls = []
    invariance_test()(faulty(lambda text: False, calls))
    assert calls[0] == 1
    assert len(calls) == 2


def test_a_batched_test_fails_and_shrinks_like_a_plain_one():
    with pytest.raises(AssertionError) as failure:
        invariance_test()(model=faulty(lambda text: "flim" in text))
    assert "'a good flim for the whole family'" in "".join(failure.value.__notes__)


def test_a_batched_test_may_assume_draw_and_fail_through_pytest():
    @strategies.batched(seed=3)
    @given(st.data())
    def test(model, data):
        number = data.draw(st.integers(0, 20))
        assume(number % 2)
        if model.classify("x" * number).label == "negative":
            pytest.fail(f"at {number}")

    test(faulty(lambda text: len(text) == 4))
    with pytest.raises(pytest.fail.Exception, match="at 5"):
        test(faulty(lambda text: len(text) >= 4))
