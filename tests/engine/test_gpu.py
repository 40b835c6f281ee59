"""A GPU gives the answers of the CPU, also when it is short of memory."""

import copy

import pytest
import torch

import wug
from tests import tiny
from tests.engine.test_architectures import ARCHITECTURES, network, plain_scores, sentences
from wug.engine.forward import Shortcut
from wug.models.abilities import Prompt

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


@pytest.fixture
def leave_free():
    """Let this process take only so many more bytes of the GPU."""

    def limit(size):
        torch.cuda.empty_cache()
        torch.cuda.set_per_process_memory_fraction((torch.cuda.memory_reserved() + size) / torch.cuda.mem_get_info()[1])

    yield limit
    torch.cuda.set_per_process_memory_fraction(1.0)


def on_gpu(module, tokenizer):
    return wug.wrap(copy.deepcopy(module).cuda(), tokenizer)


def many_sentences(count):
    return [f"{number} {tiny.SENTENCES[number % 8]}" for number in range(count)]


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_scores_match_the_plain_pass_on_the_cpu(name):
    module, texts = network(name), sentences()
    assert on_gpu(module, tiny.byte_tokenizer()).logprobs(texts) == pytest.approx(plain_scores(module, texts), abs=2e-3)


def test_a_checkpoint_goes_to_the_gpu_and_gets_the_shortcuts(tiny_causal):
    model = wug.load_model(tiny_causal, score_cache="off")
    model.logprobs(sentences())
    assert model.backend.network.module.device.type == "cuda"
    assert all(Shortcut.TREE | Shortcut.HEAD in proved for proved in model.backend.runner.proved.values())


def test_the_callers_tf32_does_not_reach_the_scores(monkeypatch):
    module, texts = tiny.causal(n_embd=256), sentences()
    truth = pytest.approx(plain_scores(module, texts), abs=2e-3)
    monkeypatch.setattr(torch.backends.cuda.matmul, "fp32_precision", "tf32")
    assert on_gpu(module, tiny.byte_tokenizer()).logprobs(texts) == truth
    ids = torch.tensor([[1, *tiny.byte_tokenizer()(texts[-1]).input_ids]])
    assert (module(ids).logits - module.cuda()(ids.cuda()).logits.cpu()).abs().max() > 2e-3


def test_scoring_recovers_from_a_lack_of_memory(leave_free):
    model, texts = on_gpu(tiny.causal(n_embd=512), tiny.byte_tokenizer()), many_sentences(2000)
    truth, failures = model.logprobs(texts), torch.cuda.memory_stats()["num_ooms"]
    leave_free(2**26)
    assert model.logprobs(texts) == pytest.approx(truth, abs=2e-3)
    assert torch.cuda.memory_stats()["num_ooms"] > failures


def test_generation_recovers_from_a_lack_of_memory(leave_free):
    model = on_gpu(tiny.causal(n_embd=512), tiny.byte_tokenizer())
    prompts = [Prompt(text, 8) for text in many_sentences(256)]
    truth, failures = list(model.complete(prompts)), torch.cuda.memory_stats()["num_ooms"]
    leave_free(2**25)
    assert list(model.complete(prompts)) == truth
    assert torch.cuda.memory_stats()["num_ooms"] > failures
