"""Learning what checks will ask, so that the requests of many can be answered together."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from wug.core.errors import WugError
from wug.models.model import Model


class Overheard(Exception):
    pass


class Rehearsal(Model):
    """Stands in for a model, and stops each check at its first question."""

    def __init__(self, model: Model) -> None:
        super().__init__(model.name, model.backend)
        self._model = model
        self._questions: dict[Any, tuple[list[Any], Any, Any]] = {}

    def ask(self, compute: Any, requests: Iterable[Any], answer: Any, *, order: Any) -> Any:
        self._questions.setdefault(compute, ([], answer, order))[0].extend(requests)
        raise Overheard

    def overhear(self, check: Callable[..., Iterable[object]], *arguments: Any) -> None:
        with suppress(Exception):  # Whatever else is raised will be raised again in the test itself.
            list(check(self, *arguments))

    def ask_all(self) -> None:
        with self._model.preparing(), suppress(WugError):
            for compute, (requests, answer, order) in self._questions.items():
                list(self._model.ask(compute, requests, answer, order=order))
