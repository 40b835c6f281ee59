import re

import pytest
import torch
import yaml

import wug
from replication.specs import rate, run, suite_tests
from tests import tiny
from wug.core.errors import Unsuitable, WugError
from wug.language.holdout import sides_by_word

OLMPICS = suite_tests("reasoning/olmpics.yaml")
AGES = OLMPICS["Symbolic reasoning/age comparison"]


def test_a_constant_answer_scores_half():
    assert rate(AGES.run(wug.wrap(lambda text: -1 - ("older" in text), task="causal")).judgements) == 0.5


def compares_numbers(text):
    first, second = map(int, re.findall(r"\d+", text))
    return -1 - ((first > second) != ("older" in text))


def test_a_model_that_only_compares_the_numbers_is_not_sensitive_to_language():
    found = AGES.run(wug.wrap(compares_numbers, task="causal"))
    assert rate(found.judgements) == 1
    assert (found.measures["no_language.gap"], found.measures["perturbed_language.gap"]) == (0, 0)


def test_a_model_that_needs_the_keywords_is():
    found = AGES.run(wug.wrap(lambda text: compares_numbers(text) if "than" in text else -1, task="causal"))
    assert (found.measures["no_language.gap"], found.measures["perturbed_language.gap"]) == (1, 1)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"text": "No gap."}, "exactly one gap"),
        ({"answer": "c"}, "must hold the answer"),
        ({"keywords": "zzz"}, "none of the `keywords`"),
    ],
)
def test_a_bad_cloze(keys, message):
    with pytest.raises(WugError, match=message):
        run(
            wug.load_model("control:singular"),
            **{"kind": "cloze", "text": "It is ___.", "answer": "a", "choices": ["a", "b"]} | keys,
        )


def test_a_relation_table_passes_the_lexical_suite():
    """The table is read from the word lists, so a template or a label that disagrees with them fails here."""
    tests = suite_tests("inference/lexical.yaml").values()
    words = yaml.safe_load(next(iter(tests)).location.path.read_text())["words"]
    entails = {frozenset(each.values()) for each in words["synonym"]} | {
        tuple(each.values()) for each in words["hyponym"]
    }
    excludes = [{each["one"], each["other"]} for each in words["antonym"]] + [
        set(words[name]) for name in ("color", "number", "room")
    ]

    def oracle(premise, hypothesis):
        before, after = (set(re.findall(r"\w+", text)) - {"a", "an"} for text in (premise, hypothesis))
        if after <= before:
            return "entailment"
        [old], [new] = before - after, after - before
        if {(old, new), frozenset((old, new))} & entails:
            return "entailment"
        return "contradiction" if any({old, new} <= group for group in excludes) else "neutral"

    model = wug.wrap(oracle, task="nli", labels=["entailment", "neutral", "contradiction"])
    assert {rate(test.run(model).judgements) for test in tests} == {1}


@pytest.mark.parametrize(("bare", "learnable"), [("___ {n} {kind}", True), ("___ {n}", False)])
def test_a_head_learns_what_is_in_the_text_and_nothing_else(tiny_causal, bare, learnable):
    keys = {
        "cases": [{"kind": "x"}, {"kind": "y"}],
        "words": {"n": {"range": [100, 199]}},
        "answer": "{kind}",
        "sizes": [8, 64],
    }
    found = run(
        wug.load_model(str(tiny_causal)),
        kind="learning_curve",
        text="___ {n} is {kind}",
        bare=bare,
        expect="accuracy > 0.9",
        **keys,
    )[None]
    assert found.judgements[0].outcome == "pass"
    assert found.measures["no_language"] == (1 if learnable else 0.5)
    assert found.figures[0].x == [8, 64]


def test_training_and_test_share_no_word():
    examples = [{str(a), str(b)} for a in range(20) for b in range(a)]
    sides = sides_by_word(examples, 0.3, 0)
    train, test = (
        set().union(*(each for each, own in zip(examples, sides, strict=True) if own == side))
        for side in ("train", "test")
    )
    assert (len(train), len(test), train & test) == (14, 6, set())


def test_analogies_read_the_input_embeddings():
    module, tokenizer = tiny.bert("ForMaskedLM"), tiny.wordpiece_tokenizer()
    a, b, c, d, other = [word for word in sorted(tokenizer.get_vocab()) if word.isalpha()][:5]
    with torch.no_grad():
        vectors = module.get_input_embeddings().weight
        vectors /= vectors.norm(dim=1, keepdim=True)
        row = {word: tokenizer.convert_tokens_to_ids(word) for word in (a, b, c, d)}
        vectors[row[d]] = vectors[row[b]] - vectors[row[a]] + vectors[row[c]]
    cases = [[a, b, c, d], [a, b, c, other], [a, b, c, "two words"]]
    found = run(wug.wrap(module, tokenizer), kind="analogy", cases=cases)[None]
    assert [(each.outcome, each.predicted) for each in found.judgements] == [
        ("pass", d),
        ("fail", d),
        ("unscorable", None),
    ]
    assert found.measures.keys() == {"no_exclusion", "only_c", "ignore_a", "opposite_offset", "reversed"}


def test_analogies_skip_a_black_box():
    with pytest.raises(Unsuitable, match="black box"):
        run(wug.load_model("control:singular"), kind="analogy", cases=[["a", "b", "c", "d"]])
