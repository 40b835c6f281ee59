"""Batched model calls for a `@given` test, which by itself makes one call for each example.

The examples are drawn first. The test is then rehearsed on each with a stand-in for the model, which stops it at its
first unanswered question; all those questions are answered in one batch, and the rehearsal repeats. If any example
does not simply pass, Hypothesis runs the test itself, with the same draws and the answers in memory, and shrinks.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import hypothesis

from wug.core.errors import WugError
from wug.models.model import Model

F = TypeVar("F", bound=Callable[..., None])
Call = tuple[tuple[Any, ...], Mapping[str, Any]]

MAX_ROUNDS = 16
"""A test that asks more questions than this, one after another, asks the rest singly."""


class Unanswered(BaseException):
    """Not an `Exception`, so that a test's own `except` cannot mistake it for the model's answer."""


class StandIn(Model):
    def __init__(self, model: Model) -> None:
        vars(self).update(vars(model))
        self._model = model
        self._answers: dict[tuple[type, Any], Any] = {}
        self._waiting: dict[tuple[Any, type], dict[Any, None]] = defaultdict(dict)
        self._orders: dict[type, Callable[[Any], Any]] = {}

    def ask(self, compute: Any, requests: Iterable[Any], answer: type, *, order: Callable[[Any], Any]) -> Iterator[Any]:
        asked = list(requests)
        if missing := [request for request in asked if (answer, request) not in self._answers]:
            self._waiting[compute, answer] |= dict.fromkeys(missing)
            self._orders[answer] = order
            raise Unanswered
        return (self._answers[answer, request] for request in asked)

    def catch_up(self) -> None:
        for (compute, answer), requests in self._waiting.items():
            answers = self._model.ask(compute, requests, answer, order=self._orders[answer])
            self._answers.update(zip(((answer, request) for request in requests), answers, strict=True))
        self._waiting.clear()


def batched(test: F | None = None, *, seed: int = 0) -> Any:
    """Put this above `@given` to ask the model about all the examples at once.

    The body runs several times for each example, so it must have no side effects. `seed` fixes the draws.
    """
    if test is None:
        return functools.partial(batched, seed=seed)
    if not hypothesis.is_hypothesis_test(test):
        raise WugError("put @batched above @given")
    seeded: Any = hypothesis.seed(seed)(test)

    @functools.wraps(seeded)
    def run(*args: Any, **kwargs: Any) -> None:
        models = [each for each in (*args, *kwargs.values()) if isinstance(each, Model)]
        if not models:
            raise WugError("a @batched test must take the model as an argument")
        with ExitStack() as stack:
            for model in models:
                stack.enter_context(model.remembering())
            with _recording(seeded) as calls:
                seeded(*args, **kwargs)
            if not _all_pass(seeded.hypothesis.inner_test, calls, models):
                seeded(*args, **kwargs)

    return run


@contextmanager
def _recording(test: Any) -> Iterator[list[Call]]:
    calls: list[Call] = []
    body = test.hypothesis.inner_test
    test.hypothesis.inner_test = functools.wraps(body)(lambda *args, **kwargs: calls.append((args, kwargs)))
    try:
        yield calls
    finally:
        test.hypothesis.inner_test = body


def _all_pass(body: Callable[..., object], calls: list[Call], models: list[Model]) -> bool:
    stand_ins = {id(model): StandIn(model) for model in models}
    passing = bool(calls)
    for _ in range(MAX_ROUNDS):
        stopped = []
        for args, kwargs in calls:
            positional = [stand_ins.get(id(each), each) for each in args]
            named = {name: stand_ins.get(id(each), each) for name, each in kwargs.items()}
            try:
                passing &= body(*positional, **named) is None
            except Unanswered:
                stopped.append((args, kwargs))
            except KeyboardInterrupt:
                raise
            except BaseException:  # pytest's own failures are not Exceptions. The real run raises them again.
                passing = False
        if not (calls := stopped):
            return passing
        for stand_in in stand_ins.values():
            stand_in.catch_up()
    return False
