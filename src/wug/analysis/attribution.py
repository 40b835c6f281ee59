"""Integrated Gradients (Sundararajan et al. 2017) and Integrated Hessians (Janizek et al. 2021), by token.

Both integrate along the straight path from a baseline to the input. They are complete when their parts add up to the
change in the output. That can be checked on every stretch of the path, so steps are doubled only where they are needed,
and the residual adds up the errors of all stretches: two errors cannot cancel and look like convergence.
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
    return _Gradients(output, embeddings, baseline).integrate(tolerance, max_steps)


def integrated_hessians(
    output: Output, embeddings: torch.Tensor, baseline: torch.Tensor, *, tolerance: float = 0.01, max_steps: int = 512
) -> Attribution:
    """To be complete, each token's row must also add up to its Integrated Gradient."""
    return _Hessians(output, embeddings, baseline).integrate(tolerance, max_steps)


def quadrature(start: float, stop: float, steps: int) -> tuple[Array, Array, Array]:
    """Gauss-Legendre points inside a stretch, with the weights for ∫ g dt and for ∫ -ln(t) g dt."""
    points, weights = legendre.leggauss(steps)
    times, plain = start + (stop - start) * (points + 1) / 2, (stop - start) * weights / 2
    if start:
        return times, plain, -np.log(times) * plain
    # At its pole, -ln(t) is integrated exactly against the polynomial through the points.
    degrees = np.arange(1, steps)
    moments = np.concatenate([[1], (-1.0) ** degrees * (2 * degrees + 1) / (degrees * (degrees + 1))])
    return times, plain, plain * (legendre.legval(points, moments) - math.log(stop))


class _Stretch(NamedTuple):
    error: float
    start: float
    stop: float
    values: Array

    @property
    def halves(self) -> Iterator[tuple[float, float]]:
        return itertools.pairwise([self.start, (self.start + self.stop) / 2, self.stop])


class _Integral:
    steps_per_stretch: int

    def __init__(self, output: Output, embeddings: torch.Tensor, baseline: torch.Tensor) -> None:
        self.output, self.baseline, self.direction = output, baseline, embeddings - baseline
        self.heights: dict[float, float] = {}
        """The output at the ends of the stretches."""

    def integrate(self, tolerance: float, max_steps: int) -> Attribution:
        edges = np.linspace(0, 1, 1 + FIRST_STEPS // self.steps_per_stretch).tolist()
        stretches = list(self._in_passes(list(itertools.pairwise(edges))))
        change = self.heights[1] - self.heights[0]
        while True:
            error, steps = sum(each.error for each in stretches), self.steps_per_stretch * len(stretches)
            residual = float(error / abs(change)) if change and math.isfinite(error) else math.inf
            room = (max_steps - steps) // self.steps_per_stretch
            if residual <= tolerance or room <= 0 or residual == math.inf:
                values = np.sum([each.values for each in stretches], axis=0)
                return Attribution(values, change, residual, steps, converged=residual <= tolerance)
            stretches.sort(key=lambda each: -each.error)
            worst = min(room, sum(each.error >= stretches[0].error / 4 for each in stretches))
            stretches[:worst] = self._in_passes([half for each in stretches[:worst] for half in each.halves])

    def stretches(self, starts: Sequence[float], stops: Sequence[float]) -> Iterator[_Stretch]:
        raise NotImplementedError

    def points(self, times: Sequence[float]) -> torch.Tensor:
        return self.baseline + torch.tensor(times).to(self.baseline)[:, None, None] * self.direction

    def _in_passes(self, ends: Sequence[tuple[float, float]]) -> Iterator[_Stretch]:
        size = max(1, NUMBERS_PER_PASS // (self.direction.numel() * self.steps_per_stretch))
        for starts, stops in (zip(*ends[first : first + size], strict=True) for first in range(0, len(ends), size)):
            if new := sorted({*starts, *stops}.difference(self.heights)):
                with torch.no_grad():
                    self.heights.update(zip(new, self.output(self.points(new)).tolist(), strict=True))
            if not math.isfinite(total := sum(self.heights.values())):
                raise WugError(f"the model gave {total} between a text and its baseline")
            yield from self.stretches(starts, stops)


class _Gradients(_Integral):
    steps_per_stretch = 4

    def stretches(self, starts: Sequence[float], stops: Sequence[float]) -> Iterator[_Stretch]:
        with needing_extra("analysis"):
            from captum.attr import IntegratedGradients

        method = IntegratedGradients(self.output)
        parts = method.attribute(self.points(stops), self.points(starts), n_steps=self.steps_per_stretch)
        for start, stop, values in zip(starts, stops, _array(parts).sum(-1), strict=True):
            yield _Stretch(abs(values.sum() - (self.heights[stop] - self.heights[start])), start, stop, values)


class _Hessians(_Integral):
    steps_per_stretch = 8

    def stretches(self, starts: Sequence[float], stops: Sequence[float]) -> Iterator[_Stretch]:
        rules = [quadrature(start, stop, self.steps_per_stretch) for start, stop in zip(starts, stops, strict=True)]
        inside = self._derivatives(np.concatenate([times for times, _, _ in rules]))
        firsts, seconds = (np.split(each, len(rules)) for each in inside)
        edges = sorted({*starts, *stops} - {0})
        slopes = zip(edges, _array(self._slopes(np.array(edges))[1]), strict=True)
        # Integrating by parts, a row exceeds its Integrated Gradient by the change in this term, which ends at 0.
        excess = {0.0: 0.0} | {edge: -edge * math.log(edge) * slope for edge, slope in slopes}
        for start, stop, (times, plain, logarithmic), first, second in zip(
            starts, stops, rules, firsts, seconds, strict=True
        ):
            values = np.tensordot(logarithmic * times, second, axes=1) + np.diag(logarithmic @ first)
            rows = values.sum(1) - (excess[stop] - excess[start])
            errors = abs(rows.sum() - (self.heights[stop] - self.heights[start])), np.abs(rows - plain @ first).max()
            yield _Stretch(float(np.max(errors)), start, stop, values)

    @torch.enable_grad()
    def _slopes(self, times: Array) -> tuple[torch.Tensor, torch.Tensor]:
        """How far each token has come along its path, and the derivative by that, which sums over its dimensions."""
        shares = torch.tensor(times).to(self.baseline)[:, None].repeat(1, len(self.baseline)).requires_grad_()
        outputs = self.output(self.baseline + shares[..., None] * self.direction)
        return shares, torch.autograd.grad(outputs.sum(), shares, create_graph=True)[0]

    @torch.enable_grad()
    def _derivatives(self, times: Array) -> tuple[Array, Array]:
        shares, first = self._slopes(times)
        if not first.requires_grad:
            return _array(first), np.zeros((*first.shape, first.shape[1]))
        rows = [
            torch.autograd.grad(each, shares, retain_graph=True, materialize_grads=True)[0] for each in first.sum(0)
        ]
        return _array(first), _array(torch.stack(rows, dim=1))


def _array(tensor: torch.Tensor) -> Array:
    return tensor.detach().cpu().double().numpy()
