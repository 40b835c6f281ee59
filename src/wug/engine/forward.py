"""Answering queries with a chosen set of shortcuts. With none, this is the plain forward pass."""

import enum
import inspect
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from wug.engine.device import device_of
from wug.engine.head import SLICE, StreamedHead, logprobs
from wug.engine.kernels import Kernels, plain_weight
from wug.engine.plan import Query, Row, equal_length_batches, tree_batches
from wug.engine.twin import twin

POSITIONWISE_FROM = ("attention.output", "sa_layer_norm")
"""In an encoder, positions no longer meet after the last layer with such a name begins."""
MAX_LOGITS = 2**26


class Shortcut(enum.Flag):
    BATCHES = enum.auto()
    KERNELS = enum.auto()
    HEAD = enum.auto()
    TREE = enum.auto()
    LAST_LAYER = enum.auto()


class Inapplicable(Exception):
    """A shortcut does not fit this architecture."""


class Forward:
    def __init__(self, module: nn.Module, shortcuts: Shortcut, kernels: Kernels | None) -> None:
        kernels = kernels if Shortcut.KERNELS in shortcuts else None
        self._module: Any = twin(module)
        self._shortcuts = shortcuts
        self._device = device_of(module)
        self._dtype = next(module.parameters()).dtype
        self._options = {"use_cache": False} if "use_cache" in inspect.signature(module.forward).parameters else {}
        self._kept: Tensor | None = None
        self._hidden: Tensor | None = None
        self.largest_logit = 0.0
        """Of those that the plain pass has seen. Rounding error grows with it."""
        if Shortcut.HEAD in shortcuts:
            self._head = self._take_head(kernels)
        if Shortcut.LAST_LAYER in shortcuts:
            layers = [layer for name, layer in self._module.named_modules() if name.endswith(POSITIONWISE_FROM)]
            if not layers:
                raise Inapplicable
            layers[-1].register_forward_pre_hook(self._keep_read_positions)
        if kernels:
            kernels.accelerate(self._module)

    def answer(
        self, queries: Sequence[Query], budget: int, width: int, word_classes: Tensor | None = None
    ) -> list[list[float]]:
        """Each query's log-probabilities, from batches of at most `budget` tokens and trees of `width` nodes."""
        if Shortcut.HEAD not in self._shortcuts and (head := self._module.get_output_embeddings()) is not None:
            budget = min(budget, MAX_LOGITS // getattr(head, "out_features", SLICE * 32))
        if Shortcut.BATCHES not in self._shortcuts:
            budget = 1
        is_tree = Shortcut.TREE in self._shortcuts
        answers: list[list[float]] = [[]] * len(queries)
        for rows in tree_batches(queries, budget, width) if is_tree else equal_length_batches(queries, budget):
            values, start = self._answer_batch(rows, queries, word_classes), 0
            for row in rows:
                for index, columns in row.readers:
                    answers[index] = values[start : start + len(columns)]
                    start += len(columns)
        return answers

    def _answer_batch(self, rows: list[Row], queries: Sequence[Query], word_classes: Tensor | None) -> list[float]:
        width = max(len(row.tokens) for row in rows)
        places = [n * width + column for n, row in enumerate(rows) for _, read in row.readers for column in read]
        targets = [target for row in rows for index, _ in row.readers for target in queries[index].targets]
        read, which = self._tensor(places).unique(return_inverse=True)
        self._kept = read if Shortcut.LAST_LAYER in self._shortcuts else None
        logits = self._module(**self._inputs(rows, width), **self._options, return_dict=True).logits
        slices: Iterable[Tensor]
        if Shortcut.HEAD in self._shortcuts:
            # Anything done to the logits after the head, such as a soft cap, shows on the stand-in.
            if self._hidden is None or not logits.equal(self._stand_in().to(logits)):
                raise Inapplicable
            slices = self._head.slices(self._at(self._hidden, read, width))
            self._hidden = None
        else:
            slices = [self._at(logits, read, width)]
            if not self._shortcuts:
                self.largest_logit = max(self.largest_logit, float(slices[0].nan_to_num(0, 0, 0).abs().max()))
        return logprobs(slices, which, self._tensor(targets), word_classes).tolist()

    def _inputs(self, rows: list[Row], width: int) -> dict[str, Tensor]:
        tokens = self._tensor([row.tokens + row.tokens[:1] * (width - len(row.tokens)) for row in rows])
        if Shortcut.TREE in self._shortcuts:
            depths = self._tensor([row.depths + [0] * (width - len(row.depths)) for row in rows])
            ends = self._tensor([row.ends + list(range(len(row.ends) + 1, width + 1)) for row in rows])
            column = torch.arange(width, device=self._device)
            is_ancestor = (column <= column[:, None]) & (column[:, None] < ends[:, None, None, :])
            mask = torch.where(is_ancestor, 0.0, torch.finfo(self._dtype).min).to(self._dtype)
            return {"input_ids": tokens, "position_ids": depths, "attention_mask": mask}
        inputs = {"input_ids": tokens}
        if rows[0].source:
            inputs = {"input_ids": self._tensor([row.source for row in rows]), "decoder_input_ids": tokens}
        if rows[0].segments:
            inputs["token_type_ids"] = self._tensor([row.segments for row in rows])
        return inputs | {"attention_mask": torch.ones_like(inputs["input_ids"])}

    def _at(self, values: Tensor, read: Tensor, width: int) -> Tensor:
        if values.dim() == 2:
            # A classifier gives one result for each row.
            return values[read.to(values.device) // width].to(self._device)
        if self._kept is not None:
            return values[:, 0].clone()
        return values.flatten(0, 1)[read.to(values.device)].to(self._device)

    def _take_head(self, kernels: Kernels | None) -> StreamedHead:
        layer = self._module.get_output_embeddings()
        if (weight := plain_weight(layer)) is None:
            raise Inapplicable

        def keep_input(hidden: Tensor) -> Tensor:
            self._hidden = hidden
            return self._stand_in()

        layer.forward = keep_input
        return StreamedHead(weight, layer.bias, kernels)

    def _stand_in(self) -> Tensor:
        return torch.tensor([[[-8192.0, 1.0, 8192.0]]], device=self._device)

    def _keep_read_positions(self, layer: nn.Module, states: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
        return tuple(state.flatten(0, 1)[self._kept, None] for state in states)

    def _tensor(self, values: Sequence[Any]) -> Tensor:
        return torch.tensor(values, device=self._device)
