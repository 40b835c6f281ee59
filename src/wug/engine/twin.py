"""Running a network without changing it, or the settings of the process around it."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import torch

M = TypeVar("M", bound=torch.nn.Module)


def twin(module: M) -> M:
    """A copy in evaluation mode that shares the weights. Its layers and hooks can be changed freely."""
    clone = object.__new__(type(module))
    state = {name: copy.copy(each) if isinstance(each, dict | set) else each for name, each in vars(module).items()}
    state["_modules"] = {name: None if child is None else twin(child) for name, child in module._modules.items()}
    vars(clone).update(state, training=False)
    return clone


@contextmanager
def full_precision(device: torch.device) -> Iterator[None]:
    """Inference, with float32 meaning float32: no TF32 and no autocast, whatever the caller has switched on."""
    backends = [torch.backends.cuda.matmul, torch.backends.cudnn.conv, torch.backends.mkldnn.matmul]  # type: ignore[attr-defined]
    before = [backend.fp32_precision for backend in backends]
    try:
        for backend in backends:
            backend.fp32_precision = "ieee"
        with torch.no_grad(), torch.autocast(device.type, enabled=False):
            yield
    finally:
        for backend, precision in zip(backends, before, strict=True):
            backend.fp32_precision = precision
