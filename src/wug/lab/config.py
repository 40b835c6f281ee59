"""All that is needed to rebuild a trained network, as it is kept in `config.json`."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wug.language.formal.language import END

UNKNOWN = "<unk>"
BOUNDARY_ID = 0
"""END is first in every vocabulary. It also precedes each input, and pads it."""
MAX_WIDTH = 2048
MAX_LAYERS = 8


class Record(Struct, frozen=True):
    """How training went."""

    seed: int
    steps: int
    converged: bool
    loss: float
    accuracy: float
    """Like the loss, on the validation examples."""
    longest: int
    """The most tokens in a training example."""


class Config(Struct, frozen=True, kw_only=True, dict=True):
    wug_lab_format: Literal[1] = 1
    task: str
    architecture: str
    head: str
    vocabulary: tuple[str, ...]
    labels: tuple[str, ...] = ()
    hidden: Annotated[int, Meta(ge=1, le=MAX_WIDTH)]
    embedding: Annotated[int, Meta(ge=1, le=MAX_WIDTH)]
    layers: Annotated[int, Meta(ge=1, le=MAX_LAYERS)] = 1
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    memory_bias: float = 1.0
    """Added at first to the gate that keeps an LSTM's or a GRU's state."""
    training: Record | None = None

    @cached_property
    def ids(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.vocabulary)}

    @property
    def alphabet(self) -> str:
        """Of a network that reads characters."""
        return "".join(token for token in self.vocabulary if token != END)

    def encode(self, tokens: list[str] | str) -> list[int]:
        """The boundary, then the ids of these tokens."""
        return [BOUNDARY_ID, *(self.ids[token if token in self.ids else UNKNOWN] for token in tokens)]

    @property
    def facts(self) -> dict[str, str]:
        facts = {"architecture": self.architecture, "trained on": self.task}
        return facts | ({"converged": "yes" if self.training.converged else "no"} if self.training else {})
