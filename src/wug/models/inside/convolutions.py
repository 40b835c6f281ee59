"""A text CNN as a model, and its parts: one embedding, convolutions, ReLU, max-pooling and one linear layer."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from wug.core.errors import WugError
from wug.engine.device import device_of, full_precision
from wug.engine.twin import twin
from wug.models.abilities import Backend, Prediction
from wug.models.labels import normal_label, tasks_of

Array = NDArray[Any]

PADDING = "<pad>"


class Convolution(NamedTuple):
    weights: Array
    """By filter, embedding dimension and slot."""
    biases: Array
    texts: list[Array]
    """The ids that it slides over, with its padding."""


class Dissection(NamedTuple):
    vocabulary: list[str]
    """The last word is the padding, whose embedding is zero."""
    embeddings: Array
    convolutions: list[Convolution]
    pooled: Array
    """By text and filter."""
    weights: Array
    """By label and filter."""
    biases: Array


class TextCnn(Backend):
    """The user's own CNN, for `wug.wrap`. `module` maps a batch of ids to logits, and `encode` a text to ids."""

    task = "classification"

    def __init__(
        self,
        module: nn.Module,
        encode: Callable[[str], Sequence[int]],
        vocabulary: Sequence[str],
        labels: Sequence[str],
    ) -> None:
        self._module, self._encode, self._vocabulary = module, encode, vocabulary
        self._labels = [normal_label(label) for label in labels]

    @property
    def tasks(self) -> frozenset[str]:
        return tasks_of(self._labels) | super().tasks

    def labels(self) -> Sequence[str]:
        return self._labels

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction]:
        module, predictions = twin(self._module), []
        for texts in inputs:
            chances = dict(zip(self._labels, self._run(module, " ".join(texts)).softmax(0).tolist(), strict=True))
            predictions.append(Prediction(max(chances, key=chances.__getitem__), chances))
        return predictions

    def dissect(self, texts: Sequence[str]) -> Dissection:
        """The parts, once they are shown to give the network's own pooled vector and logits on every text."""
        module = twin(self._module)
        [embedding], [output] = (_parts(module, each, only=True) for each in (nn.Embedding, nn.Linear))
        ids: list[Array] = []
        seen: list[Array] = []
        embedding.register_forward_pre_hook(lambda _, args: ids.append(_array(args[0]).ravel()))
        output.register_forward_pre_hook(lambda _, args: seen.append(_last_row(_array(args[0]))))
        logits = np.array([_array(self._run(module, text)) for text in texts])
        embeddings, pooled = np.pad(_array(embedding.weight), ((0, 1), (0, 0))), np.array(seen)
        convolutions, start = [], 0
        for layer in _parts(module, nn.Conv1d | nn.Conv2d):
            convolutions.append(_matching(layer, embeddings, ids, pooled[:, start : start + layer.out_channels]))
            start += layer.out_channels
        weights, biases = _array(output.weight), _biases(output)
        if start != pooled.shape[1] or not _close(pooled @ weights.T + biases, logits):
            raise _not_a_text_cnn("its logits are not its linear layer applied to its pooled filters")
        words = [*self._vocabulary[: len(embeddings) - 1], PADDING]
        if len(words) != len(embeddings):
            raise WugError(f"the vocabulary has {len(words) - 1:,} words, but the embedding {len(embeddings) - 1:,}")
        return Dissection(words, embeddings, convolutions, pooled, weights, biases)

    def _run(self, module: nn.Module, text: str) -> torch.Tensor:
        with full_precision(device := device_of(module)):
            logits: torch.Tensor = module(torch.tensor([self._encode(text)], device=device))
        if logits.shape[-1] != len(self._labels):
            raise WugError(f"the network gives {logits.shape[-1]} logits, for {len(self._labels)} labels")
        return logits.reshape(-1, len(self._labels))[-1].double()


def _matching(layer: Any, embeddings: Array, ids: Sequence[Array], pooled: Array) -> Convolution:
    """A network may drop the windows that overhang the end of the text, so both ways are tried."""
    weights = _array(layer.weight)
    weights = weights[:, 0].swapaxes(1, 2) if weights.ndim == 4 else weights
    width = weights.shape[2]
    padding = (
        {"same": (width - 1) // 2, "valid": 0}[layer.padding] if isinstance(layer.padding, str) else layer.padding[0]
    )
    for after in (width // 2,) if layer.padding == "same" else (padding, 0):
        texts = [np.pad(each, (padding, after), constant_values=len(embeddings) - 1) for each in ids]
        if weights.shape[1] == embeddings.shape[1] and min(map(len, texts)) >= width:
            windows = (np.lib.stride_tricks.sliding_window_view(embeddings[each], width, axis=0) for each in texts)
            scores = np.array([np.tensordot(each, weights, axes=([1, 2], [1, 2])).max(0) for each in windows])
            if _close(np.maximum(scores + _biases(layer), 0), pooled):
                return Convolution(weights, _biases(layer), texts)
    raise _not_a_text_cnn("its pooled vector is not the maximum of ReLU over each convolution of its embeddings")


def _parts(module: nn.Module, sort: Any, *, only: bool = False) -> list[Any]:
    parts = [part for part in module.modules() if isinstance(part, sort)]
    if not parts or (only and len(parts) > 1):
        raise _not_a_text_cnn(f"it has {len(parts)} {getattr(sort, '__name__', 'convolutional')} layers")
    return parts


def _not_a_text_cnn(reason: str) -> WugError:
    return WugError(f"filters can be read only from an embedding, convolutions and one linear layer: {reason}")


def _close(one: Array, other: Array) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=1e-3, atol=1e-3)


def _biases(layer: Any) -> Array:
    return np.zeros(len(layer.weight)) if layer.bias is None else _array(layer.bias)


def _last_row(values: Array) -> Array:
    return np.array(values.reshape(-1, values.shape[-1])[-1])


def _array(tensor: torch.Tensor) -> Array:
    return tensor.detach().cpu().numpy()
