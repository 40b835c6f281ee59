"""Log-probabilities of a few targets, from logits that are seen a slice at a time."""

from collections.abc import Iterable
from functools import partial

import torch
from torch import Tensor

from wug.engine.kernels import Kernels

SLICE = 2048


class StreamedHead:
    """An output layer that never builds its whole (positions, vocabulary) result."""

    def __init__(self, weight: Tensor, bias: Tensor | None, kernels: Kernels | None) -> None:
        if kernels and kernels.dtype != weight.dtype:
            # A shift of every logit leaves probabilities alone, and small logits lose less to a short mantissa.
            weight = (weight - weight.mean(0)).to(kernels.dtype)
        weights = weight.split(SLICE)
        biases = [None] * len(weights) if bias is None else bias.split(SLICE)
        self._layers = [
            kernels.linear(rows, shift) if kernels else partial(torch.nn.functional.linear, weight=rows, bias=shift)
            for rows, shift in zip(weights, biases, strict=True)
        ]

    def slices(self, hidden: Tensor) -> Iterable[Tensor]:
        return (layer(hidden) for layer in self._layers)


def logprobs(slices: Iterable[Tensor], rows: Tensor, targets: Tensor, word_classes: Tensor | None) -> Tensor:
    """For each row and target, its log-softmax. The slices are overwritten.

    A negative target counts from the last column of `word_classes`, a (vocabulary, classes) table of 0 and 1, and
    asks for that class's whole mass.
    """
    wanted = targets < 0
    classes = word_classes if wanted.any() else None
    logits = torch.full(rows.shape, torch.nan, device=rows.device)
    peaks, sums, start = [], [], 0
    for part in slices:
        part, stop = part.float(), start + part.shape[1]
        here = ((targets >= start) & (targets < stop)).nonzero()[:, 0]
        logits[here] = part[rows[here], targets[here] - start]
        peaks.append(part.amax(1, keepdim=True).clamp_(min=torch.finfo(torch.float32).min))
        total = part.sub_(peaks[-1]).exp_().sum(1, keepdim=True)
        if classes is not None:
            # An output layer may be padded beyond the tokenizer's vocabulary.
            known = classes[start:stop]
            total = torch.cat([total, part[:, : len(known)] @ known], 1)
        sums.append(total)
        start = stop
    # The rest is small, and MPS has no float64.
    masses = (torch.stack(sums).cpu().double().log() + torch.stack(peaks).cpu().double()).logsumexp(0)
    logits, rows, targets, wanted = logits.cpu().double(), rows.cpu(), targets.cpu(), wanted.cpu()
    logits[wanted] = masses[rows[wanted], targets[wanted]]
    return logits - masses[rows, 0]
