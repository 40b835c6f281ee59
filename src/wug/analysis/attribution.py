"""Integrated Gradients (Sundararajan et al. 2017) and Integrated Hessians (Janizek et al. 2021), by token.

Both integrate along the straight path from a baseline to the input, and double their steps until they are complete:
until the parts add up to the change in the output.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from numpy.polynomial import legendre

from wug.analysis.splits import Array
from wug.core.errors import WugError, needing_extra

Output = Callable[[torch.Tensor], torch.Tensor]
"""One number for each of a batch of token embeddings."""

FIRST_STEPS = 16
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


def integrated_gradients(
    output: Output, embeddings: torch.Tensor, baseline: torch.Tensor, *, tolerance: float = 0.01, max_steps: int = 512
) -> Attribution:
    with needing_extra("analysis"):
        from captum.attr import IntegratedGradients

    def integrate(steps: int, change: float) -> tuple[Array, float]:
        by_dimension = IntegratedGradients(output).attribute(
            embeddings[None], baseline[None], n_steps=steps, internal_batch_size=_steps_per_pass(embeddings)
        )
        values = by_dimension[0].detach().double().sum(-1).cpu().numpy()
        return values, abs(values.sum() - change)

    return _until_complete(integrate, _change(output, embeddings, baseline), tolerance, max_steps)


def integrated_hessians(
    output: Output, embeddings: torch.Tensor, baseline: torch.Tensor, *, tolerance: float = 0.01, max_steps: int = 512
) -> Attribution:
    """Complete when all values add up to the change, and each token's row adds up to its Integrated Gradient."""

    def integrate(steps: int, change: float) -> tuple[Array, float]:
        times, plain, logarithmic = quadrature(steps)
        passes = torch.as_tensor(times).to(embeddings).split(_steps_per_pass(embeddings))
        derivatives = [_derivatives(output, embeddings, baseline, each) for each in passes]
        first, second = (torch.cat(each).double().cpu().numpy() for each in zip(*derivatives, strict=True))
        values = np.tensordot(logarithmic * times, second, axes=1) + np.diag(logarithmic @ first)
        return values, max(abs(values.sum() - change), np.abs(values.sum(1) - plain @ first).max())

    return _until_complete(integrate, _change(output, embeddings, baseline), tolerance, max_steps)


def quadrature(steps: int) -> tuple[Array, Array, Array]:
    """Gauss-Legendre points inside (0, 1), with the weights for ∫ g dt and for ∫ -ln(t) g dt.

    The second weights integrate -ln(t) exactly against the polynomial through the points, so its pole costs nothing.
    """
    points, weights = legendre.leggauss(steps)
    degrees = np.arange(1, steps)
    moments = np.concatenate([[1], (-1.0) ** degrees * (2 * degrees + 1) / (degrees * (degrees + 1))])
    return (points + 1) / 2, weights / 2, weights / 2 * legendre.legval(points, moments)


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


def _until_complete(
    integrate: Callable[[int, float], tuple[Array, float]], change: float, tolerance: float, max_steps: int
) -> Attribution:
    steps = min(FIRST_STEPS, max_steps)
    while True:
        with torch.enable_grad():
            values, error = integrate(steps, change)
        residual = float(error / abs(change)) if change and math.isfinite(error) else math.inf
        if residual <= tolerance or steps == max_steps or not change:
            return Attribution(values, change, residual, steps, converged=residual <= tolerance)
        steps = min(2 * steps, max_steps)


def _change(output: Output, embeddings: torch.Tensor, baseline: torch.Tensor) -> float:
    with torch.no_grad():
        on_input, on_baseline = output(torch.stack([embeddings, baseline])).tolist()
    if not math.isfinite(change := float(on_input - on_baseline)):
        raise WugError(f"the model gave {on_input} on a text and {on_baseline} on its baseline")
    return change


def _steps_per_pass(embeddings: torch.Tensor) -> int:
    return max(1, NUMBERS_PER_PASS // embeddings.numel())
