"""A PyTorch recurrent layer and its readout, stepped one symbol at a time."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import torch
from torch import Tensor, nn

from wug.core.errors import Unsuitable
from wug.models.symbols import Array


@dataclass
class TorchMachine:
    alphabet: str
    rnn: nn.RNNBase
    """Batch first."""
    inputs: Tensor
    """The vector of each symbol."""
    readout: Callable[[Tensor], Tensor]
    """From the top layer's state to an acceptor's one logit, or to a language model's, with the end first."""
    first_input: Tensor | None = None
    """Read before each string."""

    @property
    def units(self) -> list[str]:
        layers = [f"{layer + 1}." for layer in range(self.rnn.num_layers)] if self.rnn.num_layers > 1 else [""]
        return [f"{part}{layer}{n}" for part in self._parts for layer in layers for n in range(self.rnn.hidden_size)]

    def start(self) -> Array:
        return self._start[0].numpy()

    def step(self, states: Array, symbols: Array) -> Array:
        return self._advance(torch.tensor(states), self.inputs[torch.tensor(symbols)]).numpy()

    def outputs(self, states: Array) -> Array:
        with torch.no_grad():
            return as_logprobs(self.readout(self._top(torch.tensor(states)))).numpy()

    def logits(self, ids: Tensor) -> Tensor:
        """The outputs along rows of ids that start with a boundary, and number the alphabet from 1."""
        start = self._start.expand(len(ids), -1)
        states = [self._top(start)[:, None]]
        if ids.shape[1] > 1:
            states.append(self.rnn(self.inputs[ids[:, 1:] - 1], self._unpack(start))[0])
        return self.readout(torch.cat(states, dim=1))

    def scaled(self, factor: float) -> "TorchMachine":
        if self.rnn.mode == "RNN_RELU":
            raise Unsuitable("a ReLU network has no saturated form: scaling its weights only makes its state grow")
        rnn = copy.deepcopy(self.rnn).requires_grad_(False)
        for weights in rnn.parameters():
            weights.mul_(factor)
        return replace(self, rnn=rnn)

    @property
    def _parts(self) -> str:
        return "hc" if self.rnn.mode == "LSTM" else "h"

    @cached_property
    def _start(self) -> Tensor:
        zeros = torch.zeros(1, len(self.units))
        return zeros if self.first_input is None else self._advance(zeros, self.first_input[None])

    def _advance(self, states: Tensor, inputs: Tensor) -> Tensor:
        with torch.no_grad():
            after = self.rnn(inputs[:, None], self._unpack(states))[1]
        return torch.cat(after if isinstance(after, tuple) else [after]).transpose(0, 1).flatten(1)

    def _unpack(self, states: Tensor) -> Tensor | tuple[Tensor, ...]:
        layers: Tensor = torch.stack(states.split(self.rnn.hidden_size, dim=1))
        return layers.chunk(2) if self.rnn.mode == "LSTM" else layers

    def _top(self, states: Tensor) -> Tensor:
        return states.narrow(1, (self.rnn.num_layers - 1) * self.rnn.hidden_size, self.rnn.hidden_size)


def as_logprobs(logits: Tensor) -> Tensor:
    """An acceptor's one logit becomes two columns, reject and accept."""
    both = torch.cat([torch.zeros_like(logits), logits], dim=-1) if logits.shape[-1] == 1 else logits
    return torch.log_softmax(both.double(), dim=-1)
