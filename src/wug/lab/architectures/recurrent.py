"""The four recurrent cells, on PyTorch's own layers."""

import torch
from torch import Tensor, nn

from wug.lab.config import Config
from wug.lab.lesson import ARCHITECTURES, registered

LAYERS = {"srn": nn.RNN, "irnn": nn.RNN, "gru": nn.GRU, "lstm": nn.LSTM}
MEMORY_BIAS = 3.0
"""Gated cells start out keeping their state, so that a gradient reaches the start of a long string."""


@registered(ARCHITECTURES, *LAYERS)
class Recurrent(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        relu = {"nonlinearity": "relu"} if config.architecture == "irnn" else {}
        self.rnn = LAYERS[config.architecture](config.embedding, config.hidden, config.layers, batch_first=True, **relu)
        with torch.no_grad():
            for from_input, from_state, input_bias, state_bias in self.rnn.all_weights:
                if relu:
                    nn.init.eye_(from_state)
                    nn.init.normal_(from_input, std=0.01)
                    input_bias.zero_()
                    state_bias.zero_()
                elif config.architecture != "srn":
                    input_bias[config.hidden : 2 * config.hidden] += MEMORY_BIAS

    def forward(self, embedded: Tensor) -> Tensor:
        states: Tensor = self.rnn(embedded)[0]
        return states
