"""Reading and editing attention weights inside the forward pass, whichever kernel the network uses."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from wug.core.errors import Unsuitable
from wug.models.inside.anatomy import Anatomy, Span, Tokens

Edit = Callable[[torch.Tensor], torch.Tensor]

SOFTMAXES = (functional.softmax, torch.softmax, torch.Tensor.softmax)


class AttentionTap(TorchFunctionMode):
    """Inside this block, each layer's weights (by batch, head, query and key) pass through `edit(layer, weights)`."""

    def __init__(self, tokens: int, edit: Callable[[int, torch.Tensor], torch.Tensor]) -> None:
        self._tokens, self._edit = tokens, edit
        self.layers = 0

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function is functional.scaled_dot_product_attention:
            return self._unfused(*args, **kwargs or {})
        result = function(*args, **kwargs or {})
        return self._tapped(result) if function in SOFTMAXES else result

    def _unfused(self, query: Any, key: Any, value: Any, *args: Any, **kwargs: Any) -> Any:
        # Attending to an identity matrix returns the weights themselves, with the kernel's own mask and scale.
        identity = torch.eye(value.shape[-2]).to(value).expand(*value.shape[:-1], -1)
        weights = self._tapped(functional.scaled_dot_product_attention(query, key, identity, *args, **kwargs))
        return weights @ value.repeat_interleave(weights.shape[-3] // value.shape[-3], dim=-3)

    def _tapped(self, weights: torch.Tensor) -> torch.Tensor:
        if weights.ndim != 4 or weights.shape[2:] != (self._tokens, self._tokens):
            return weights
        self.layers += 1
        return self._edit(self.layers, weights)


def token_attention(anatomy: Anatomy, ids: torch.Tensor) -> torch.Tensor:
    """By text, layer, head, query and key."""
    seen: dict[int, torch.Tensor] = {}
    with torch.no_grad(), AttentionTap(ids.shape[1], seen.setdefault):
        layers = len(anatomy.layers(ids)) - 1
    if not seen or len(seen) != layers or len({weights.shape for weights in seen.values()}) > 1:
        raise Unsuitable("this model does not have one full self-attention in each layer")
    return torch.stack([weights.to(ids.device) for weights in seen.values()], dim=1)


def word_attention(
    anatomy: Anatomy, texts: Sequence[Tokens], spans: Sequence[Sequence[Span]]
) -> Iterator[tuple[int, NDArray[np.float32]]]:
    """Each text's place and its attention between words: summed over a target's pieces, averaged over a source's."""
    for places, ids in anatomy.batches([text.ids for text in texts], "attention"):
        for place, weights in zip(places, token_attention(anatomy, ids).float().cpu().numpy(), strict=True):
            pieces = texts[place].covering(spans[place]).astype(np.float32)
            yield place, pieces / pieces.sum(1, keepdims=True) @ weights @ pieces.T


def editable(anatomy: Anatomy, tokens: Tokens, layer: int) -> Callable[[int, Edit], torch.Tensor]:
    """Log-probabilities of the labels, or of the next token, for copies of a text with one layer's attention edited."""

    def run(copies: int, edit: Edit) -> torch.Tensor:
        with AttentionTap(len(tokens.ids), lambda at, weights: edit(weights) if at == layer else weights):
            logits = anatomy.output(tokens, copies)
        return (logits if anatomy.task == "classification" else logits[:, -1]).float().log_softmax(-1)

    return run
