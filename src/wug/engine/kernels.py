"""Faster linear layers on the CPU: oneDNN with packed weights, and the activation in the same pass."""

import math
import timeit
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, nn

MAX_PACKED_BYTES = 2**32
"""Packing keeps a second copy of the weights, so larger networks go without."""
ROWS_BEFORE_PACKING = 2**14
ROWS_PER_CALL = 256
"""An unpacked weight is rearranged in every call, so a small call loses as much as one of this many rows."""

ACTIVATIONS = {
    "GELUActivation": ("gelu", "none"),
    "NewGELUActivation": ("gelu", "tanh"),
    "GELUTanh": ("gelu", "tanh"),
    "SiLUActivation": ("swish", ""),
}
FEED_FORWARD_PARTS = [
    ("c_fc", "act"),
    ("dense", "intermediate_act_fn"),
    ("lin1", "activation"),
    ("dense_h_to_4h", "act"),
    ("gate_proj", "act_fn"),
    ("wi_0", "act"),
]
"""What common architectures call a linear layer and the activation that directly follows it."""


class Factor:
    """A weight as oneDNN multiplies by it. Packing it takes a second for a small model, so that waits until it pays."""

    def __init__(self, weight: Tensor, dtype: torch.dtype, *, pack: bool) -> None:
        self.weight, self.dtype = weight.detach(), dtype
        self._operand = self.weight.to(dtype)
        self._rows_until_packed = ROWS_BEFORE_PACKING if pack else math.inf

    def operand(self, rows: int) -> Tensor:
        self._rows_until_packed -= max(rows, ROWS_PER_CALL)
        if self._rows_until_packed < 0:
            self._operand = torch.ops.mkldnn._reorder_linear_weight(self._operand, 1024)
            self._rows_until_packed = math.inf
        return self._operand


class FastLinear(nn.Module):
    def __init__(self, factor: Factor, bias: Tensor | None) -> None:
        super().__init__()
        # Some architectures look at a layer's weight to learn its dtype.
        self.weight = factor.weight
        self.activation = ("none", "")
        self._factor = factor
        self._bias = None if bias is None else bias.detach().to(factor.dtype)

    def forward(self, inputs: Tensor) -> Tensor:
        name, variant = self.activation
        operand = self._factor.operand(inputs.shape[:-1].numel())
        product = torch.ops.mkldnn._linear_pointwise(inputs.to(operand.dtype), operand, self._bias, name, [], variant)
        return product.to(inputs.dtype)  # type: ignore[no-any-return]


class Kernels:
    """Makes fast layers that multiply in `dtype`. With `pack`, weights must never change."""

    def __init__(self, *, pack: bool, dtype: torch.dtype = torch.float32) -> None:
        self.dtype = dtype
        self._pack = pack
        self._factors: dict[object, Factor] = {}

    def linear(self, weight: Tensor, bias: Tensor | None) -> FastLinear:
        if not self._pack:
            return FastLinear(Factor(weight, self.dtype, pack=False), bias)
        # A factor holds its weight, which keeps the address from being used again.
        key = (weight.data_ptr(), weight.shape, weight.stride())
        if key not in self._factors:
            self._factors[key] = Factor(weight, self.dtype, pack=True)
        return FastLinear(self._factors[key], bias)

    def accelerate(self, twin: nn.Module) -> None:
        """Swap the twin's linear layers for fast ones."""
        for parent in list(twin.modules()):
            for name, child in list(parent.named_children()):
                if (weight := plain_weight(child)) is not None:
                    setattr(parent, name, self.linear(weight, child.bias))  # type: ignore[arg-type]
            for linear_name, activation_name in FEED_FORWARD_PARTS:
                linear, activation = getattr(parent, linear_name, None), getattr(parent, activation_name, None)
                if isinstance(linear, FastLinear) and type(activation).__name__ in ACTIVATIONS:
                    linear.activation = ACTIVATIONS[type(activation).__name__]
                    setattr(parent, activation_name, nn.Identity())


def kernels_for(module: nn.Module, *, frozen: bool, dtype: torch.dtype = torch.float32) -> Kernels | None:
    """The kernels that can run this module here, if any."""
    parameters = list(module.parameters())
    if not (all(each.is_cpu and each.dtype == torch.float32 for each in parameters) and _available(dtype)):
        return None
    return Kernels(pack=frozen and sum(each.nbytes for each in parameters) <= MAX_PACKED_BYTES, dtype=dtype)


def packed_linear(weight: Tensor, dtype: torch.dtype = torch.float32) -> FastLinear:
    """A layer as it is once a long run has packed it."""
    factor = Factor(weight, dtype, pack=True)
    factor.operand(ROWS_BEFORE_PACKING + 1)
    return FastLinear(factor, None)


@cache
def seconds_to_multiply(dtype: torch.dtype) -> float:
    layer = packed_linear(torch.ones(1024, 768), dtype)
    return min(timeit.repeat(partial(layer, torch.ones(512, 768, dtype=dtype)), number=1, repeat=10))


@cache
def _available(dtype: torch.dtype) -> bool:
    """The operators are private to PyTorch, and absent from some builds. A proof on a model sees no packed weight."""
    weight = torch.arange(70.0 * 3).reshape(70, 3)
    try:
        layers = packed_linear(weight, dtype), packed_linear(weight.T.contiguous().T, dtype)
        return all(layer(torch.eye(3)).equal(weight.T) for layer in layers)
    except (AttributeError, RuntimeError, TypeError):
        return False


def plain_weight(layer: Any) -> Tensor | None:
    """The (outputs, inputs) matrix of a layer that is known to do nothing but multiply and add."""
    if layer is None or layer._forward_hooks or layer._forward_pre_hooks or "forward" in vars(layer):
        return None
    if type(layer) is nn.Linear:
        return layer.weight
    return layer.weight.T if type(layer).__name__ == "Conv1D" else None
