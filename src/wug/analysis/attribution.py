"""Integrated Gradients (Sundararajan et al. 2017) and Integrated Hessians (Janizek et al. 2021), by token.

Both integrate along the straight path from a baseline to the input, and double their steps until they are complete:
until the parts add up to the change in the output.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.polynomial import legendre

from wug.analysis.splits import Array
from wug.core.errors import WugError, needing_extra

Output = Callable[[torch.Tensor], torch.Tensor]
"""One number for each of a batch of token embeddings."""

FIRST_STEPS = 16
STEPS_PER_STRETCH = 4
NUMBERS_PER_PASS = 2**18
"""In the embeddings of one batch: about 340 tokens of BERT-base."""


class Attribution(NamedTuple):
    values: Array
    """By token, or for Integrated Hessians by pair of tokens."""
    change: float
    """The output on the input less the output on the baseline."""
    residual: float
    """How far the values are from complete, as a share of the change."""
    steps: int
    converged: bool


class _Stretch(NamedTuple):
    error: float
    start: float
    stop: float
    values: Array

    @property
    def halves(self) -> Iterator[tuple[float, float]]:
        return itertools.pairwise([self.start, (self.start + self.stop) / 2, self.stop])


def integrated_gradients(
    output: Output, embeddings: torch.Tensor, baseline: torch.Tensor, *, tolerance: float = 0.01, max_steps: int = 512
) -> Attribution:
    """Steps are doubled only on the stretches of the path that are least complete.

    The residual adds up the errors of all stretches, so that two errors cannot cancel and look like convergence.
    """
    with needing_extra("analysis"):
        from captum.attr import IntegratedGradients

    heights: dict[float, float] = {}

    def points(times: Sequence[float]) -> torch.Tensor:
        return baseline + torch.tensor(times).to(embeddings)[:, None, None] * (embeddings - baseline)

    def integrate(ends: Sequence[tuple[float, float]]) -> Iterator[_Stretch]:
        size = max(1, _steps_per_pass(embeddings) // STEPS_PER_STRETCH)
        for starts, stops in (zip(*ends[first : first + size], strict=True) for first in range(0, len(ends), size)):
            if new := sorted({*starts, *stops}.difference(heights)):
                heights.update(zip(new, _heights(output, points(new)), strict=True))
            parts = IntegratedGradients(output).attribute(points(stops), points(starts), n_steps=STEPS_PER_STRETCH)
            for start, stop, values in zip(starts, stops, parts.detach().double().sum(-1).cpu().numpy(), strict=True):
                yield _Stretch(abs(values.sum() - (heights[stop] - heights[start])), start, stop, values)

    stretches = list(integrate(list(itertools.pairwise(np.linspace(0, 1, 1 + FIRST_STEPS // STEPS_PER_STRETCH)))))
    while True:
        change, steps = heights[1] - heights[0], STEPS_PER_STRETCH * len(stretches)
        residual = _residual(sum(each.error for each in stretches), change)
        room = (max_steps - steps) // STEPS_PER_STRETCH
        if residual <= tolerance or room <= 0 or residual == math.inf:
            values = np.sum([each.values for each in stretches], axis=0)
            return Attribution(values, change, residual, steps, converged=residual <= tolerance)
        stretches.sort(key=lambda each: -each.error)
        worst = min(room, sum(each.error >= stretches[0].error / 3 for each in stretches))
        stretches[:worst] = integrate([half for each in stretches[:worst] for half in each.halves])


def integrated_hessians(
    output: Output, embeddings: torch.Tensor, baseline: torch.Tensor, *, tolerance: float = 0.01, max_steps: int = 512
) -> Attribution:
    """Complete when all values add up to the change, and each token's row adds up to its Integrated Gradient."""
    on_baseline, on_input = _heights(output, torch.stack([baseline, embeddings]))
    change, steps = on_input - on_baseline, min(FIRST_STEPS, max_steps)
    while True:
        times, plain, logarithmic = quadrature(steps)
        passes = torch.as_tensor(times).to(embeddings).split(_steps_per_pass(embeddings))
        derivatives = [_derivatives(output, embeddings, baseline, each) for each in passes]
        first, second = (torch.cat(each).double().cpu().numpy() for each in zip(*derivatives, strict=True))
        values = np.tensordot(logarithmic * times, second, axes=1) + np.diag(logarithmic @ first)
        residual = _residual(max(abs(values.sum() - change), np.abs(values.sum(1) - plain @ first).max()), change)
        if residual <= tolerance or steps == max_steps or residual == math.inf:
            return Attribution(values, change, residual, steps, converged=residual <= tolerance)
        steps = min(2 * steps, max_steps)


def quadrature(steps: int) -> tuple[Array, Array, Array]:
    """Gauss-Legendre points inside (0, 1), with the weights for ∫ g dt and for ∫ -ln(t) g dt.

    The second weights integrate -ln(t) exactly against the polynomial through the points, so its pole costs nothing.
    """
    points, weights = legendre.leggauss(steps)
    degrees = np.arange(1, steps)
    moments = np.concatenate([[1], (-1.0) ** degrees * (2 * degrees + 1) / (degrees * (degrees + 1))])
    return (points + 1) / 2, weights / 2, weights / 2 * legendre.legval(points, moments)


@torch.enable_grad()
def _derivatives(
    output: Output, embeddings: torch.Tensor, baseline: torch.Tensor, times: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """With respect to how far each token has come along its path, which sums over its dimensions."""
    shares = times[:, None].repeat(1, len(embeddings)).requires_grad_()
    outputs = output(baseline + shares[..., None] * (embeddings - baseline))
    [first] = torch.autograd.grad(outputs.sum(), shares, create_graph=True)
    if not first.requires_grad:
        return first, first.new_zeros(*first.shape, len(embeddings))
    rows = [torch.autograd.grad(each, shares, retain_graph=True, materialize_grads=True)[0] for each in first.sum(0)]
    return first.detach(), torch.stack(rows, dim=1).detach()


def _residual(error: float, change: float) -> float:
    return float(error / abs(change)) if change and math.isfinite(error) else math.inf


def _heights(output: Output, points: torch.Tensor) -> list[float]:
    with torch.no_grad():
        heights: list[float] = output(points).tolist()
    if not math.isfinite(sum(heights)):
        raise WugError(f"the model gave {sum(heights)} between a text and its baseline")
    return heights


def _steps_per_pass(embeddings: torch.Tensor) -> int:
    return max(1, NUMBERS_PER_PASS // embeddings.numel())
