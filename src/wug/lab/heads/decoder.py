"""A network that reads a sequence into one vector, and writes a sequence from that vector alone."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wug.core.errors import Unsuitable
from wug.lab.config import BOUNDARY_ID, Config
from wug.lab.heads.words import WordBackend
from wug.lab.lesson import HEADS, registered
from wug.lab.network import NO_TARGET, Batch, Network, run_each
from wug.lab.vocabulary import split_words
from wug.language.digits import DIGIT_TASKS, DIGITS
from wug.models.abilities import Backend, Completion, Prompt, Unscorable
from wug.models.word_scores import MAX_TOKENS, TOO_LONG


@registered(HEADS, "decoder")
class EncoderDecoder(Network):
    """As in McCoy et al. (2019), the decoder is not shown what it has written: all must come from the encoding."""

    def __init__(self, config: Config) -> None:
        super().__init__(config, len(config.vocabulary))
        self.decoder = nn.GRU(1, config.hidden, batch_first=True)

    def assess(self, batch: Batch) -> tuple[Tensor, Tensor]:
        encodings = self.states(batch.ids)[torch.arange(len(batch.ids)), batch.lengths - 1]
        logits = self.decode(encodings, batch.targets.shape[1])
        loss = nn.functional.cross_entropy(logits.flatten(0, 1), batch.targets.flatten(), ignore_index=NO_TARGET)
        return loss, ((logits.argmax(dim=-1) == batch.targets) | (batch.targets == NO_TARGET)).all(dim=1)

    def decode(self, encodings: Tensor, steps: int) -> Tensor:
        logits: Tensor = self.readout(self.decoder(torch.zeros(len(encodings), steps, 1), encodings[None])[0])
        return logits

    def backend(self) -> Backend:
        return Transducer(self)


class Transducer(WordBackend[EncoderDecoder]):
    task = "transduction"

    def complete(self, prompts: Sequence[Prompt]) -> list[Completion | Unscorable]:
        sources = [split_words(prompt.text) for prompt in prompts]
        if self.config.task in DIGIT_TASKS and any(word not in DIGITS for words in sources for word in words):
            raise Unsuitable("a model of digits reads only digits, with spaces between them")
        fitting = [index for index, words in enumerate(sources) if len(words) <= MAX_TOKENS]
        completions: list[Completion | Unscorable] = [TOO_LONG] * len(prompts)
        for row, states in run_each(self.module.states, [self.config.encode(sources[index]) for index in fitting]):
            [words] = self.decode(states[-1:].numpy(), prompts[fitting[row]].max_tokens)
            completions[fitting[row]] = Completion(" ".join(words))
        return completions

    def decode(self, encodings: NDArray[np.float32], most: int) -> list[list[str]]:
        with torch.no_grad():
            rows = self.module.decode(torch.tensor(encodings, dtype=torch.float32), most).argmax(dim=-1).tolist()
        return [
            [self.config.vocabulary[each] for each in row[: [*row, BOUNDARY_ID].index(BOUNDARY_ID)]] for row in rows
        ]
