"""Is an encoding a sum of fillers bound to roles? (McCoy et al. 2019)"""

from collections.abc import Hashable, Sequence

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from wug.analysis.fitting import fit, in_batches, seeded
from wug.analysis.roles import Scheme, Symbols
from wug.analysis.splits import Array, Split

BATCH = 64


class TensorProduct(nn.Module):
    """W vec(sum of filler ⊗ role) + b. Number 0 is padding, and binds nothing."""

    def __init__(self, fillers: int, roles: int, size: int, width: int) -> None:
        super().__init__()
        self.fillers = nn.Embedding(fillers + 1, size, padding_idx=0)
        self.roles = nn.Embedding(roles + 1, size, padding_idx=0)
        self.output = nn.Linear(size * size, width)
        self.fillers.weight.data /= size**0.5
        self.roles.weight.data /= size**0.5

    def forward(self, fillers: torch.Tensor, roles: torch.Tensor) -> torch.Tensor:
        encodings: torch.Tensor = self.output((self.fillers(fillers).mT @ self.roles(roles)).flatten(1))
        return encodings


def approximate(
    sequences: Sequence[Symbols], encodings: Array, scheme: Scheme, split: Split, *, size: int = 20, seed: int = 0
) -> Array:
    """Fit a tensor product to the training encodings, and give its version of every encoding."""
    centre, scale = encodings[split.train].mean(0), encodings[split.train].std(0).mean() or 1.0
    with seeded(seed):
        fillers, roles = _numbered(sequences, split), _numbered([scheme(each) for each in sequences], split)
        targets = torch.as_tensor((encodings - centre) / scale, dtype=torch.float32)
        product = TensorProduct(int(fillers.max()), int(roles.max()), size, encodings.shape[1])

        def loss(batch: torch.Tensor) -> torch.Tensor:
            return nn.functional.mse_loss(product(fillers[batch], roles[batch]), targets[batch])

        fit(product, loss, in_batches(split.train, BATCH), [torch.as_tensor(split.dev)], rate=0.01)
        return np.asarray(product(fillers, roles).detach().numpy() * scale + centre)


def variance_explained(approximations: Array, encodings: Array) -> float:
    variance = np.square(encodings - encodings.mean(0)).sum()
    return float(1 - np.square(approximations - encodings).sum() / variance) if variance else 0.0


def _numbered(sequences: Sequence[Sequence[Hashable]], split: Split) -> torch.Tensor:
    """What training never sees counts as padding: its embedding would be noise."""
    seen = dict.fromkeys(item for index in split.train for item in sequences[index])
    numbers = {item: number for number, item in enumerate(seen, start=1)}
    return pad_sequence([torch.tensor([numbers.get(item, 0) for item in each]) for each in sequences], batch_first=True)
