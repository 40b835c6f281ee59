"""Faster linear layers on the CPU: oneDNN with packed weights, and the activation in the same pass."""

import timeit
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, nn

MAX_PACKED_BYTES = 2**32
"""Packing keeps a second copy of the weights, so larger networks go without."""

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


class FastLinear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None, operand: Tensor) -> None:
        super().__init__()
        # Some architectures look at a layer's weight to learn its dtype.
        self.weight = weight.detach()
        self.activation = ("none", "")
        self._operands = operand, None if bias is None else bias.detach().to(operand.dtype)

    def forward(self, inputs: Tensor) -> Tensor:
        name, variant = self.activation
        factor = inputs.to(self._operands[0].dtype)
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(factor, *self._operands, name, [], variant)
        return outputs.to(inputs.dtype)


class Kernels:
    """Makes fast layers that multiply in `dtype`. With `pack`, each weight is packed once, and must never change."""

    def __init__(self, *, pack: bool, dtype: torch.dtype = torch.float32) -> None:
        self.dtype = dtype
        self._pack = pack
        self._packed: dict[object, tuple[Tensor, Tensor]] = {}

    def linear(self, weight: Tensor, bias: Tensor | None) -> FastLinear:
        if not self._pack:
            return FastLinear(weight, bias, weight.detach().to(self.dtype))
        key = (weight.data_ptr(), weight.shape, weight.stride())
        if key not in self._packed:
            # Holding the weight keeps its address from being used again.
            self._packed[key] = weight, torch.ops.mkldnn._reorder_linear_weight(weight.to(self.dtype), 1024)
        return FastLinear(weight, bias, self._packed[key][1])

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


@cache
def seconds_to_multiply(dtype: torch.dtype) -> float:
    layer = Kernels(pack=True, dtype=dtype).linear(torch.ones(1024, 768), None)
    return min(timeit.repeat(partial(layer, torch.ones(512, 768, dtype=dtype)), number=1, repeat=10))


@cache
def _available(dtype: torch.dtype) -> bool:
    """The operators are private to PyTorch, and absent from some builds."""
    try:
        return bool(Kernels(pack=True, dtype=dtype).linear(torch.eye(2), None)(torch.eye(2)).equal(torch.eye(2)))
    except (AttributeError, RuntimeError, TypeError):
        return False


def plain_weight(layer: Any) -> Tensor | None:
    """The (outputs, inputs) matrix of a layer that is known to do nothing but multiply and add."""
    if layer is None or layer._forward_hooks or layer._forward_pre_hooks or "forward" in vars(layer):
        return None
    if type(layer) is nn.Linear:
        return layer.weight
    return layer.weight.T if type(layer).__name__ == "Conv1D" else None
