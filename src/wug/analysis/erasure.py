"""Does attention matter? Erase it inside the forward pass, and watch the output (Serrano & Smith 2019)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch

Edit = Callable[[torch.Tensor], torch.Tensor]
Run = Callable[[int, Edit], torch.Tensor]
"""Log-probabilities for so many copies of one input, with one layer's attention weights edited."""

RANKINGS = ("attention", "gradient", "random")
COPIES_PER_RUN = 8


class Erasure(NamedTuple):
    divergence: dict[str, float]
    """By ranking: the Jensen-Shannon divergence, in nats, from erasing the first token alone."""
    erased_to_flip: dict[str, float]
    """By ranking: the share of tokens erased when the decision first changes, or 1 if it never does."""


def erased(weights: torch.Tensor, keep: torch.Tensor) -> torch.Tensor:
    """Zero the weights on some tokens and renormalise. A query that would be left with nothing keeps what it had."""
    kept = weights * keep.to(weights)[:, None, None, :]
    total = kept.sum(-1, keepdim=True)
    return torch.where(total > 0, kept / total, weights)


def jensen_shannon(first: torch.Tensor, second: torch.Tensor) -> float:
    from scipy.special import rel_entr

    p, q = (each.double().softmax(-1).cpu().numpy() for each in (first, second))
    return max(float((rel_entr(p, (p + q) / 2) + rel_entr(q, (p + q) / 2)).sum() / 2), 0.0)


def erase(run: Run, rng: np.random.Generator) -> Erasure:
    """Erase tokens in the order of their attention, of gradient times attention, and of chance."""
    original, orders = _ranked(run, rng)
    tokens = len(orders["random"])
    divergence, erased_to_flip = {}, dict.fromkeys(RANKINGS, 1.0)
    for ranking, order in orders.items():
        # Row k erases the first k + 1 tokens of the ranking. One token always stays.
        masks = torch.as_tensor(np.argsort(order)[None, :] > np.arange(tokens - 1)[:, None])
        for chunk, keep in enumerate(masks.split(COPIES_PER_RUN)):
            with torch.no_grad():
                outputs = run(len(keep), lambda weights, keep=keep: erased(weights, keep))  # type: ignore[misc]
            if chunk == 0:
                divergence[ranking] = jensen_shannon(original, outputs[0])
            if flips := (outputs.argmax(-1) != original.argmax()).nonzero().flatten().tolist():
                erased_to_flip[ranking] = (chunk * COPIES_PER_RUN + flips[0] + 1) / tokens
                break
    return Erasure(divergence, erased_to_flip)


def _ranked(run: Run, rng: np.random.Generator) -> tuple[torch.Tensor, dict[str, list[int]]]:
    watched = []

    def watch(weights: torch.Tensor) -> torch.Tensor:
        watched.append(weights.detach().requires_grad_())
        return watched[0]

    with torch.enable_grad():
        [original] = run(1, watch)
        [gradient] = torch.autograd.grad(original.max(), watched)
    weights, gradient = watched[0].detach()[0], gradient[0]
    # Only queries that reach the output count: in a classifier's last layer, that is often a single one.
    reaching = gradient.ne(0).any(-1, keepdim=True)
    scores = {"attention": weights * reaching, "gradient": weights * gradient}
    orders = {name: each.sum((0, 1)).argsort(descending=True).tolist() for name, each in scores.items()}
    chance = rng.permutation(orders["attention"]).tolist()
    if chance[0] == orders["attention"][0]:
        # The single erasure compares the top token with another one.
        chance = chance[1:] + chance[:1]
    return original.detach(), orders | {"random": chance}
