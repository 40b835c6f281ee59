"""A network's own outputs for each input, such as span logits or a pooled vector, in batches without padding."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from wug.engine.device import Budget, device_of, full_precision
from wug.engine.kernels import kernels_for
from wug.engine.plan import Query, Row, equal_length_batches
from wug.engine.twin import twin


def rounding_of(dtype: torch.dtype) -> float:
    """How far rounding can move a network's outputs, as a share of the largest."""
    return 2e-5 if torch.finfo(dtype).bits >= 32 else 2**-4


def agree(truth: Tensor, other: Tensor, dtype: torch.dtype) -> bool:
    return truth.shape == other.shape and bool((truth - other).abs().max() <= rounding_of(dtype) * truth.abs().max())


def accelerated(module: Any, probe: Callable[[Any], Tensor], *, frozen: bool) -> Any:
    """A twin with fast kernels, if `probe` gives the same with them as without. Otherwise a plain twin."""
    plain, fast = twin(module), twin(module)
    if not (kernels := kernels_for(module, frozen=frozen)):
        return plain
    truth = probe(plain)
    try:
        kernels.accelerate(fast)
        return fast if agree(truth, probe(fast), module.dtype) else plain
    except Exception:  # An architecture refuses a layer that it does not expect in any way it likes.
        return plain


class Outputs:
    def __init__(self, module: Any, read: Callable[[Any], Tensor], *, frozen: bool) -> None:
        """`read` takes the network's output for a batch to one tensor, with a row for each input."""
        self._module = module
        self._budget = Budget(device_of(module))
        self._read = read
        self._frozen = frozen
        self._network: Any = None

    def of(self, queries: Sequence[Query]) -> list[Any]:
        """One NumPy array for each query. Only its tokens and segments count."""
        with full_precision(device_of(self._module)):
            return self._budget.spend(lambda tokens: self._in_batches(queries, tokens))

    def _in_batches(self, queries: Sequence[Query], budget: int) -> list[Any]:
        results: list[Any] = [None] * len(queries)
        batches = list(equal_length_batches(queries, budget))
        if batches and not (self._network and self._frozen):
            self._network = accelerated(self._module, lambda each: self._run(each, batches[0][:1]), frozen=self._frozen)
        for rows in batches:
            for row, values in zip(rows, self._run(self._network, rows).cpu().double().numpy(), strict=True):
                for index, _ in row.readers:
                    results[index] = values
        return results

    def _run(self, network: Any, rows: list[Row]) -> Tensor:
        tokens = torch.tensor([row.tokens for row in rows], device=device_of(self._module))
        inputs = {"input_ids": tokens, "attention_mask": torch.ones_like(tokens)}
        if rows[0].segments:
            inputs["token_type_ids"] = tokens.new_tensor([row.segments for row in rows])
        return self._read(network(**inputs, return_dict=True))
