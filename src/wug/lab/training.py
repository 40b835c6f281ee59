"""From a request to a trained network."""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec
import torch
from torch import Tensor

from wug.core.errors import WugError, unknown
from wug.lab.config import Config, Record
from wug.lab.lesson import ARCHITECTURES, HEADS, TASKS, Example, Lesson, Request
from wug.lab.network import NO_TARGET, Batch, Network, padded
from wug.language.formal.catalogue import EXAMPLES, is_language

STEPS_PER_CHECK = 100
PATIENCE = 4
"""Checks without a new lowest loss, after which a task that cannot be learned exactly has converged."""
BATCHES_PER_POOL = 20
"""Examples are sorted by length within pools of this many batches, so that little of a batch is padding."""
MAX_GRADIENT_NORM = 1.0
FILE_TASKS = {".txt": "text", ".yaml": "language", ".yml": "language"}

Row = tuple[Tensor, Tensor]


def train(request: Request, report: Callable[[Record, int], object] = lambda record, steps: None) -> Network:
    """`report` is told how training stands at each check, and the most steps that it may take."""
    ARCHITECTURES[request.architecture]
    return teach(lesson_for(request), request, report)


def lesson_for(request: Request) -> Lesson:
    if request.task in TASKS.all():
        return TASKS[request.task](request)
    if is_language(request.task) or request.task.startswith("regex:"):
        return TASKS["language"](request)
    if task := FILE_TASKS.get(Path(request.task).suffix.lower()):
        return TASKS[task](replace(request, task=task, data=Path(request.task)))
    raise unknown("task", request.task, [*TASKS.all(), *EXAMPLES])


def teach(
    lesson: Lesson, request: Request, report: Callable[[Record, int], object] = lambda record, steps: None
) -> Network:
    if not lesson.training or not lesson.validation:
        raise WugError(f"the task {request.task!r} has too few examples to train on")
    hidden = request.hidden or lesson.hidden
    config = Config(
        task=lesson.name,
        architecture=request.architecture,
        head=lesson.head,
        vocabulary=lesson.vocabulary,
        labels=lesson.labels,
        hidden=hidden,
        embedding=lesson.embedding or hidden,
        layers=request.layers,
        dropout=lesson.dropout,
        memory_bias=lesson.memory_bias,
    )
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(request.seed)
        network = HEADS[lesson.head](config)
        record = _fit(network, lesson, request, report)
    network.config = msgspec.structs.replace(config, training=record)
    return network.eval()


def _fit(network: Network, lesson: Lesson, request: Request, report: Callable[[Record, int], object]) -> Record:
    """Leaves the network with the weights that did best on the validation examples."""
    most_steps, target = request.steps or lesson.steps, lesson.target_loss
    validation = _batches_by_length(_rows(network.config, lesson.validation), 128)
    longest = max(len(example.tokens) for example in lesson.training)
    best, weights, stale = Record(request.seed, 0, False, math.inf, 0, longest), None, 0
    for step in _descend(network, lesson, most_steps, Random(request.seed)):
        loss, accuracy = _evaluate(network, validation)
        record = Record(request.seed, step, False, loss, accuracy, longest)
        report(record, most_steps)
        is_best = loss < best.loss if target is None else (-accuracy, loss) < (-best.accuracy, best.loss)
        stale = 0 if is_best else stale + 1
        if is_best:
            best, weights = record, copy.deepcopy(network.state_dict())
        if stale >= PATIENCE if target is None else accuracy == 1 and loss < target:
            break
    if weights is None:
        raise WugError("training diverged: the loss was never finite; try another --seed or a shorter --max-length")
    network.load_state_dict(weights)
    converged = stale >= PATIENCE if target is None else best.accuracy == 1
    return msgspec.structs.replace(best, steps=step, converged=converged)


def _descend(network: Network, lesson: Lesson, steps: int, rng: Random) -> Iterator[int]:
    """Take gradient steps, and pause with their number whenever a check is due."""
    rate = lesson.learning_rate * getattr(network.encoder, "pace", 1)
    optimiser = torch.optim.Adam(network.parameters(), lr=rate, betas=(0.9, 0.99), fused=True)
    batches = _endless_batches(_rows(network.config, lesson.training), lesson.batch_size, rng)
    for done in range(steps):
        # The rate falls to nothing over the last half, where a task that is still unlearned needs precision.
        optimiser.param_groups[0]["lr"] = rate * min(1, 2 * (1 - done / steps))
        optimiser.zero_grad()
        network.assess(next(batches))[0].backward()
        if torch.nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM).isfinite():
            optimiser.step()
        if (done + 1) % STEPS_PER_CHECK == 0 or done + 1 == steps:
            yield done + 1


def _evaluate(network: Network, batches: Sequence[Batch]) -> tuple[float, float]:
    was_training = network.training
    network.eval()
    with torch.no_grad():
        results = [network.assess(batch) for batch in batches]
    network.train(was_training)
    right = torch.cat([each for _, each in results])
    return sum(loss.item() * len(each) for loss, each in results) / len(right), int(right.sum()) / len(right)


def _rows(config: Config, examples: Sequence[Example]) -> list[Row]:
    return [(torch.tensor(config.encode(example.tokens)), torch.as_tensor(example.target)) for example in examples]


def _batch(rows: Sequence[Row]) -> Batch:
    ids, targets = zip(*rows, strict=True)
    return Batch(padded(ids), torch.tensor([len(each) for each in ids]), padded(targets, NO_TARGET))


def _batches_by_length(rows: Sequence[Row], size: int) -> list[Batch]:
    ordered = sorted(rows, key=lambda row: len(row[0]))
    return [_batch(ordered[start : start + size]) for start in range(0, len(rows), size)]


def _endless_batches(rows: list[Row], size: int, rng: Random) -> Iterator[Batch]:
    # With few examples, sorting would give the same few batches again and again.
    pool = size * (BATCHES_PER_POOL if len(rows) > size * BATCHES_PER_POOL else 1)
    while True:
        rng.shuffle(rows)
        for start in range(0, len(rows), pool):
            batches = _batches_by_length(rows[start : start + pool], size)
            yield from rng.sample(batches, len(batches))
