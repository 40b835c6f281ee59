"""A small causal transformer."""

import torch
from torch import Tensor, nn

from wug.core.errors import WugError
from wug.lab.config import Config
from wug.lab.lesson import ARCHITECTURES, registered

HEADS = 4


@registered(ARCHITECTURES, "transformer")
class Transformer(nn.Module):
    pace = 0.3
    """Its share of a lesson's learning rate."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        if config.hidden % HEADS:
            raise WugError(f"a transformer's hidden size must be a multiple of its {HEADS} heads, not {config.hidden}")
        self.widen = nn.Linear(config.embedding, config.hidden)
        self.blocks = nn.ModuleList(Block(config.hidden) for _ in range(config.layers))
        self.norm = nn.LayerNorm(config.hidden)

    def forward(self, embedded: Tensor) -> Tensor:
        states = self.widen(embedded)
        states = states + sinusoids(*states.shape[1:])
        for block in self.blocks:
            states = block(states)
        normed: Tensor = self.norm(states)
        return normed


class Block(nn.Module):
    """Unlike PyTorch's own layer it builds no mask, so memory grows only linearly with the length."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.mix = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, states: Tensor) -> Tensor:
        queries, keys, values = self.project(states).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(queries, keys, values, is_causal=True)
        states = states + self.mix(attended.transpose(1, 2).flatten(2))
        return torch.add(states, self.feed_forward(states))


def sinusoids(length: int, width: int) -> Tensor:
    """Fixed positions, so that a string may be longer than any seen in training."""
    angles = torch.arange(length)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.cat([angles.sin(), angles.cos()], dim=-1)
