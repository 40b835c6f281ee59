"""The three ways to extend the lab: a task, an architecture or a head, each one decorated function or class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from wug.core.errors import WugError
from wug.core.registry import Registry
from wug.lab.config import Config

if TYPE_CHECKING:
    import torch

    from wug.lab.network import Network

F = TypeVar("F", bound=Callable[..., object])


@dataclass(frozen=True)
class Request:
    """What `wug train` was asked for. None leaves the choice to the task."""

    architecture: str
    task: str
    seed: int = 0
    data: Path | None = None
    objective: str | None = None
    max_length: int | None = None
    examples: int | None = None
    hidden: int | None = None
    layers: int = 1
    steps: int | None = None

    def required_data(self, what: str) -> Path:
        if self.data is None:
            raise WugError(f"the task {self.task!r} needs --data: {what}")
        return self.data


class Example(NamedTuple):
    tokens: list[str] | str
    target: Any
    """A number, or a sequence of numbers or of rows, as the head expects."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    name: str
    """A spec with this `task` is for the trained network."""
    head: str
    vocabulary: tuple[str, ...]
    """END comes first."""
    labels: tuple[str, ...] = ()
    training: Sequence[Example]
    validation: Sequence[Example]
    target_loss: float | None = None
    """For a task that can be learned exactly: training has converged if every validation example is right, and stops
    early once the loss is also this low. With None, it has converged once the validation loss stops falling."""
    hidden: int = 32
    embedding: int | None = None
    """None makes it as wide as `hidden`."""
    dropout: float = 0.0
    memory_bias: float = 1.0
    steps: int = 4000
    batch_size: int = 32
    learning_rate: float = 0.01


TASKS: Registry[Callable[[Request], Lesson]] = Registry("task", "wug.lab.tasks")
ARCHITECTURES: "Registry[Callable[[Config], torch.nn.Module]]" = Registry("architecture", "wug.lab.architectures")
HEADS: "Registry[Callable[[Config], Network]]" = Registry("head", "wug.lab.heads")


def registered(registry: Registry[Any], *names: str) -> Callable[[F], F]:
    def register(entry: F) -> F:
        for name in names:
            registry[name] = entry
        return entry

    return register
