"""Networks over an alphabet."""

import torch
from torch import Tensor, nn

from wug.lab.architectures.recurrent import Recurrent
from wug.lab.config import BOUNDARY_ID, Config
from wug.lab.lesson import HEADS, registered
from wug.lab.machine import TorchMachine
from wug.lab.network import Batch, Network
from wug.lab.symbol_backends import symbol_backend
from wug.models.abilities import Backend
from wug.models.symbols import THRESHOLD


class SymbolNetwork(Network):
    def backend(self) -> Backend:
        machine = None
        if isinstance(self.encoder, Recurrent):
            inputs = self.embedding.weight.detach()
            machine = TorchMachine(
                self.config.alphabet, self.encoder.rnn, inputs[1:], self.readout, inputs[BOUNDARY_ID]
            )
        outputs = self.readout.out_features
        return symbol_backend(self, self.config.alphabet, outputs, machine, self.config.task, self.config.facts)


@registered(HEADS, "acceptor")
class Acceptor(SymbolNetwork):
    """One logit after each prefix: is it a member?"""

    def __init__(self, config: Config) -> None:
        super().__init__(config, 1)

    def assess(self, batch: Batch) -> tuple[Tensor, Tensor]:
        logits, mask = self(batch.ids)[..., 0], batch.mask
        loss = nn.functional.binary_cross_entropy_with_logits(logits[mask], batch.targets[mask])
        return loss, (((logits > 0) == (batch.targets == 1)) | ~mask).all(dim=1)


@registered(HEADS, "next_symbol")
class NextSymbol(SymbolNetwork):
    """After each prefix, a distribution over the end and the alphabet."""

    def __init__(self, config: Config) -> None:
        super().__init__(config, len(config.vocabulary))

    def assess(self, batch: Batch) -> tuple[Tensor, Tensor]:
        logprobs, mask = torch.log_softmax(self(batch.ids), dim=-1), batch.mask
        losses = nn.functional.kl_div(logprobs, batch.targets.clamp(min=0), reduction="none").sum(dim=-1)
        # Few steps of a string are hard, so each string's own mean keeps the short ones from being drowned out.
        loss = (losses.sum(dim=1) / batch.lengths).mean()
        right = ((logprobs.exp() > THRESHOLD) == (batch.targets > 0)).all(dim=-1)
        return loss, (right | ~mask).all(dim=1)
