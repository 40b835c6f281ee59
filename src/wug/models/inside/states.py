"""Hidden states by layer, aligned to words and pooled as asked. Each text goes through the network once."""

import tempfile
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from wug.core.errors import WugError
from wug.models.inside.anatomy import Anatomy, Span, Tokens

Vectors = NDArray[np.float32]
Ids = tuple[int, ...]

POOLS: dict[str, Callable[[Vectors], Any]] = {
    "mean": lambda states: states.mean(0),
    "max": lambda states: states.max(0),
    "first": lambda states: states[0],
    "last": lambda states: states[-1],
}


class StateFile:
    """Token states in a temporary file, read a layer at a time: a treebank's states would not fit in memory."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self.places: dict[Ids, list[tuple[int, int]]] = {}
        """For each layer, where the states start and how many bytes they take."""

    def write(self, ids: Ids, layers: Sequence[Vectors]) -> None:
        try:
            self.places[ids] = [(self._file.seek(0, 2), self._file.write(layer.tobytes())) for layer in layers]
        except OSError as error:
            raise WugError(f"cannot keep hidden states in {tempfile.gettempdir()}: {error.strerror}") from None

    def read(self, ids: Ids, layer: int) -> Vectors:
        start, size = self.places[ids][layer]
        self._file.seek(start)
        return np.frombuffer(self._file.read(size), dtype=np.float32).reshape(len(ids), -1)


_FILES: weakref.WeakKeyDictionary[Anatomy, StateFile] = weakref.WeakKeyDictionary()


class States:
    """The hidden states of some tokenised texts. Layer 0 is the embeddings."""

    def __init__(self, anatomy: Anatomy, texts: Sequence[Tokens]) -> None:
        self._anatomy, self._texts = anatomy, texts
        if anatomy not in _FILES:
            _FILES[anatomy] = StateFile()
        self._file = _FILES[anatomy]
        self._compute([ids for ids in dict.fromkeys(text.ids for text in texts) if ids not in self._file.places])
        self.top = len(self._file.places[texts[0].ids]) - 1
        """The number of the last layer."""

    def words(self, layer: int, spans: Sequence[Sequence[Span]], pooling: str = "mean") -> list[Vectors]:
        """For each text, one vector for each of its spans, pooled over the tokens that overlap the span."""
        vectors = []
        for text, wanted in zip(self._texts, spans, strict=True):
            states = self._file.read(text.ids, layer)
            vectors.append(np.stack([POOLS[pooling](states[tokens]) for tokens in text.covering(wanted)]))
        return vectors

    def sentences(self, layer: int, pooling: str | None = None) -> Vectors:
        """`mean` and `max` pool the text's own tokens; `first` and `last` take special ones too, such as [CLS]."""
        pooling = pooling or self._anatomy.pooling
        whole = pooling in ("first", "last")
        states = (self._file.read(text.ids, layer)[slice(None) if whole else text.written] for text in self._texts)
        return np.stack([POOLS[pooling](each) for each in states])

    def _compute(self, missing: Sequence[Ids]) -> None:
        for places, ids in self._anatomy.batches(missing, "hidden states"):
            with torch.no_grad():
                layers = [layer.float().cpu().numpy() for layer in self._anatomy.layers(ids)]
            if not all(np.isfinite(layer).all() for layer in layers):
                raise WugError("the model's hidden states hold NaN or infinity")
            for row, place in enumerate(places):
                self._file.write(missing[place], [layer[row] for layer in layers])


def word_vector(anatomy: Anatomy, word: str) -> Vectors:
    """The mean input embedding of a word's tokens, with no context and no position."""
    # Many tokenizers spell a word differently at the start of a text.
    tokens, ids = anatomy.tokens(f"{word} {word}"), []
    if isinstance(tokens, Tokens):
        ids = np.array(tokens.ids)[tokens.covering([(len(word) + 1, 2 * len(word) + 1)])[0]].tolist()
    with torch.no_grad():
        vectors = anatomy.embedding(anatomy.tensor([ids]).long())[0].float()
    return np.asarray(vectors.sum(0).cpu().numpy() / max(len(ids), 1))
