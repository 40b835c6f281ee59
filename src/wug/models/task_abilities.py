"""What taggers, extractive question answerers and sentence encoders can be asked, and what they answer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from wug.models.abilities import Answer, Unscorable

if TYPE_CHECKING:
    from wug.models.model import Model


class Entity(NamedTuple):
    start: int
    end: int
    label: str
    """In lower case."""
    text: str


class Entities(Answer, frozen=True):
    found: tuple[Entity, ...]


class Extract(Answer, frozen=True):
    text: str
    start: int | None = None
    """Where it starts in the context, if the model says."""


class Embedding(Answer, frozen=True):
    vector: tuple[float, ...]
    """Of length one, so that a dot product is a cosine."""


@runtime_checkable
class Tagger(Protocol):
    """find entities"""

    def entity_labels(self) -> Sequence[str] | None:
        """Every label that it can give, in lower case, or None if that is not known."""

    def tag(self, texts: Sequence[str]) -> Sequence[Entities | Unscorable]: ...


@runtime_checkable
class Extractor(Protocol):
    """answer questions on a context"""

    def extract(self, inputs: Sequence[tuple[str, ...]]) -> Sequence[Extract | Unscorable]:
        """Each input is a question and a context."""


@runtime_checkable
class Embedder(Protocol):
    """embed sentences"""

    def embed(self, texts: Sequence[str]) -> Sequence[Embedding | Unscorable]: ...


def entities_in(model: "Model", texts: Iterable[str]) -> Iterator[Entities | Unscorable]:
    return model.ask(model.ability(Tagger).tag, texts, Entities, order=len)


def extracts_for(model: "Model", inputs: Iterable[tuple[str, ...]]) -> Iterator[Extract | Unscorable]:
    return model.ask(model.ability(Extractor).extract, inputs, Extract, order=lambda each: sum(map(len, each)))


def embeddings_of(model: "Model", texts: Iterable[str]) -> Iterator[Embedding | Unscorable]:
    return model.ask(model.ability(Embedder).embed, texts, Embedding, order=len)
