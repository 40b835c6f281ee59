"""A pytest plugin that says where one run's time and memory went. It imports nothing before the run does."""

import json
import resource
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import wraps
from pathlib import Path

from benchmarks.machine import count_operations
from wug.models.model import Model

totals = Counter()
computed = Model._computed


@contextmanager
def counting_seconds(name):
    start = time.perf_counter()
    yield
    totals[name] += time.perf_counter() - start


def time_calls(owner, attribute, name):
    function = getattr(owner, attribute)
    setattr(owner, attribute, wraps(function)(counting_seconds(name)(function)))


def watched_steps(model, compute, requests):
    if requests and "wug.engine.forward" not in sys.modules:
        with counting_seconds("loading"):
            _ = model.backend.network.module, model.backend.network.tokenizer
        watch_the_engine()
    return computed(model, compute, requests)


def watch_the_engine():
    from wug.engine import forward, generation, outputs, proof

    count_operations(totals)
    time_calls(forward.Forward, "_answer_batch", "network")
    time_calls(generation.Decoder, "_decode", "network")
    time_calls(outputs.Outputs, "_run", "network")
    prove = proof.proved_shortcuts

    def as_own_work(*arguments):
        before = totals["network"]
        proved = prove(*arguments)
        totals["network"] = before
        return proved

    proof.proved_shortcuts = as_own_work


def pytest_runtest_logreport(report):
    totals["tests"] += report.duration


def pytest_unconfigure():
    totals["bytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    Path("probe.json").write_text(json.dumps(totals))


Model._computed = watched_steps
