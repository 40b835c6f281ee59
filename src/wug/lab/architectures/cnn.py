"""A max-pooled text CNN (Kim 2014)."""

import torch
from torch import Tensor, nn

from wug.core.errors import WugError
from wug.lab.config import Config
from wug.lab.lesson import ARCHITECTURES, registered

WIDTHS = (2, 3, 4)


@registered(ARCHITECTURES, "cnn")
class Convolutional(nn.Module):
    """Each state is the pooled vector of the text so far, so the last one is that of the whole text."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        if config.layers != 1 or config.hidden < len(WIDTHS):
            raise WugError(f"a cnn has one layer, of at least {len(WIDTHS)} filters")
        counts = (len(range(first, config.hidden, len(WIDTHS))) for first in range(len(WIDTHS)))
        self.convolutions = nn.ModuleList(
            nn.Conv1d(config.embedding, count, width, padding=width - 1)
            for count, width in zip(counts, WIDTHS, strict=True)
        )

    def forward(self, embedded: Tensor) -> Tensor:
        scores = [convolution(embedded.mT)[..., : embedded.shape[1]] for convolution in self.convolutions]
        return torch.cat(scores, dim=1).relu().cummax(dim=-1).values.mT
