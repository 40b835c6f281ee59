"""A network, opened up. Analyses work on a twin of it, so the user's own is never touched."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from wug.core.progress import progress
from wug.engine.device import device_of
from wug.engine.twin import twin
from wug.models.abilities import Unscorable

M = TypeVar("M", bound=nn.Module)
Span = tuple[int, int]

TOKENS_PER_BATCH = 512


class Tokens(NamedTuple):
    ids: tuple[int, ...]
    spans: tuple[Span | None, ...]
    """The characters of each token, or None for one that the text does not contain, such as [CLS]."""
    segments: tuple[int, ...] | None = None

    @property
    def written(self) -> list[int]:
        return [place for place, span in enumerate(self.spans) if span]

    def covering(self, spans: Sequence[Span]) -> NDArray[np.bool_]:
        """For each span, which tokens overlap it. A token that straddles two spans belongs to both."""
        wanted, own = np.array(spans).reshape(-1, 2), np.array([span or (0, 0) for span in self.spans])
        return np.asarray((own[:, 0] < wanted[:, 1:]) & (own[:, 1] > wanted[:, :1]))


class Anatomy(ABC):
    task: str
    module: nn.Module
    embedding: nn.Module
    """The part of `module` that turns ids into vectors."""
    labels: Sequence[str] = ()
    padding_id: int | None = None
    mask_id: int | None = None
    unknown_id: int | None = None
    pooling = "mean"
    """How its token states make a sentence vector, unless a spec says otherwise."""

    @abstractmethod
    def tokens(self, text: str, second: str | None = None) -> Tokens | Unscorable:
        """The spans of a second text count on from the first, as if one space joined them."""

    @abstractmethod
    def name_of(self, token: int) -> str: ...

    @abstractmethod
    def layers(self, ids: torch.Tensor) -> Sequence[torch.Tensor]:
        """The states of a batch by layer, from the embeddings up."""

    @abstractmethod
    def logits(self, ids: torch.Tensor, segments: torch.Tensor | None = None) -> torch.Tensor:
        """By label for a classifier; by position and token for a language model."""

    @abstractmethod
    def untrained(self) -> "Anatomy":
        """The same architecture and tokenizer with new random weights."""

    def logits_at(self, ids: torch.Tensor, positions: list[int]) -> torch.Tensor:
        """A language model's logits at some different positions, given in order."""
        return self.logits(ids)[:, positions]

    def tensor(self, rows: Sequence[Sequence[int]]) -> torch.Tensor:
        return torch.tensor(rows, device=device_of(self.module))

    def output(self, tokens: Tokens, copies: int = 1) -> torch.Tensor:
        """The logits for so many copies of one input."""
        segments = self.tensor([tokens.segments] * copies) if tokens.segments else None
        return self.logits(self.tensor([tokens.ids] * copies), segments)

    def batches(self, inputs: Sequence[Sequence[int]], label: str) -> Iterator[tuple[list[int], torch.Tensor]]:
        """Places in `inputs`, with their ids. A batch holds one length, so that nothing is padded."""
        by_length = defaultdict(list)
        for place, ids in enumerate(inputs):
            by_length[len(ids)].append(place)
        with progress(label, len(inputs)) as advance:
            for length, places in sorted(by_length.items(), reverse=True):
                size = max(1, TOKENS_PER_BATCH // length)
                for batch in (places[start : start + size] for start in range(0, len(places), size)):
                    yield batch, self.tensor([inputs[place] for place in batch])
                    advance(len(batch))


def frozen_twin(module: M) -> M:
    """A twin that computes no gradients for its weights."""
    clone = twin(module)
    for part in clone.modules():
        for name, weights in list(part.named_parameters(recurse=False)):
            if weights.requires_grad:
                setattr(part, name, nn.Parameter(weights.detach(), requires_grad=False))
    return clone
