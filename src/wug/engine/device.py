"""Where a network runs, in what precision, and how much it can take at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import torch

from wug.core.errors import WugError

T = TypeVar("T")

CPU_BUDGET = 1280
GPU_BYTES_PER_TOKEN = 2**20
MAX_GPU_BUDGET = 2**15


def device_of(module: torch.nn.Module) -> torch.device:
    """Where its inputs go."""
    device = next(module.parameters()).device
    if device.type != "meta":
        return device
    # accelerate has offloaded these weights, and its hooks know where they run.
    places = (getattr(getattr(part, "_hf_hook", None), "execution_device", None) for part in module.modules())
    return torch.device(next((place for place in places if place is not None), device))


@contextmanager
def full_precision(device: torch.device) -> Iterator[None]:
    """Inference, with float32 meaning float32: no TF32 and no autocast, whatever the caller has switched on."""
    every: Any = torch.backends
    backends = [every.cuda.matmul, every.cudnn.conv, every.cudnn.rnn, every.mkldnn.matmul]
    before = [backend.fp32_precision for backend in backends]
    try:
        for backend in backends:
            backend.fp32_precision = "ieee"
        with torch.no_grad(), torch.autocast(device.type, enabled=False):
            yield
    finally:
        for backend, precision in zip(backends, before, strict=True):
            backend.fp32_precision = precision


class Budget:
    """The most tokens that one batch may hold."""

    def __init__(self, device: torch.device, on_cpu: int | None = None) -> None:
        self._tokens = on_cpu or CPU_BUDGET
        if device.type == "cuda":
            # What PyTorch has cached, from the model before this one say, is free too.
            cached = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
            free = torch.cuda.mem_get_info(device)[0] + cached
            self._tokens = max(1, min(MAX_GPU_BUDGET, free // GPU_BYTES_PER_TOKEN))

    def spend(self, work: Callable[[int], T]) -> T:
        """Whenever the device runs out of memory, the budget is halved for good and the work starts again."""
        while True:
            try:
                return work(self._tokens)
            except torch.OutOfMemoryError:
                if self._tokens == 1:
                    raise WugError("the device has too little memory for one input") from None
                self._tokens //= 2
            torch.cuda.empty_cache()
