"""Running a network without changing it."""

import copy
from functools import partial
from types import MethodType
from typing import Any, TypeVar

import torch

from wug.core.errors import WugError

M = TypeVar("M", bound=torch.nn.Module)


def twin(module: M) -> M:
    """A copy in evaluation mode that shares the weights. Its layers and hooks can be changed freely."""
    clone = object.__new__(type(module))
    state = {name: _own(each, module, clone) for name, each in vars(module).items()}
    state["_modules"] = {name: None if child is None else twin(child) for name, child in module._modules.items()}
    if "_original_forward" in state:
        # accelerate has wrapped `forward` in autocast, for training in mixed precision.
        state["forward"] = state["_original_forward"]
    if "forward" in state and state["forward"] is vars(module).get("forward") and module.training:
        raise WugError("this model's `forward` was replaced, so wug cannot switch its dropout off; call eval() on it")
    vars(clone).update(state, training=False)
    return clone


def _own(value: Any, module: object, clone: object) -> Any:
    """accelerate stores methods on the modules that it spreads over devices, and those would run the original."""
    if isinstance(value, MethodType) and value.__self__ is module:
        return MethodType(value.__func__, clone)
    if isinstance(value, partial) and value.args and value.args[0] is module:
        rebound = partial(value.func, clone, *value.args[1:], **value.keywords)
        vars(rebound).update(vars(value))
        return rebound
    return copy.copy(value) if isinstance(value, dict | set) else value
