"""The kinds that look inside a model, run as users run them."""

import json
import random
from pathlib import Path

import pytest
import torch
from torch import nn

import wug
from replication.specs import run
from tests import tiny
from wug.checks.explanation import explain
from wug.checks.inside import anatomy_of
from wug.checks.learning_curve import _features
from wug.core.errors import Unsuitable, WugError
from wug.core.figures import Arcs, Heatmap, ShadedText, Table
from wug.lab.lesson import Request
from wug.lab.storage import save
from wug.lab.training import train
from wug.language.difference import differing_spans
from wug.language.digits import DIGIT_TASKS

SPECS = Path(__file__).parents[2] / "specs" / "analysis"
NOUNS = ["baker", "nurse", "dog", "car", "film", "cabinet"]
REGIONS = {"start": "The", "subject": "bakers", "middle": "that the", "attractor": "dog", "verb": "are", "end": "here."}
AGREEMENT = {"kind": "attribution", "regions": REGIONS, "target": "verb", "instead": "is"}


def found(model, **keys):
    return run(model, **{"expect": "1 > 0"} | keys)[None]


def outcomes(findings):
    return [each.outcome for each in findings.judgements]


@pytest.fixture(scope="module")
def bert(tiny_masked):
    return wug.load_model(tiny_masked)


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    """Sentences such as `the good dog trusted a car .`"""
    rng, blocks = random.Random(0), []
    for _ in range(120):
        subject, thing = (
            [rng.choice(["the", "a"]), *rng.sample(["good", "bad"], rng.randint(0, 2)), rng.choice(NOUNS)] for _ in "so"
        )
        verb = len(subject) + 1

        def phrase(words, start, relation, verb=verb):
            modifiers = [("DET", start + len(words), "det")] + [("ADJ", start + len(words), "amod")] * (len(words) - 2)
            return zip(words, [*modifiers, ("NOUN", verb, relation)], strict=True)

        rows = [
            *phrase(subject, 0, "nsubj"),
            ("trusted", ("VERB", 0, "root")),
            *phrase(thing, verb, "obj"),
            (".", ("PUNCT", verb, "punct")),
        ]
        lines = (
            f"{n}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
            for n, (form, (tag, head, relation)) in enumerate(rows, 1)
        )
        blocks.append("".join(lines))
    path = tmp_path_factory.mktemp("treebank") / "toy.conllu"
    path.write_text("\n".join(blocks))
    return path


def test_the_structural_probe_reports_its_controls_and_draws_a_tree(bert, treebank):
    keys = {"treebank": treebank, "layers": 1, "rank": 8, "expect": ["uuas > chain", "uuas > untrained.uuas + 0.5"]}
    findings = found(bert, kind="structural_probe", **keys)
    assert outcomes(findings) == ["pass", "fail"]
    assert {"uuas.0", "uuas.1", "root_accuracy", "untrained.uuas"} <= findings.measures.keys()
    [tree] = [each for each in findings.figures if isinstance(each, Arcs)]
    assert len(tree.above) == len(tree.below) == len(tree.words) - 2


def test_a_label_that_words_give_away_is_not_selective(bert, treebank):
    measures = found(bert, kind="probe", treebank=treebank, feature="upos", layers=0).measures
    assert measures["accuracy"] > 0.95
    assert abs(measures["selectivity"]) < 0.05


def test_a_causal_model_knows_a_label_only_from_where_it_is_written(tiny_causal):
    words = {"noun": NOUNS, "verb": ["is", "are"]}
    regions = {"before": "The {noun} to the {noun2}", "verb": "{verb}"}
    keys = {"words": words, "regions": regions, "label": "{verb}", "layers": [0, 1]}
    measures = found(wug.load_model(tiny_causal), kind="probe", **keys).measures
    assert measures["before.accuracy"] < 0.75
    assert measures["verb.accuracy"] == 1


def test_a_sentence_probe_runs_every_control(bert, treebank):
    measures = found(bert, kind="sentence_probe", ask="order", treebank=treebank, hidden=16).measures
    assert measures.keys() == {"accuracy", "majority", "cbow", "words_only", "permuted", "layer", "texts"}
    assert measures["majority"] == 0.5 < measures["words_only"]


def test_a_model_has_the_geometry_of_itself_and_not_of_another(bert, tiny_masked, tiny_causal, treebank):
    keys = {"kind": "rsa", "against": "model", "treebank": treebank, "sentences": 30}
    assert found(bert, other=tiny_masked, **keys).measures["partial"] == pytest.approx(1)
    assert found(bert, other=tiny_causal, **keys).measures["partial"] < 0.6


def test_random_heads_lose_to_a_fixed_offset(bert, treebank):
    findings = found(
        bert, kind="attention", treebank=treebank, relations="nsubj", expect="nsubj.accuracy > nsubj.offset"
    )
    assert findings.measures["nsubj.offset"] == 1
    assert outcomes(findings) == ["fail"]


def test_erasing_attention_moves_a_classifier(tiny_classifier, treebank):
    measures = found(
        wug.load_model(tiny_classifier), kind="attention_erasure", treebank=treebank, sentences=10
    ).measures
    assert measures["divergence.attention"] > measures["divergence.random"] > 0


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"kind": "probe", "feature": "UPOS1"}, "unknown feature 'UPOS1'"),
        ({"kind": "probe", "feature": "upos", "layers": 9}, "layers 0 to 2, and no layer 9"),
        ({"kind": "probe", "feature": "upos", "sentences": 5}, "at least 10 different texts"),
        ({"kind": "probe", "feature": "upos", "hold_out": "noun"}, "unknown slot 'noun'"),
        ({"kind": "probe"}, "`treebank` and `feature`"),
        ({"kind": "sentence_probe", "ask": "order", "text": "a dog"}, "either a `treebank`, or cases"),
        ({"kind": "attention", "relations": "dobj"}, "did you mean 'obj'"),
        ({"kind": "attention", "relations": "obj", "sentences": 12}, "needs 20 arcs"),
        ({"kind": "rsa", "against": "model", "other": "os:getcwd"}, "on the Hub or in a folder"),
        ({"kind": "rsa", "against": "tree", "expect": "partail > 0"}, "did you mean 'partial'"),
    ],
)
def test_a_mistake_is_named(bert, treebank, keys, message):
    with pytest.raises(WugError, match=message):
        found(bert, treebank=treebank, **keys)


def test_texts_that_are_too_long_are_left_out_aloud_and_only_a_few(tiny_causal):
    def with_long_texts(count):
        texts = [f"{one} {other}" for one in NOUNS for other in NOUNS] + ["a " * (200 + n) for n in range(count)]
        return found(
            wug.load_model(tiny_causal), kind="rsa", against="layers", cases=[{"text": each} for each in texts]
        )

    assert with_long_texts(1).notes == ["the model cannot take 1 of 37 texts: longer than the model's 128 tokens"]
    with pytest.raises(WugError, match="cannot take 9 of 45 texts"):
        with_long_texts(9)


def test_exactly_one_side_of_an_attribution_holds(bert):
    formulas = ["subject > attractor", "subject < attractor"]
    assert sorted(outcomes(found(bert, **AGREEMENT, expect=each))[0] for each in formulas) == ["fail", "pass"]
    assert outcomes(found(bert, **AGREEMENT, expect="subject > subject")) == ["tie"]


@pytest.mark.parametrize("expect", ["subject < 1000", "mean(subject) < 1000", "subject.attractor < 1000"])
def test_an_attribution_that_has_not_converged_never_passes(bert, expect):
    assert outcomes(found(bert, **AGREEMENT, expect=expect)) == ["pass"]
    [judgement] = found(bert, **AGREEMENT, expect=expect, tolerance=1e-12, max_steps=16).judgements
    assert judgement.outcome == "fail"
    assert judgement.reason.startswith("not converged: residual")


def test_a_region_that_a_causal_model_has_not_read_is_not_taken_as_zero(tiny_causal):
    assert outcomes(found(wug.load_model(tiny_causal), **AGREEMENT, expect="end < 1000")) == ["unscorable"]


def test_a_mistyped_label_is_an_error_and_a_wrong_model_a_skip(bert, tiny_classifier):
    keys = {"kind": "attribution", "regions": {"all": "a good film"}, "label": "postive", "expect": "all > 0"}
    with pytest.raises(WugError, match="did you mean 'positive'"):
        found(wug.load_model(tiny_classifier), **keys)
    with pytest.raises(Unsuitable):
        found(bert, **keys)


@pytest.mark.parametrize(
    ("good", "bad", "mine", "theirs"),
    [
        ("The keys are here.", "The keys is here.", "are", "is"),
        ("No dog has ever barked.", "No dog has barked.", "ever barked", "barked"),
        ("a a", "a a a", "a", "a a"),
    ],
)
def test_two_sentences_differ_in_whole_words(good, bad, mine, theirs):
    span, other = differing_spans([good, bad])
    assert (good[slice(*span)], bad[slice(*other)]) == (mine, theirs)


def test_explanations_shade_the_whole_text_and_say_what_they_cannot_explain(bert, tiny_classifier):
    pairs = run(bert, kind="pairs", good="The keys are here.", bad="The keys is here.")[None].judgements
    [[(caption, pieces)]] = (each.lines for each in explain(bert, pairs))
    assert caption.startswith("for 'are' over 'is' (residual")
    assert [(text, value != 0) for text, value in pieces] == [
        ("The", True),
        (" keys", True),
        (" are", False),
        (" here", True),
        (".", True),
    ]
    classifier = wug.load_model(tiny_classifier)
    changed = run(classifier, kind="invariance", text="a good film", perturbed="a bad film")[None].judgements
    assert [len(each.lines) for each in explain(classifier, changed)] == [2]
    assert [type(each) for each in explain(wug.wrap(lambda text: "positive"), changed)] == [Table]


def test_the_digit_tasks():
    expected = {"copy": "40271", "reverse": "17204", "sort": "01247", "interleave": "41072"}
    assert {name: "".join(task("40271")) for name, task in DIGIT_TASKS.items()} == expected


@pytest.mark.slow
def test_a_trained_reverser_needs_roles():
    model = wug.wrap(train(Request("gru", "reverse", max_length=3, examples=4000, steps=700)).backend())
    assert model.generate("4 0 2") == "2 0 4"
    measures = found(model, kind="tensor_product", max_length=3, sentences=3000).measures
    assert measures["substitution"] > 0.9 > 0.4 > measures["substitution.bag_of_words"]
    with pytest.raises(Unsuitable, match="only digits"):
        model.generate("Who sings?")


def test_interactions_on_an_acceptor_are_complete_and_agree_with_themselves(tmp_path):
    save(train(Request("lstm", "dyck2", objective="acceptor", max_length=6, examples=300, steps=200)), tmp_path)
    findings = found(
        wug.load_model(tmp_path), kind="interactions", language="dyck2", lengths=4, strings=3, other=tmp_path
    )
    assert findings.measures["converged"] == findings.measures["agreement"] == 1
    assert findings.measures["chance"] == pytest.approx(1 / 3)
    assert any(isinstance(each, Heatmap) for each in findings.figures)


VOCABULARY = ["not", "very", "good", "dull", *NOUNS]
REVIEWS = [
    {
        "text": f"{noun} {adverb} {word} {other}",
        "label": "positive" if (adverb, word) == ("very", "good") else "negative",
    }
    for noun in NOUNS
    for other in NOUNS
    for adverb in ("not", "very")
    for word in ("good", "dull")
]


class PlantedCnn(nn.Module):
    """One filter, which looks for *good* unless *not* comes before it."""

    def __init__(self, pool=torch.amax):
        super().__init__()
        self.embedding = nn.Embedding.from_pretrained(torch.eye(len(VOCABULARY)))
        self.convolution = nn.Conv2d(1, 1, (2, len(VOCABULARY)), padding=(1, 0), bias=False).requires_grad_(False)
        self.convolution.weight.zero_()[0, 0, [0, 1], [0, 2]] = torch.tensor([-3.0, 2.0])
        self.output = nn.Linear(1, 2)
        self.output.load_state_dict({"weight": torch.tensor([[-1.0], [1.0]]), "bias": torch.tensor([1.0, 0.0])})
        self.pool = pool

    def forward(self, ids):
        return self.output(self.pool(self.convolution(self.embedding(ids)[:, None]).relu(), dim=(2, 3)))


def wrapped(module):
    return wug.wrap(
        wug.TextCnn(
            module, lambda text: list(map(VOCABULARY.index, text.split())), VOCABULARY, ["negative", "positive"]
        )
    )


def test_a_planted_negation_is_found_in_the_users_own_cnn():
    model = wrapped(PlantedCnn())
    assert model.classify("very good").label == "positive"
    findings = found(model, kind="filters", cases=REVIEWS)
    assert findings.measures["accuracy"] == findings.measures["thresholded_accuracy"] == 1
    assert findings.figures[-1] == ShadedText(
        "Negative n-grams", [("filter 0, against very good", [("not ", -3), ("good ", 2)])]
    )


def test_a_network_that_is_not_what_it_seems_is_refused():
    with pytest.raises(WugError, match="not the maximum of ReLU"):
        found(wrapped(PlantedCnn(pool=torch.mean)), kind="filters", cases=REVIEWS)


def test_a_cnn_from_the_lab_keeps_its_decisions_under_thresholds(write):
    data = write("reviews.jsonl", "\n".join(map(json.dumps, REVIEWS)))
    model = wug.wrap(train(Request("cnn", "classification", data=data, hidden=9, steps=200)).backend())
    measures = found(model, kind="filters", cases=data, purity=0.9).measures
    assert measures["accuracy"] == 1
    assert measures["agreement"] > 0.9


def test_the_ready_specs_run_when_selected_and_skip_without_a_treebank(run_wug, tiny_masked, treebank, monkeypatch):
    arguments = (SPECS / "syntax.yaml", "-m", "analysis", "-k", "head", f"--model={tiny_masked}")
    monkeypatch.delenv("WUG_TREEBANK", raising=False)
    assert run_wug(*arguments).test["outcome"] == "skipped"
    monkeypatch.setenv("WUG_TREEBANK", str(treebank))
    assert "obj.offset" in run_wug(*arguments).test["measures"]


def test_a_kind_is_also_a_decorator(run_wug, pytester, treebank):
    module = tiny.bert("ForMaskedLM")
    folder = tiny.save(module, tiny.wordpiece_tokenizer(), pytester.path / "model")
    pytester.makepyfile(f"""
        import wug

        @wug.rsa(against="layers", layer=1, other_layer=1, expect="similarity > 0.999")
        def test_a_layer_is_like_itself():
            yield from (f"{{one}} {{other}}" for one in {NOUNS} for other in {NOUNS})
    """)
    assert run_wug(f"--model={folder}").test["outcome"] == "passed"


def test_a_learning_curve_reads_the_mask_token_itself(bert):
    anatomy = anatomy_of(bert)
    framed = bert.backend.network.tokenizer("the dog [MASK] here", return_tensors="pt").input_ids
    assert framed[0, 3] == anatomy.mask_id
    wanted = anatomy.layers(framed)[-1][:, 3]
    assert _features(anatomy, ["the dog ___ here"]) == pytest.approx(wanted.numpy(), abs=1e-5)


@pytest.mark.parametrize(("unscorable", "outcome"), [(1, "pass"), (2, "unscorable")])
def test_a_mean_of_attributions_does_without_a_few_cases(bert, unscorable, outcome):
    rows = [{"instead": "are"}] * unscorable + [{"instead": "is"}] * 9
    keys = AGREEMENT | {"instead": "{instead}", "cases": rows, "expect": "mean(abs(subject)) >= 0"}
    assert outcomes(found(bert, **keys)) == [outcome]
