"""Hidden states, attention and outputs, each against what transformers itself returns."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch

import wug
from tests import tiny
from wug.checks.attributing import Method
from wug.checks.inside import anatomy_of
from wug.core.errors import Unsuitable, WugError
from wug.lab.config import Config
from wug.lab.lesson import HEADS
from wug.models.abilities import Passage, Unscorable
from wug.models.inside.attention import editable, token_attention, word_attention
from wug.models.inside.outputs import label_output, word_output
from wug.models.inside.states import States

TEXT = "The bakers sing"
WORDS = [(0, 3), (4, 10), (11, 15)]
SIZES = {"num_hidden_layers": 2, "hidden_size": 32, "num_attention_heads": 4, "intermediate_size": 64}


def masked():
    return wug.wrap(tiny.bert("ForMaskedLM"), tiny.wordpiece_tokenizer())


def causal():
    return wug.wrap(tiny.causal(), tiny.byte_tokenizer())


def grouped_queries():
    module = tiny.built("AutoModelForCausalLM", "llama", vocab_size=400, num_key_value_heads=2, **SIZES)
    return wug.wrap(module, tiny.byte_tokenizer())


def encoder_decoder():
    module = tiny.built("AutoModelForSeq2SeqLM", "t5", vocab_size=400, num_layers=2, d_model=32, d_ff=64, d_kv=8)
    return wug.wrap(module, tiny.byte_tokenizer())


def classifier():
    module = tiny.bert("ForSequenceClassification", id2label={0: "negative", 1: "positive"})
    return wug.wrap(module, tiny.wordpiece_tokenizer())


def from_the_lab(architecture):
    config = Config(
        task="",
        architecture=architecture,
        head="next_word",
        vocabulary=("", "<unk>", "the"),
        hidden=8,
        embedding=4,
        layers=2,
    )
    return wug.wrap(HEADS["next_word"](config).eval().backend())


def own_output(model, ids, **wanted):
    module = model.backend.network.module
    module.set_attn_implementation("eager")
    with torch.no_grad():
        return (module.get_encoder() if module.config.is_encoder_decoder else module)(torch.tensor([ids]), **wanted)


FAMILIES = pytest.mark.parametrize("make", [masked, causal, grouped_queries, encoder_decoder])


@FAMILIES
def test_states_and_attention_are_the_models_own(make):
    model = make()
    anatomy = anatomy_of(model)
    tokens = anatomy.tokens(TEXT)
    states, weights = States(anatomy, [tokens]), token_attention(anatomy, anatomy.tensor([tokens.ids]))
    own = own_output(model, tokens.ids, output_hidden_states=True, output_attentions=True)
    assert states.top == 2
    for layer, expected in enumerate(own.hidden_states):
        assert states.sentences(layer, "last")[0] == pytest.approx(expected[0, -1].numpy(), abs=1e-4)
    assert torch.allclose(weights, torch.stack(own.attentions, dim=1), atol=1e-5)


def test_kernels_that_change_only_the_scale_of_states_are_refused(monkeypatch):
    def double_the_states(encoder):
        forward = encoder.forward
        encoder.forward = lambda *args, **options: SimpleNamespace(
            hidden_states=[2 * layer for layer in forward(*args, **options).hidden_states]
        )

    kernels = SimpleNamespace(accelerate=double_the_states)
    monkeypatch.setattr("wug.engine.outputs.kernels_for", lambda *_, **__: kernels)
    model = masked()
    anatomy = anatomy_of(model)
    ids = anatomy.tokens(TEXT).ids
    own = own_output(model, ids, output_hidden_states=True).hidden_states
    assert torch.allclose(anatomy.layers(anatomy.tensor([ids]))[-1], own[-1], atol=1e-4)


def test_pieces_are_pooled_into_words():
    model = masked()
    anatomy = anatomy_of(model)
    tokens = anatomy.tokens(TEXT)
    assert list(map(anatomy.name_of, tokens.ids)) == ["[CLS]", "the", "baker", "##s", "sing", "[SEP]"]
    own = own_output(model, tokens.ids, output_hidden_states=True, output_attentions=True)
    states, top = States(anatomy, [tokens]), own.hidden_states[2][0].numpy()
    for pooling, expected in {
        "mean": top[2:4].mean(0),
        "max": top[2:4].max(0),
        "first": top[2],
        "last": top[3],
    }.items():
        assert states.words(2, [WORDS], pooling)[0][1] == pytest.approx(expected, abs=1e-4)
    assert states.sentences(2)[0] == pytest.approx(top[1:5].mean(0), abs=1e-4)
    [(_, between_words)], weights = word_attention(anatomy, [tokens], [WORDS]), own.attentions[1][0, 3].numpy()
    assert between_words[1, 3, 0, 1] == pytest.approx(weights[1, 2:4].sum(), abs=1e-5)
    assert between_words[1, 3, 1, 0] == pytest.approx(weights[2:4, 1].mean(), abs=1e-5)


@pytest.mark.parametrize("architecture", ["lstm", "irnn", "transformer"])
def test_each_layer_of_a_lab_network_is_shown(architecture):
    model = from_the_lab(architecture)
    anatomy = anatomy_of(model)
    tokens = anatomy.tokens(TEXT)
    states = States(anatomy, [tokens])
    assert states.top == 2
    own = model.backend.module.states(torch.tensor([tokens.ids]))[0, 1:].detach().numpy()
    assert states.words(2, [WORDS])[0] == pytest.approx(own, abs=1e-5)


def test_a_recurrent_network_has_no_attention_to_show():
    with pytest.raises(Unsuitable, match="self-attention"):
        token_attention(anatomy_of(from_the_lab("lstm")), torch.tensor([[0, 2]]))


def test_states_are_computed_once_until_the_weights_change(monkeypatch):
    model = masked()
    anatomy = anatomy_of(model)
    tokens = [anatomy.tokens(TEXT)]
    before = States(anatomy, tokens).sentences(2)
    monkeypatch.setattr(anatomy, "layers", None)
    assert (States(anatomy_of(model), tokens).sentences(2) == before).all()
    model.backend.network.module.bert.encoder.layer[1].output.LayerNorm.bias.data += 1
    assert States(anatomy_of(model), tokens).sentences(2) == pytest.approx(before + 1, abs=1e-5)


def test_states_that_are_not_numbers_are_an_error():
    model = masked()
    model.backend.network.module.bert.encoder.layer[1].output.LayerNorm.bias.data[0] = np.nan
    with pytest.raises(WugError, match="NaN"):
        States(anatomy_of(model), [anatomy_of(model).tokens(TEXT)])


@pytest.mark.parametrize("kernel", ["sdpa", "eager"])
def test_an_edit_of_attention_reaches_the_output_unless_the_values_are_identical(kernel):
    model = classifier()
    module = model.backend.network.module
    module.set_attn_implementation(kernel)

    def shift():
        run = editable(anatomy_of(model), anatomy_of(model).tokens(TEXT), layer=2)
        return float((run(1, lambda weights: weights) - run(1, lambda weights: weights.flip(-1))).abs().max())

    assert shift() > 1e-2
    module.bert.encoder.layer[1].attention.self.value.weight.data.zero_()
    assert shift() < 1e-6


@pytest.mark.parametrize("make", [masked, causal])
def test_the_explained_output_is_the_score_of_the_target(make):
    model, good, bad = make(), "The dog that the nurses trusted", "The dog that the car trusted"
    output = word_output(anatomy_of(model), good, (17, 23), "car")
    one, other = model.score([Passage(good, span=(17, 23)), Passage(bad, span=(17, 20))])
    assert float(output(output.embeddings[None])) == pytest.approx(one.total - other.total, abs=1e-3)
    assert "".join(good[start:end] for start, end in output.spans).endswith("trusted" if make is masked else "the")


def test_a_space_of_its_own_belongs_to_the_target():
    model = causal()
    assert model.backend.network.tokenizer.tokenize(" zip")[0] == "Ġ"
    output = word_output(anatomy_of(model), "The zip", (4, 7), "keys")
    one, other = model.score([Passage("The zip", span=(4, 7)), Passage("The keys", span=(4, 8))])
    assert float(output(output.embeddings[None])) == pytest.approx(one.total - other.total, abs=1e-3)


def test_the_explained_output_of_a_pair_is_the_log_odds_of_the_label():
    model = classifier()
    output, chances = (
        label_output(anatomy_of(model), ["a dog", "good film"], "positive"),
        model.classify("a dog", "good film").probabilities,
    )
    assert float(output(output.embeddings[None])) == pytest.approx(
        np.log(chances["positive"] / chances["negative"]), abs=1e-4
    )
    assert output.spans == [(0, 1), (2, 5), (6, 10), (11, 15)]


@pytest.mark.parametrize(("span", "instead"), [((4, 10), "BAKERS"), ((4, 10), "zebra")])
def test_targets_that_the_tokens_cannot_tell_apart_are_unscorable(span, instead):
    assert isinstance(word_output(anatomy_of(masked()), TEXT, span, instead), Unscorable)


@pytest.mark.parametrize("baseline", ["zero", "mean", "padding", "mask", "random"])
def test_interactions_add_up_to_gradients_from_every_baseline(baseline):
    output, method = label_output(anatomy_of(classifier()), [TEXT], "positive"), Method(baseline, tolerance=1e-3)
    with torch.no_grad():
        gradients, (hessians, is_smoothed) = method.gradients(output), method.hessians(output)
    assert (gradients.converged, hessians.converged, is_smoothed) == (True, True, False)
    assert hessians.values.sum(1) == pytest.approx(gradients.values, abs=0.01)


def test_softplus_stands_in_for_relu():
    output = word_output(anatomy_of(from_the_lab("transformer")), "the the the", (8, 11))
    found, is_smoothed = Method("zero").hessians(output)
    assert found.converged
    assert is_smoothed


def test_the_users_model_is_left_as_it_was():
    model = classifier()
    module = model.backend.network.module.train()

    def everything():
        parts = [
            (type(part), part.training, *part._forward_hooks, *part._forward_pre_hooks) for part in module.modules()
        ]
        return parts, [(each.requires_grad, each.grad) for each in module.parameters()], module.config.to_dict()

    before, anatomy = everything(), anatomy_of(model)
    States(anatomy, [anatomy.tokens(TEXT)])
    token_attention(anatomy, torch.tensor([[2, 5, 3]]))
    Method().hessians(label_output(anatomy, [TEXT], "positive"))
    anatomy.untrained()
    assert everything() == before


def test_a_function_is_a_black_box():
    with pytest.raises(Unsuitable, match="black box"):
        anatomy_of(wug.wrap(lambda text: "positive"))
