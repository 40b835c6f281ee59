"""What all networks of the lab share."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from wug.lab.config import BOUNDARY_ID, Config
from wug.lab.lesson import ARCHITECTURES
from wug.models.abilities import Backend

NO_TARGET = -100
TOKENS_PER_BATCH = 16_384


class Batch(NamedTuple):
    ids: Tensor
    """[batch, time], each row starting with the boundary."""
    lengths: Tensor
    """With the boundary."""
    targets: Tensor
    """Padded with NO_TARGET."""

    @property
    def mask(self) -> Tensor:
        return torch.arange(self.ids.shape[1]) < self.lengths[:, None]


class Network(nn.Module):
    """An embedding, an encoder, and a linear readout at every position."""

    def __init__(self, config: Config, outputs: int) -> None:
        super().__init__()
        self.config = config
        self.embedding = nn.Embedding(len(config.vocabulary), config.embedding)
        self.encoder = ARCHITECTURES[config.architecture](config)
        self.readout = nn.Linear(config.hidden, outputs)
        self.dropout = nn.Dropout(config.dropout)

    def states(self, ids: Tensor) -> Tensor:
        states: Tensor = self.dropout(self.encoder(self.dropout(self.embedding(ids))))
        return states

    def forward(self, ids: Tensor) -> Tensor:
        logits: Tensor = self.readout(self.states(ids))
        return logits

    def assess(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The mean loss, and whether each example is right."""
        raise NotImplementedError

    def backend(self) -> Backend:
        raise NotImplementedError


def padded(rows: Sequence[Tensor], value: int = BOUNDARY_ID) -> Tensor:
    return pad_sequence(list(rows), batch_first=True, padding_value=value) if rows[0].dim() else torch.stack(list(rows))


def run_each(
    compute: Callable[[Tensor], Tensor], rows: Sequence[Sequence[int]], budget: int = TOKENS_PER_BATCH
) -> Iterator[tuple[int, Tensor]]:
    """Each row's index, and the output of a left-to-right network at its positions. Longer rows come first."""
    order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
    start = 0
    while start < len(order):
        width = len(rows[order[start]])
        chosen = order[start : start + max(budget // width, 1)]
        start += len(chosen)
        ids = torch.tensor([[*rows[index], *[BOUNDARY_ID] * (width - len(rows[index]))] for index in chosen])
        with torch.no_grad():
            outputs = compute(ids)
        yield from ((index, output[: len(rows[index])]) for index, output in zip(chosen, outputs, strict=True))
