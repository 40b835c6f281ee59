"""Greedy decoding, in batches that need no padding."""

import itertools
from collections.abc import Sequence
from typing import Any

import torch

from wug.engine.plan import Query, equal_length_batches
from wug.engine.twin import full_precision, twin

TOKEN_BUDGET = 4096


def generate(module: Any, prompts: Sequence[tuple[int, ...]], max_tokens: int) -> list[list[int]]:
    """The tokens that follow each prompt, up to the first that ends the text."""
    from transformers import GenerationConfig

    network = twin(module)
    stated = module.generation_config
    stops = torch.tensor(stated.eos_token_id if stated.eos_token_id is not None else []).flatten().tolist()
    # A checkpoint's own settings, such as sampling or a repetition penalty, would fill in whatever is left unsaid.
    network.generation_config = GenerationConfig(
        max_new_tokens=max_tokens,
        do_sample=False,
        eos_token_id=stops or None,
        pad_token_id=stops[0] if stops else 0,
        bos_token_id=stated.bos_token_id,
        decoder_start_token_id=stated.decoder_start_token_id,
        forced_bos_token_id=stated.forced_bos_token_id,
    )
    replies: list[list[int]] = [[]] * len(prompts)
    for rows in equal_length_batches([Query(prompt, (), ()) for prompt in prompts], TOKEN_BUDGET):
        tokens = torch.tensor([row.tokens for row in rows], device=module.device)
        with full_precision(module.device):
            output = network.generate(input_ids=tokens, attention_mask=torch.ones_like(tokens))
        given = 1 if module.config.is_encoder_decoder else tokens.shape[1]
        for row, reply in zip(rows, output[:, given:].tolist(), strict=True):
            for index, _ in row.readers:
                replies[index] = list(itertools.takewhile(lambda token: token not in stops, reply))
    return replies
