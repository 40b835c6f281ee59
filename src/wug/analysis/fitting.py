"""Gradient descent for the small models that analyses fit, stopped on development data."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import torch

from wug.analysis.splits import Array

B = TypeVar("B")

MAX_EPOCHS = 60
MIN_STEPS_PER_EPOCH = 25
SETBACKS = 3


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Fit reproducibly, whatever the state of torch outside, and leave that state alone."""
    with torch.random.fork_rng(devices=[]), torch.inference_mode(False), torch.enable_grad():
        torch.default_generator.manual_seed(seed)
        yield


def in_batches(indices: Array, size: int) -> Sequence[torch.Tensor]:
    return torch.split(torch.as_tensor(indices)[torch.randperm(len(indices))], size)


def fit(
    module: torch.nn.Module,
    loss: Callable[[B], torch.Tensor],
    train: Sequence[B],
    dev: Iterable[B],
    *,
    rate: float,
    progress: float = 0.005,
) -> None:
    """Leave `module` at its best on `dev`. An epoch that lowers that loss by less than `progress` slows the descent."""
    optimizer = torch.optim.Adam(module.parameters(), lr=rate, fused=True)
    lowest, best, setbacks = math.inf, copy.deepcopy(module.state_dict()), 0
    for _ in range(MAX_EPOCHS):
        module.train()
        for step in torch.randperm(max(len(train), MIN_STEPS_PER_EPOCH)).tolist():
            optimizer.zero_grad()
            loss(train[step % len(train)]).backward()
            optimizer.step()
        module.eval()
        with torch.no_grad():
            reached = sum(float(loss(batch)) for batch in dev)
        if not reached < lowest * (1 - progress):
            setbacks += 1
            optimizer.param_groups[0]["lr"] /= 3
        if reached < lowest:
            lowest, best = reached, copy.deepcopy(module.state_dict())
        if setbacks > SETBACKS:
            break
    module.load_state_dict(best)
