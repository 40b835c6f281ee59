"""What the benchmarks ran on, and how they time."""

import gc
import platform
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """As in a test run, the garbage collector leaves alone what was loaded before."""
    gc.freeze()
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    gc.unfreeze()
    return seconds, result


def count_operations(totals: Counter[str]) -> None:
    """From now on, add the multiplications and additions of wug's linear layers to `totals["operations"]`."""
    from wug.engine.kernels import FastLinear

    multiply = FastLinear.forward

    def counted(layer, inputs):
        totals["operations"] += 2 * inputs.numel() * len(layer.weight)
        return multiply(layer, inputs)

    FastLinear.forward = counted


@cache
def matmul_rate() -> float:
    """The best float32 rate that a linear layer reaches here, in operations a second."""
    import torch

    from wug.engine.kernels import packed_linear

    inputs, weight = torch.randn(1280, 768), torch.randn(3072, 768)
    layer = packed_linear(weight)
    ways = [lambda: layer(inputs), lambda: inputs @ weight.T]
    return 2 * inputs.numel() * len(weight) / min(timed(way)[0] for way in ways for _ in range(30))


def description(gpu: bool = False) -> str:
    import torch

    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    facts = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    name = (
        f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']})"
        if "cpu family" in facts
        else platform.processor()
    )
    rate = torch.cuda.get_device_name() if gpu else f"{matmul_rate() / 1e9:.0f} GFLOP/s in float32"
    return f"{name}, {torch.get_num_threads()} threads, {rate}, torch {torch.__version__}"
