import json
import math

import pytest

import wug
from replication.specs import run, suite_tests
from wug.checks.surprisal import sign_flip_p
from wug.core.cases import Case
from wug.core.contrast import Contrast
from wug.core.errors import Unsuitable, WugError
from wug.models.controls import WordModel

CONDITIONS = {"short": {"start": "a bb", "gap": "", "end": "ccc"}, "long": {"start": "a", "gap": "dddd", "end": "ee f"}}


class Letters(WordModel):
    """One bit for each character of a word."""

    def logprobs(self, words):
        return [-len(word) * math.log(2) for word in words]


LETTERS = wug.Model("letters", Letters())


def judged(expect, model=LETTERS, **keys):
    return run(model, kind="surprisal", **{"conditions": CONDITIONS} | keys, expect=expect)[None]


@pytest.mark.parametrize(
    ("expect", "outcome", "margin"),
    [
        ("long.gap > short.gap", "pass", 4),
        ("long.start > short.start", "fail", -2),
        ("long.end > short.end", "tie", 0),
        ("long == 8 and short == short.start + short.end", "pass", None),
        (["long.gap > 1", "short.start > 5"], "fail", -2),
        ("long.gap > 5 or long.gap > 1", "pass", 3),
    ],
)
def test_formulas_are_in_bits(expect, outcome, margin):
    [judgement] = judged(expect).judgements
    assert (judgement.outcome, judgement.margin) == (outcome, pytest.approx(margin))
    assert judgement.inputs == ("a bb ccc", "a dddd ee f")


def test_the_plot_has_a_line_for_each_condition():
    [plot] = judged("long > short").figures
    assert plot.x == ["start", "gap", "end"]
    assert plot.series == {"short": pytest.approx([3, 0, 3]), "long": pytest.approx([1, 4, 3])}


def test_punctuation_joins_the_region_before_it():
    [judgement] = judged("one.b > 0", conditions={"one": {"a": "Well", "b": ", yes"}}).judgements
    assert (judgement.inputs, judgement.margin) == (("Well, yes",), pytest.approx(4))


def test_a_mean_judges_the_whole_test():
    found = judged("mean(one.a) > 2.9", conditions={"one": {"a": "{word}"}}, words={"word": ["a", "bb", "cccccc"]})
    assert [(each.outcome, each.margin) for each in found.judgements] == [("pass", pytest.approx(0.1))]


def test_regions_sum_to_the_sentence_on_a_real_network(tiny_causal):
    found = judged("long == long.start + long.gap + long.end", wug.load_model(str(tiny_causal)))
    assert found.judgements[0].outcome == "pass"


def test_a_region_with_no_scored_token_is_unscorable_not_zero(tiny_causal):
    [judgement] = judged("long.start < 1", wug.load_model(str(tiny_causal)), bos=False).judgements
    assert (judgement.outcome, judgement.reason) == ("unscorable", "no scored token starts in long.start")


def test_a_mean_over_too_few_of_the_cases_is_unscorable(tiny_causal):
    keys = {"conditions": {"one": {"a": "{word}"}}, "words": {"word": ["hello", "long " * 2000]}}
    assert judged("mean(one.a) > 0", wug.load_model(str(tiny_causal)), **keys).judgements[0].outcome == "unscorable"


def test_a_masked_model_is_skipped(tiny_masked):
    with pytest.raises(Unsuitable, match="left to right"):
        judged("long > short", wug.load_model(str(tiny_masked)))


def test_a_function_that_gives_only_totals_is_never_judged_on_regions():
    model = wug.wrap(lambda text: -len(text), task="causal")
    with pytest.raises(Unsuitable, match="only a total"):
        judged("long.start > short.start", model)


def test_an_ngram_that_cannot_see_the_filler_shows_no_interaction(write):
    test = suite_tests("syntax/filler_gap.yaml")["Filler-gap dependencies/the licensing interaction is positive"]
    texts = [
        " ".join(case.fields["conditions"][name].values())
        for case in test.cases()[0]
        for name in ("what_gap", "that_filled")
    ]
    found = test.run(wug.load_model(f"control:trigram={write('corpus.txt', chr(10).join(texts))}"))
    assert {(each.outcome, each.margin) for each in found.judgements} == {("tie", 0)}
    assert found.measures["p"] == 1


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ("long.gpa > 0", "study.yaml:1: unknown region 'long.gpa'; did you mean 'long.gap'"),
        (["mean(long) > 0", "long > 0"], "needs a test of its own"),
        ("__import__('os') > 0", "unknown function"),
    ],
)
def test_bad_formulas(expect, message):
    with pytest.raises(WugError, match=message):
        judged(expect)


def test_cases_that_share_a_word_are_flipped_together():
    alone = [Case({}) for _ in range(80)]
    grouped = [Case({}, {"verb": str(place // 10)}, ("verb",)) for place in range(80)]
    effects = [1.0] * 50 + [-0.5] * 30
    assert sign_flip_p(alone, effects, 0) < 0.001
    assert sign_flip_p(grouped, effects, 0) > 0.05
    assert sign_flip_p(grouped, [1.0] * 80, 0) == pytest.approx(2**-8, abs=0.002)


def test_a_chained_comparison_has_its_narrowest_margin():
    assert Contrast("a < b < c").margin({"a": 1, "b": 4, "c": 5}) == 1


def suite(name="mine", formula="[(2;%no-gap%) > (2;%gap%)] & [(*;%gap%) = 3]", metric="sum"):
    def condition(name, *regions):
        return {
            "condition_name": name,
            "regions": [{"region_number": n, "content": text} for n, text in enumerate(regions, 1)],
        }

    items = [
        {"conditions": [condition("no-gap", "a ", word, "."), condition("gap", "a", "b", ".")]} for word in ("c cc", "")
    ]
    return json.dumps({"meta": {"name": name, "metric": metric}, "predictions": [{"formula": formula}], "items": items})


def test_each_syntaxgym_file_is_one_test_with_its_items_in_order(write):
    write("a.json", suite("first"))
    path = write("b.json", suite("second", "(2;%no-gap%) > 1.6", "mean"))
    found = run(LETTERS, kind="surprisal", suite=path.with_name("*.json"))
    assert {name: [each.outcome for each in each.judgements] for name, each in found.items()} == {
        "first": ["pass", "fail"],
        "second": ["fail", "fail"],
    }
    assert found["first"].judgements[0].inputs == ("a c cc .", "a b .")


@pytest.mark.parametrize(
    ("bos", "limit", "outcome"), [(True, 0.9999, "tie"), (False, 0.9999, "pass"), (False, 1, "tie")]
)
def test_only_the_authors_protocol_goes_by_the_sign_of_a_tiny_margin(write, bos, limit, outcome):
    found = run(LETTERS, kind="surprisal", suite=write("a.json", suite(formula=f"(2;%gap%) > {limit}")), bos=bos)
    assert found["mine"].judgements[0].outcome == outcome


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not a SyntaxGym suite"),
        ('{"meta": {}}', "missing required field"),
        (suite(formula="(9;%gap%) > 0"), "gap.9"),
        (suite(metric="mode"), "metric"),
    ],
    ids=["json", "field", "region", "metric"],
)
def test_a_bad_suite_is_named(write, content, message):
    with pytest.raises(WugError, match=f"bad.json: .*{message}"):
        run(LETTERS, kind="surprisal", suite=write("bad.json", content))
