"""Batched greedy decoding against transformers' own, one prompt at a time."""

from random import Random

import pytest
import torch
import transformers

from wug.core.errors import WugError
from wug.engine.generation import Decoder

SIZES = {"vocab_size": 50, "eos_token_id": 1, "bos_token_id": 2, "pad_token_id": 0}
LAYERS = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "initializer_range": 0.5}
LLAMA = {**LAYERS, "intermediate_size": 32, "num_key_value_heads": 2}
ARCHITECTURES = {
    "gpt2": LAYERS,
    "llama": LLAMA,
    "mistral": {**LLAMA, "sliding_window": 4},
    "bloom": LAYERS,
    "mpt": LAYERS,
    "mamba": {"hidden_size": 32, "num_hidden_layers": 2, "initializer_range": 0.5},
    "t5": {"d_model": 32, "d_ff": 32, "d_kv": 8, "num_layers": 2, "num_heads": 4, "decoder_start_token_id": 0},
}


def network(name):
    torch.manual_seed(0)
    family = transformers.AutoModelForSeq2SeqLM if name == "t5" else transformers.AutoModelForCausalLM
    return family.from_config(transformers.AutoConfig.for_model(name, **SIZES, **ARCHITECTURES[name])).eval()


def prompts(count=12):
    rng = Random(0)
    return [(2, 7, 8, 9, *rng.choices(range(3, 50), k=rng.randint(1, 9))) for _ in range(count)]


def alone(module, prompt):
    tokens = torch.tensor([prompt])
    output = module.generate(tokens, attention_mask=torch.ones_like(tokens), max_new_tokens=8, do_sample=False)
    reply = output[0, 1 if module.config.is_encoder_decoder else len(prompt) :].tolist()
    return reply[: reply.index(1)] if 1 in reply else reply


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_a_batch_gives_each_prompt_its_own_reply(name):
    module = network(name)
    decoder = Decoder(module, frozen=True)
    assert decoder.generate(prompts(), 8) == [alone(module, prompt) for prompt in prompts()]
    assert decoder.pads or name not in ("gpt2", "llama", "mistral", "t5")


def test_running_out_of_memory_halves_the_batches_and_keeps_the_padding():
    def small_device(module, arguments):
        if len(arguments[0]) > 3:
            raise torch.OutOfMemoryError

    module = network("llama")
    module.model.embed_tokens.register_forward_pre_hook(small_device)
    decoder = Decoder(module, frozen=True)
    assert decoder.generate(prompts(), 8) == [alone(module, prompt) for prompt in prompts()]
    assert decoder.pads


def test_a_network_that_ignores_the_mask_is_not_padded():
    module = network("llama")
    module.model.register_forward_pre_hook(
        lambda _, args, kwargs: (args, kwargs | {"attention_mask": None}), with_kwargs=True
    )
    decoder = Decoder(module, frozen=True)
    assert decoder.generate(prompts(), 8) == [alone(module, prompt) for prompt in prompts()]
    assert not decoder.pads


def test_a_close_call_is_decided_alone():
    module = network("llama")

    def nearly_tied(layer, inputs, logits):
        # Rounding that depends on the size of the batch decides between tokens 3 and 4.
        logits[..., 3:5] = 100.0
        logits[..., 3 + (len(logits) > 1)] += 1e-4
        return logits

    module.lm_head.register_forward_hook(nearly_tied)
    assert Decoder(module, frozen=True).generate(prompts(4), 2) == [[3, 3]] * 4


def test_nan_is_an_error():
    module = network("llama")
    module.model.norm.weight.data[0] = torch.nan
    with pytest.raises(WugError, match="NaN"):
        Decoder(module, frozen=True).generate(prompts(4), 2)
