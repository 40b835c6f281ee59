"""The fast path gives the plain forward pass's scores, also where its shortcuts would be wrong."""

from random import Random

import pytest

import wug
from tests import tiny
from wug.engine.forward import Forward, Shortcut
from wug.engine.plan import Query

USUAL = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "intermediate_size": 64,
    "max_position_embeddings": 256,
}
EXPERTS = {"num_experts_per_tok": 2, "moe_intermediate_size": 16}
STATE_SPACE = {"hidden_size": 32, "num_hidden_layers": 2, "state_size": 4}
ARCHITECTURES = {
    "gpt2": {"n_embd": 32, "n_layer": 2, "n_head": 4},
    "llama": USUAL,
    "qwen2": USUAL,
    "qwen3": USUAL | {"head_dim": 8},
    "phi": USUAL,
    "phi3": USUAL,
    "olmo2": USUAL,
    "gpt_neox": USUAL,
    "gptj": {"n_embd": 32, "n_layer": 2, "n_head": 4, "rotary_dim": 4},
    "opt": USUAL | {"ffn_dim": 64, "word_embed_proj_dim": 16, "init_std": 0.2},
    "mistral": USUAL | {"sliding_window": 4},
    "starcoder2": USUAL | {"sliding_window": 20},
    "gpt_neo": {
        "hidden_size": 32,
        "num_layers": 2,
        "num_heads": 4,
        "attention_types": [[["global", "local"], 1]],
        "window_size": 40,
    },
    "gemma2": USUAL
    | {"head_dim": 8, "sliding_window": 6, "final_logit_softcapping": 2.0, "attn_logit_softcapping": 3.0},
    "gemma3_text": USUAL | {"head_dim": 8, "sliding_window": 24},
    "cohere": USUAL | {"logit_scale": 0.5},
    "granite": USUAL | {"logits_scaling": 3.0},
    "bloom": {"hidden_size": 32, "n_layer": 2, "n_head": 4},
    "mpt": {"d_model": 32, "n_layers": 2, "n_heads": 4},
    "falcon": {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "alibi": True},
    "mixtral": USUAL | {"num_local_experts": 4},
    "qwen2_moe": USUAL | EXPERTS | {"num_experts": 4, "shared_expert_intermediate_size": 16},
    "mamba": STATE_SPACE,
    "falcon_mamba": STATE_SPACE,
    "jamba": USUAL | {"num_experts": 2, "attn_layer_period": 2, "attn_layer_offset": 1, "use_mamba_kernels": False},
    "rwkv": {"hidden_size": 32, "num_hidden_layers": 2},
}


def network(name):
    ids = {"vocab_size": len(tiny.byte_tokenizer()), "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
    return tiny.built("AutoModelForCausalLM", name, **ids, **ARCHITECTURES[name])


def sentences():
    rng = Random(0)
    joined = [" ".join(rng.sample(tiny.SENTENCES, 2)) for _ in range(12)]
    return tiny.SENTENCES + joined


def plain_scores(module, texts):
    return [tiny.plain_logprob(module, [1, *tiny.byte_tokenizer()(text).input_ids]) for text in texts]


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_scores_match_the_plain_pass(name):
    module, texts = network(name), sentences()
    scores = wug.wrap(module, tiny.byte_tokenizer()).logprobs(texts)
    assert scores == pytest.approx(plain_scores(module, texts), abs=2e-3)


@pytest.mark.parametrize("name", ["gpt2", "llama", "gpt_neox", "qwen3"])
def test_ordinary_architectures_get_the_shortcuts(name):
    model = wug.wrap(network(name), tiny.byte_tokenizer())
    model.logprobs(sentences())
    assert all(Shortcut.TREE | Shortcut.HEAD in proved for proved in model.backend.runner.proved.values())


@pytest.mark.parametrize("name", ["mistral", "mamba"])
def test_the_proof_alone_refuses_a_tree_that_would_be_wrong(name, monkeypatch):
    module, texts = network(name), tiny.SENTENCES
    ids = [(1, *tiny.byte_tokenizer()(text).input_ids) for text in texts]
    queries = [Query(each[:-1], range(len(each) - 1), each[1:]) for each in ids]
    if name == "mistral":
        naive = Forward(module.requires_grad_(False), Shortcut.TREE | Shortcut.BATCHES, None).answer(queries, 999, 160)
        assert list(map(sum, naive)) != pytest.approx(plain_scores(module, texts), abs=0.1)
    monkeypatch.setattr("wug.engine.runner.Runner._longest_tree", lambda self: 512)
    model = wug.wrap(module, tiny.byte_tokenizer())
    assert model.logprobs(texts) == pytest.approx(plain_scores(module, texts), abs=2e-3)
    assert all(Shortcut.TREE not in proved for proved in model.backend.runner.proved.values())


def test_scores_do_not_depend_on_order_neighbours_or_batch_size(monkeypatch):
    texts = sentences()
    together = wug.wrap(tiny.causal(), tiny.byte_tokenizer()).logprobs(texts)
    monkeypatch.setattr("wug.engine.device.CPU_BUDGET", 7)
    model = wug.wrap(tiny.causal(), tiny.byte_tokenizer())
    assert model.logprobs(texts[::-1])[::-1] == pytest.approx(together, abs=1e-4)
    assert [model.logprob(text) for text in texts] == pytest.approx(together, abs=1e-4)


def test_running_out_of_memory_halves_the_batches(monkeypatch):
    import torch

    real, sizes = Forward._answer_batch, []

    def small_device(self, rows, *rest):
        sizes.append(len(rows))
        if len(rows) > 1:
            raise torch.OutOfMemoryError
        return real(self, rows, *rest)

    monkeypatch.setattr(Forward, "_answer_batch", small_device)
    module, texts = tiny.causal(), [f"{n} {text}" for n in range(4) for text in tiny.SENTENCES]
    assert wug.wrap(module, tiny.byte_tokenizer()).logprobs(texts) == pytest.approx(
        plain_scores(module, texts), abs=2e-3
    )
    assert max(sizes) > 1


def test_the_callers_autocast_and_tf32_do_not_reach_the_scores():
    import torch

    module, texts = tiny.causal(), tiny.SENTENCES
    truth, seen = plain_scores(module, texts), set()
    module.transformer.ln_f.register_forward_hook(lambda *_: seen.add(torch.backends.cuda.matmul.fp32_precision))
    before, torch.backends.cuda.matmul.fp32_precision = torch.backends.cuda.matmul.fp32_precision, "tf32"
    try:
        with torch.autocast("cpu", torch.bfloat16):
            assert wug.wrap(module, tiny.byte_tokenizer()).logprobs(texts) == pytest.approx(truth, abs=1e-4)
        assert (seen, torch.backends.cuda.matmul.fp32_precision) == ({"ieee"}, "tf32")
    finally:
        torch.backends.cuda.matmul.fp32_precision = before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M"])
def test_real_causal_models(name):
    model, texts = wug.load_model(name, score_cache="off"), sentences()
    scores, network = model.logprobs(texts), model.backend.network
    ids = [[network.tokenizer.bos_token_id, *network.tokenizer(text).input_ids] for text in texts]
    assert scores == pytest.approx([tiny.plain_logprob(network.module, each) for each in ids], abs=2e-3)
    assert all(Shortcut.TREE | Shortcut.HEAD in proved for proved in model.backend.runner.proved.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["google-bert/bert-base-uncased", "FacebookAI/roberta-base"])
def test_real_masked_models(name):
    model, texts = wug.load_model(name, score_cache="off"), [*tiny.SENTENCES[:4], "The souvenir was unpronounceable."]
    scores, network = model.logprobs(texts), model.backend.network
    assert scores == pytest.approx(
        [tiny.plain_pll(network.module, network.tokenizer, each) for each in texts], abs=2e-3
    )


@pytest.mark.slow
def test_a_real_encoder_decoder():
    import torch

    model, source = wug.load_model("google/flan-t5-small", score_cache="off"), "Write a sentence about keys."
    scores, network = model.logprobs(tiny.SENTENCES, context=source), model.backend.network
    for text, score in zip(tiny.SENTENCES, scores, strict=True):
        labels = network.tokenizer(text, return_tensors="pt").input_ids
        with torch.no_grad():
            loss = network.module(**network.tokenizer(source, return_tensors="pt"), labels=labels).loss
        assert score == pytest.approx(-float(loss) * labels.shape[1], abs=2e-3)
