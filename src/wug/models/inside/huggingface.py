"""A transformers model, opened up."""

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch

from wug.core.errors import Unsuitable
from wug.engine.device import device_of, full_precision
from wug.engine.outputs import accelerated
from wug.models.abilities import Prompt, Unscorable
from wug.models.causal import CausalModel
from wug.models.classifier import SequenceClassifier
from wug.models.embedding import SentenceEncoder
from wug.models.inside.anatomy import Anatomy, Tokens, frozen_twin
from wug.models.labels import labels_of
from wug.models.pretrained import Pretrained
from wug.models.tokens import encode

POOLINGS = {"cls": "first", "lasttoken": "last"}


class HuggingFaceAnatomy(Anatomy):
    """The layers of an encoder-decoder are those of its encoder."""

    module: Any

    def __init__(self, backend: Pretrained, module: Any = None) -> None:
        self._backend, self._tokenizer = backend, backend.network.tokenizer
        self.module, self.task = frozen_twin(module or backend.network.module), backend.task
        self.embedding = _encoder(self.module).get_input_embeddings()
        self.padding_id, self.mask_id = self._tokenizer.pad_token_id, self._tokenizer.mask_token_id
        self.unknown_id = self._tokenizer.unk_token_id
        self._start = backend.prompt_tokens(Prompt("", chat=False)) if isinstance(backend, CausalModel) else ()
        if isinstance(backend, SentenceEncoder):
            self.pooling = POOLINGS.get(backend.pooling, backend.pooling)
        if isinstance(backend, SequenceClassifier):
            self.labels = labels_of(backend.network.config, backend.settings.labels)

    def tokens(self, text: str, second: str | None = None) -> Tokens | Unscorable:
        [encoding] = encode(self._tokenizer, [text if second is None else (text, second)], framed=not self._start)
        shifts = {0: 0, 1: len(text) + 1}
        spans = [
            None if side is None else (start + shifts[side], end + shifts[side])
            for (start, end), side in zip(encoding.offsets, encoding.sequence_ids, strict=True)
        ]
        segmented = second is not None and "token_type_ids" in self._tokenizer.model_input_names
        segments = tuple(encoding.type_ids) if segmented else None
        tokens = Tokens((*self._start, *encoding.ids), (*[None] * len(self._start), *spans), segments)
        return self._backend.too_long(len(tokens.ids)) or tokens

    def name_of(self, token: int) -> str:
        return str(self._tokenizer.convert_ids_to_tokens(token))

    def layers(self, ids: torch.Tensor) -> Sequence[torch.Tensor]:
        with full_precision(ids.device):
            return _hidden_states(self._fastest_encoder, ids)

    def logits(self, ids: torch.Tensor, segments: torch.Tensor | None = None) -> torch.Tensor:
        if self.task not in ("causal", "masked", "classification"):
            raise Unsuitable(f"this needs a causal, masked or classification model, not a {self.task} one")
        if self.module.config.is_encoder_decoder:
            raise Unsuitable("an encoder-decoder reads its input twice, and only its encoder is open to analysis")
        more = {} if segments is None else {"token_type_ids": segments}
        logits: torch.Tensor = self.module(ids, attention_mask=torch.ones_like(ids), return_dict=True, **more).logits
        return logits

    def logits_at(self, ids: torch.Tensor, positions: list[int]) -> torch.Tensor:
        """The output layer is a fifth of the work or more, so it runs only there."""
        if (head := self.module.get_output_embeddings()) is None:
            return super().logits_at(ids, positions)
        with head.register_forward_pre_hook(lambda _, args: args[0][:, positions]):
            logits = self.logits(ids)
        return logits if logits.shape[1] == len(positions) else logits[:, positions]

    def untrained(self) -> Anatomy:
        fresh = type(self.module)(copy.deepcopy(self.module.config))
        return HuggingFaceAnatomy(self._backend, fresh.to(device_of(self.module), self.module.dtype))

    @cached_property
    def _fastest_encoder(self) -> Any:
        """With the engine's fast kernels, if they are shown to give this model's own states."""
        plain, ids = _encoder(self.module), self.tensor([self._backend.token_ids(["a b, c d. 1 2"])[0]])
        # Layers differ in scale, and each must agree on its own.
        scales = [layer.abs().max() for layer in _hidden_states(plain, ids)]

        def states(encoder: Any) -> torch.Tensor:
            layers = zip(_hidden_states(encoder, ids), scales, strict=True)
            return torch.cat([layer.flatten() / scale for layer, scale in layers])

        return accelerated(plain, states, frozen=True)


def _encoder(module: Any) -> Any:
    return module.get_encoder() if module.config.is_encoder_decoder else module.base_model


def _hidden_states(encoder: Any, ids: torch.Tensor) -> Sequence[torch.Tensor]:
    mask = torch.ones_like(ids)
    states: Sequence[torch.Tensor] = encoder(
        ids, attention_mask=mask, output_hidden_states=True, return_dict=True
    ).hidden_states
    if any(layer.shape[:2] != ids.shape for layer in states):
        raise Unsuitable("this model does not keep one state for each token in every layer")
    return states
