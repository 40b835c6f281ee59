"""What taggers, extractive question answerers and sentence encoders share: one pass over each input."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from wug.core.errors import WugError
from wug.engine.plan import Query
from wug.models.abilities import NOTHING_TO_SCORE, Unscorable
from wug.models.pretrained import Pretrained
from wug.models.tokens import encode

if TYPE_CHECKING:
    from wug.engine.outputs import Outputs

A = TypeVar("A")


class Encoder(Pretrained):
    requests_per_step = 1024

    def read(self, output: Any) -> Any:
        """The tensor to keep from the network's output for a batch."""
        raise NotImplementedError

    def answers(self, inputs: Sequence[Any], finish: Callable[[Any, Any, Any], A]) -> list[A | Unscorable]:
        """`finish(input, encoding, values)` for each text or pair that fits the network."""
        tokenizer = self.network.tokenizer
        encodings = encode(tokenizer, inputs, framed=True)
        refusals = [self.too_long(len(each.ids)) if each.ids else NOTHING_TO_SCORE for each in encodings]
        has_segments = "token_type_ids" in tokenizer.model_input_names
        queries = [
            Query(tuple(each.ids), (), (), segments=tuple(each.type_ids) if has_segments else ())
            for each, refusal in zip(encodings, refusals, strict=True)
            if not refusal
        ]
        values = map(finite, self._outputs.of(queries))
        return [
            refusal or finish(given, encoding, next(values))
            for given, encoding, refusal in zip(inputs, encodings, refusals, strict=True)
        ]

    @cached_property
    def _outputs(self) -> "Outputs":
        from wug.engine.outputs import Outputs

        return Outputs(self.network.module, self.read, frozen=self.network.frozen)


def finite(values: Any) -> Any:
    if not np.isfinite(values).all():
        raise WugError("the model gave a number that is NaN or infinite")
    return values


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Some tokenizers count the space before a word as part of it."""
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
