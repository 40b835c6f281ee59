"""Greedy generation: transformers with one prompt at a time, and wug's batches.

Run with `python -m benchmarks.generation`. Loading is not timed, and there is no score cache.
"""

import itertools
import time

import torch

import wug
from wug.models.abilities import Prompt

MODELS = ["HuggingFaceTB/SmolLM2-135M-Instruct", "google/flan-t5-small"]
MAX_TOKENS = 16
FRAMES = [
    "Describe {}.",
    "What should a child know about {}?",
    "Write one short sentence in which {} is mentioned.",
    "A friend of mine has never heard of {}, and asks me about it. What do I say?",
]
TOPICS = ["rain", "the moon", "a bicycle", "fresh bread", "the Roman Empire", "chess", "an old oak tree", "volcanoes"]


def alone(backend, prompt: Prompt) -> str:
    module, tokens = backend.network.module, torch.tensor([backend.prompt_tokens(prompt)])
    output = module.generate(tokens, attention_mask=torch.ones_like(tokens), max_new_tokens=MAX_TOKENS, do_sample=False)
    reply = output[0, 0 if module.config.is_encoder_decoder else tokens.shape[1] :]
    return backend.network.tokenizer.decode(reply, skip_special_tokens=True, clean_up_tokenization_spaces=False)


def main() -> None:
    prompts = [Prompt(frame.format(topic), MAX_TOKENS) for frame, topic in itertools.product(FRAMES, TOPICS)]
    print("| Model | One at a time | Batched | Ratio | Same text |\n|---|---|---|---|---|")
    for name in MODELS:
        model = wug.load_model(name, device="cpu", score_cache="off")
        alone(model.backend, prompts[0])
        start = time.perf_counter()
        theirs = [alone(model.backend, prompt) for prompt in prompts]
        middle = time.perf_counter()
        ours = [reply.text for reply in model.complete(prompts)]
        slow, fast = middle - start, time.perf_counter() - middle
        same = sum(map(str.__eq__, theirs, ours))
        print(f"| {name} | {slow:.1f} s | {fast:.1f} s | {slow / fast:.1f}x | {same} of {len(prompts)} |")


if __name__ == "__main__":
    main()
