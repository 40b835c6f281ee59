"""The four recurrent cells, on PyTorch's own layers."""

import torch
from torch import Tensor, nn

from wug.lab.config import Config
from wug.lab.lesson import ARCHITECTURES, registered

LAYERS = {"srn": nn.RNN, "irnn": nn.RNN, "gru": nn.GRU, "lstm": nn.LSTM}


@registered(ARCHITECTURES, *LAYERS)
class Recurrent(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        relu = {"nonlinearity": "relu"} if config.architecture == "irnn" else {}
        self.rnn = LAYERS[config.architecture](config.embedding, config.hidden, config.layers, batch_first=True, **relu)
        self.pace = 0.1 if relu else 0.3 if config.architecture == "srn" else 1
        """Its share of a lesson's learning rate. Without gates, a large step makes the state explode or saturate."""
        with torch.no_grad():
            for from_input, from_state, input_bias, state_bias in self.rnn.all_weights:
                if relu:
                    nn.init.eye_(from_state)
                    nn.init.normal_(from_input, std=0.01)
                    input_bias.zero_()
                    state_bias.zero_()
                elif config.architecture != "srn":
                    input_bias[config.hidden : 2 * config.hidden] += config.memory_bias

    def forward(self, embedded: Tensor) -> Tensor:
        states: Tensor = self.rnn(embedded)[0]
        return states
