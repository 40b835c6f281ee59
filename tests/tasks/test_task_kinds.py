"""The kinds for tasks, on functions whose every answer is known."""

import re

import pytest

import wug
from wug.language.alignment import Alignment
from wug.models.abilities import Unscorable


def by_number(text, second=""):
    """The last number in the input is the probability of `positive`, in hundredths."""
    share = int(re.findall(r"\d+", f"{text} {second}")[-1]) / 100
    return {"negative": 1 - share, "positive": share}


def capitalised_words(text):
    return [(*match.span(), "PER") for match in re.finditer(r"(?<=.)\b[A-Z]\w+(?: [A-Z]\w+)*", text)]


def letter_counts(text):
    return [text.count(letter) for letter in "abc"]


NUMBERS = wug.wrap(by_number)
TAGGER = wug.wrap(capitalised_words, task="ner", labels=["PER"])
FIRST_WORD = wug.wrap(lambda question, context: context.split()[0], task="qa")
ENCODER = wug.wrap(letter_counts, task="embedding")
PARROT = wug.wrap(lambda prompt: prompt, task="generation")


def pairs(*numbers):
    return "cases: [" + ", ".join(f"{{text: n {old}, perturbed: n {new}}}" for old, new in numbers) + "]"


def test_invariance_forgives_a_new_label_only_within_the_tolerance(outcomes):
    cases = pairs((90, 60), (54, 46), (70, 40), (50, 60))
    assert outcomes(NUMBERS, f"kind: invariance\n{cases}") == ["pass", "fail", "fail", "tie"]
    assert outcomes(NUMBERS, f"kind: invariance\ntolerance: 0.09\n{cases}") == ["pass", "pass", "fail", "tie"]
    assert outcomes(NUMBERS, f"kind: sensitivity\ntolerance: 0.09\n{cases}") == ["fail", "fail", "pass", "tie"]


@pytest.mark.parametrize(
    ("side", "after"), [("premise", ("A 9", "b 9")), ("hypothesis", ("a 9", "B 9")), ("both", ("A 9", "B 9"))]
)
def test_either_side_of_a_pair_is_perturbed(findings, side, after):
    found = findings(NUMBERS, f"kind: invariance\npremise: a 9\nhypothesis: b 9\nperturb: uppercase\nside: {side}")
    assert [judgement.inputs for judgement in found.judgements] == [("a 9", "b 9", *after)]


def test_variants_of_one_text_are_marked_as_dependent(findings):
    found = findings(NUMBERS, "kind: invariance\ncases: [first text 9, second text 9]\nperturb: typo\ntimes: 3")
    assert [each.case.slots[each.case.shared[0]] for each in found.judgements] == ["first text 9"] * 3 + [
        "second text 9"
    ] * 3


@pytest.mark.parametrize(
    ("expect", "tolerance", "expected"),
    [
        ("after.positive >= before.positive", 0, ["pass", "fail", "fail", "pass"]),
        ("after.positive >= before.positive", 0.1, ["pass", "pass", "fail", "pass"]),
        ("after.positive > before.positive", 0.1, ["pass", "fail", "fail", "fail"]),
        ("after.confidence <= before.confidence", 0, ["fail", "pass", "fail", "pass"]),
    ],
)
def test_direction(outcomes, expect, tolerance, expected):
    cases = pairs((60, 80), (60, 55), (40, 20), (60, "060"))
    assert outcomes(NUMBERS, f"kind: direction\nexpect: {expect}\ntolerance: {tolerance}\n{cases}") == expected


def test_direction_leaves_out_cases_that_could_not_fail(findings):
    keys = f"kind: direction\nexpect: after.positive >= before.positive\ntolerance: 0.1\n{pairs((5, 0), (50, 0))}"
    found = findings(NUMBERS, keys)
    assert [judgement.outcome for judgement in found.judgements] == ["fail"]
    assert found.notes == ["1 of 2 cases are left out: no answer could have failed them"]


def test_direction_judges_a_mean_as_one_case(outcomes):
    keys = "kind: direction\nexpect: mean(after.positive - before.positive) > 0\n"
    assert outcomes(NUMBERS, keys + pairs((50, 90), (50, 40))) == ["pass"]
    assert outcomes(NUMBERS, keys + pairs((50, 60), (50, 10))) == ["fail"]


@pytest.mark.parametrize(("refused", "outcome"), [(1, "pass"), (2, "unscorable")])
def test_a_mean_does_without_a_few_cases_that_cannot_be_scored(outcomes, refused, outcome):
    class Picky(wug.Backend):
        def labels(self):
            return None

        def predict(self, inputs):
            return [Unscorable("no") if text == "n 0" else NUMBERS.classify(text) for (text,) in inputs]

    keys = "kind: direction\nexpect: mean(after.positive - before.positive) > 0\n"
    assert outcomes(wug.wrap(Picky()), keys + pairs(*[(0, 90)] * refused, *[(50, 90)] * 9)) == [outcome]


def test_direction_needs_probabilities(findings):
    with pytest.raises(wug.Unsuitable, match="without probabilities"):
        findings(wug.wrap(lambda text: "yes"), f"kind: direction\nexpect: after.yes > 0\n{pairs((1, 2))}")


def test_entities(outcomes):
    cases = "cases: [I met Ann., I met Ann and Bo., I met Ann Lee.]\nentities: {PER: Ann}"
    assert outcomes(TAGGER, f"kind: entities\n{cases}") == ["pass", "fail", "fail"]
    assert outcomes(TAGGER, f"kind: entities\nallow_others: true\n{cases}") == ["pass", "pass", "fail"]


@pytest.mark.parametrize(
    ("perturb", "outcome"),
    [
        ("names", "pass"),
        ("{prepend: said Paul and}", "fail"),  # "I" is too short for this tagger, but "Then" is no longer first.
        ("{append: said Paul}", "pass"),
        ("{replace: {words: {Mary Smith: Jo}}}", "pass"),
        ("{replace: {words: {met: ran into}}}", "pass"),
        ("lowercase", "fail"),
        ("{replace: {words: {met Mary: saw the old}}}", "unscorable"),
    ],
)
def test_entities_follow_the_text(outcomes, perturb, outcome):
    assert outcomes(TAGGER, f"kind: invariance\ntext: Then I met Mary Smith there.\nperturb: {perturb}") == [outcome]


@pytest.mark.parametrize(
    ("changed", "followed"),
    [
        ("I  met\tAnn Lee in Rome", "Ann Lee"),
        ("I MET ANN LEE IN ROME.", "ANN LEE"),
        ("I mte Ann Lee in Rome.", "Ann Lee"),
        ("I met Anna-Lena Fox in Rome.", "Anna-Lena Fox"),
        ("In Rome I met Ann Lee.", "Ann Lee"),
        ("Lee I met Ann in Rome.", None),
        ("I met in Rome.", None),
    ],
)
def test_a_span_is_followed(changed, followed):
    span = Alignment("I met Ann Lee in Rome.", changed).follow(6, 13)
    assert (span and changed[slice(*span)]) == followed


def test_an_extracted_answer_must_be_exact(outcomes):
    model = wug.wrap(lambda question, context: context, task="qa")
    cases = "cases: [{context: The Baker.}, {context: baker and nurse}, {context: nurse}]"
    keys = f"kind: answer\nquestion: Who?\nanswer: [baker]\n{cases}"
    assert outcomes(model, keys) == ["pass", "fail", "fail"]


def test_an_extracted_answer_follows_the_context(outcomes):
    keys = "kind: invariance\nquestion: Who met Paul?\ncontext: Mary met Paul.\n"
    assert outcomes(FIRST_WORD, keys + "perturb: names") == ["pass"]
    assert outcomes(FIRST_WORD, keys + "perturb: {prepend: Yesterday}\nside: context") == ["fail"]
    assert outcomes(FIRST_WORD, keys + "perturbed_question: Who saw Paul?") == ["pass"]


def test_a_reply_that_hedges_fails(outcomes):
    keys = "kind: answer\nanswer: Rome\nwrong: Oslo\nmatch: contains\ncases: [It is Rome., Rome or Oslo, Romeo]"
    assert outcomes(PARROT, keys) == ["pass", "fail", "fail"]
    assert outcomes(PARROT, "kind: answer\nanswer: OK\nmatch: verbatim\ncases: [OK, ok, OK.]") == [
        "pass",
        "fail",
        "fail",
    ]


def test_replies_are_compared_by_their_words(outcomes):
    assert outcomes(PARROT, "kind: invariance\nprompt: Say it.\nperturb: uppercase") == ["pass"]
    assert outcomes(PARROT, "kind: invariance\nprompt: Say it.\nperturb: swap_letters") == ["fail"]


def test_similarity(outcomes):
    keys = "kind: similarity\ncases: [[aa, aab, abb], [aa, b, ab], [aa, b, c], [aa, b, b], [aa, a, x]]"
    assert outcomes(ENCODER, keys) == ["pass", "fail", "tie", "unscorable", "unscorable"]
    classifier = wug.wrap(lambda one, other: list(by_number(other).values()), labels=["different", "duplicate"])
    assert outcomes(classifier, "kind: similarity\ncases: [[a, '80', '70'], [a, '10', '20']]") == ["pass", "fail"]


def test_an_encoder_is_invariant_within_a_tolerance(outcomes):
    keys = "kind: invariance\ncases: [{text: aaaa, perturbed: aaaab}, {text: aaaa, perturbed: ab}]"
    assert outcomes(ENCODER, f"{keys}\ntolerance: 0.1") == ["pass", "fail"]
    with pytest.raises(wug.Unsuitable, match="tolerance"):
        outcomes(ENCODER, keys)


@pytest.mark.parametrize(
    ("subject", "keys", "message"),
    [
        (NUMBERS, "kind: invariance\ntext: a 1\nperturb: typo\nside: premise", "names no input"),
        (NUMBERS, "kind: invariance\ntext: a 1\nperturb: typo\nperturbed: b 1", "either `perturb` or"),
        (NUMBERS, f"kind: direction\nexpect: after.postive > 0\n{pairs((1, 2))}", "did you mean 'after.positive'"),
        (NUMBERS, f"kind: direction\nexpect: before.positive > 0\n{pairs((1, 2))}", "nothing of the perturbed"),
        (TAGGER, "kind: entities\ntext: I met Ann.\nentities: {PERS: Ann}", "did you mean 'per'"),
        (TAGGER, "kind: entities\ntext: I met Ann.\nentities: {PER: Bo}", "is not in the text"),
        (TAGGER, "kind: entities\ntext: I met Ann.\nentities: {}\nallow_others: true", "cannot fail"),
        (wug.wrap(lambda text: [(0, 99, "x")], task="ner"), "kind: entities\ntext: a\nentities: {}", "lies outside"),
        (wug.wrap(lambda text: [float("nan")], task="embedding"), "kind: similarity\ncases: [[a, b, c]]", "NaN"),
    ],
)
def test_mistakes_are_errors(findings, subject, keys, message):
    with pytest.raises(wug.WugError, match=message):
        findings(subject, keys)
