"""Extractive question answering: the span of the context whose start and end score highest together."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wug.models.abilities import Unscorable
from wug.models.encoders import Encoder, trimmed
from wug.models.task_abilities import Extract

LONGEST_ANSWER = 30
"""In tokens, as in BERT's evaluation on SQuAD."""


class SpanExtractor(Encoder):
    task = "qa"
    auto_class = "AutoModelForQuestionAnswering"
    architectures = ("ForQuestionAnswering",)

    def extract(self, inputs: Sequence[tuple[str, ...]]) -> list[Extract | Unscorable]:
        # Such tokenizers belong to models that were trained with the context first.
        flipped = self.network.tokenizer.padding_side == "left"
        side = 0 if flipped else 1
        pairs = [each[::-1] if flipped else each for each in inputs]
        return self.answers(pairs, lambda pair, encoding, logits: _best_span(pair[side], side, encoding, logits))

    def read(self, output: Any) -> Any:
        import torch

        return torch.stack([output.start_logits, output.end_logits], dim=1)


def _best_span(context: str, side: int, encoding: Any, logits: Any) -> Extract | Unscorable:
    inside = [index for index, its_side in enumerate(encoding.sequence_ids) if its_side == side]
    if not inside:
        return Unscorable("the context is empty")
    starts, ends = logits[:, inside]
    lengths = np.arange(len(inside)) - np.arange(len(inside))[:, None]
    scores = np.where((lengths >= 0) & (lengths < LONGEST_ANSWER), starts[:, None] + ends, -np.inf)
    first, last = (encoding.word_ids[inside[index]] for index in np.unravel_index(scores.argmax(), scores.shape))
    start, end = trimmed(context, encoding.word_to_chars(first, side)[0], encoding.word_to_chars(last, side)[1])
    return Extract(context[start:end], start)
