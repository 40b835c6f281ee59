"""A pytest plugin that says where one run's time and memory went. It imports nothing before the run does."""

import json
import resource
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import wraps
from pathlib import Path

from wug.models.network import StoredNetwork

totals = Counter()
loading = StoredNetwork._loading


@contextmanager
def counting_seconds(name):
    start = time.perf_counter()
    yield
    totals[name] += time.perf_counter() - start


def time_calls(owner, attribute, name):
    function = getattr(owner, attribute)
    setattr(owner, attribute, wraps(function)(counting_seconds(name)(function)))


@contextmanager
def watched_loading(network):
    with counting_seconds("loading"), loading(network) as transformers:
        if "wug.engine.forward" not in sys.modules:
            watch_the_engine()
        yield transformers


def watch_the_engine():
    from wug.engine import forward, generation, kernels

    multiply = kernels.FastLinear.forward

    def counted(layer, inputs):
        totals["operations"] += 2 * inputs.numel() * len(layer.weight)
        return multiply(layer, inputs)

    kernels.FastLinear.forward = counted
    time_calls(forward.Forward, "_answer_batch", "network")
    time_calls(generation, "generate", "network")


def pytest_runtest_logreport(report):
    totals["tests"] += report.duration


def pytest_unconfigure():
    totals["bytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    Path("probe.json").write_text(json.dumps(totals))


StoredNetwork._loading = watched_loading
