"""A model that accelerate has spread over devices, or prepared for training, gives the plain model's answers."""

import accelerate
import pytest

import wug
from replication.specs import run
from tests import tiny
from wug.core.errors import Unsuitable, WugError
from wug.models.abilities import Prompt

PARTS = ["transformer.wte", "lm_head", *(f"transformer.{name}" for name in ("wpe", "drop", "h.0", "h.1", "ln_f"))]
ATTRIBUTION = {
    "kind": "attribution",
    "regions": {"subject": "The bakers", "middle": "that the dog trusted", "verb": "are"},
    "target": "verb",
    "instead": "is",
    "expect": "1 > 0",
}


def answers(module):
    model = wug.wrap(module, tiny.byte_tokenizer())
    replies = [each.text for each in model.complete([Prompt(text, 3) for text in tiny.SENTENCES])]
    return replies, [*model.logprobs(tiny.SENTENCES), *run(model, **ATTRIBUTION)[None].measures.values()]


@pytest.fixture(scope="module")
def truth():
    replies, numbers = answers(tiny.causal())
    return replies, pytest.approx(numbers, abs=1e-3)


@pytest.mark.parametrize("offloaded", [[], ["transformer.h.1"], PARTS], ids=["none", "one layer", "all"])
def test_a_spread_model(truth, offloaded, tmp_path):
    places = {part: "disk" if part in offloaded else "cpu" for part in PARTS}
    module = accelerate.dispatch_model(tiny.causal(), places, "cpu", offload_dir=tmp_path, force_hooks=True)
    assert answers(module.train()) == truth
    assert module.training


def test_a_model_prepared_for_mixed_precision_is_scored_in_float32(truth):
    try:
        module = accelerate.Accelerator(cpu=True, mixed_precision="bf16").prepare(tiny.causal())
    finally:
        accelerate.state.AcceleratorState._reset_state(reset_partial_state=True)
    assert answers(module) == truth


def with_closure_as_forward(module):
    original = module.forward
    module.forward = lambda *arguments, **options: original(*arguments, **options)
    return module


def test_attribution_is_refused_where_the_embeddings_cannot_be_reached():
    with pytest.raises(Unsuitable, match="embeddings"):
        run(wug.wrap(with_closure_as_forward(tiny.causal()), tiny.byte_tokenizer()), **ATTRIBUTION)


def test_dropout_that_cannot_be_stopped_is_refused():
    module = tiny.bert("ForSequenceClassification", id2label={0: "no", 1: "yes"})
    truth = wug.wrap(module, tiny.wordpiece_tokenizer()).classify("a good film")
    assert wug.wrap(with_closure_as_forward(module), tiny.wordpiece_tokenizer()).classify("a good film") == truth
    with pytest.raises(WugError, match=r"call eval\(\)"):
        wug.wrap(module.train(), tiny.wordpiece_tokenizer()).classify("a good film")
