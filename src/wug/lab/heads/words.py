"""Networks that read text: a language model, and a classifier."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

from wug.core.errors import Unsuitable
from wug.lab.config import BOUNDARY_ID, Config
from wug.lab.lesson import HEADS, registered
from wug.lab.network import Batch, Network, run_each
from wug.lab.vocabulary import ids_of, split_words, word_tokens
from wug.models.abilities import Backend, Passage, Prediction, Score, Unscorable
from wug.models.word_scores import MAX_TOKENS, TOO_LONG, score_of

N = TypeVar("N", bound=Network)

LOGITS_PER_BATCH = 2**23


@registered(HEADS, "next_word")
class NextWord(Network):
    """Its targets are its inputs, so an example's own target is not read."""

    def __init__(self, config: Config) -> None:
        super().__init__(config, len(config.vocabulary))

    def assess(self, batch: Batch) -> tuple[Tensor, Tensor]:
        logits, following = self.readout(self.states(batch.ids)[batch.mask]), _following(batch.ids)[batch.mask]
        return nn.functional.cross_entropy(logits, following), logits.argmax(dim=-1) == following

    def logprobs(self, ids: Tensor) -> Tensor:
        return torch.log_softmax(self(ids), dim=-1).gather(-1, _following(ids)[..., None])[..., 0]

    def backend(self) -> Backend:
        return WordScorer(self)


@registered(HEADS, "classifier")
class LastStateClassifier(Network):
    def __init__(self, config: Config) -> None:
        super().__init__(config, len(config.labels))

    def assess(self, batch: Batch) -> tuple[Tensor, Tensor]:
        logits = self.readout(self.states(batch.ids)[torch.arange(len(batch.ids)), batch.lengths - 1])
        return nn.functional.cross_entropy(logits, batch.targets), logits.argmax(dim=-1) == batch.targets

    def backend(self) -> Backend:
        return WordClassifier(self)


class WordBackend(Backend, Generic[N]):
    def __init__(self, module: N) -> None:
        self.module = module
        self.config = module.config

    @property
    def tasks(self) -> frozenset[str]:
        return frozenset({self.task, self.config.task})

    @property
    def facts(self) -> dict[str, str]:
        return super().facts | self.config.facts


class WordScorer(WordBackend[NextWord]):
    task = "causal"

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        parts = [(word_tokens(each.context, self.config), word_tokens(each.text, self.config)) for each in passages]
        fitting = [index for index, (context, text) in enumerate(parts) if len(context) + len(text) <= MAX_TOKENS]
        rows = [ids_of(parts[index][0] + parts[index][1]) for index in fitting]
        scores: list[Score | Unscorable] = [TOO_LONG] * len(passages)
        for row, logprobs in run_each(self.module.logprobs, rows, LOGITS_PER_BATCH // len(self.config.vocabulary)):
            index = fitting[row]
            scores[index] = score_of(passages[index], *parts[index], logprobs.tolist())
        return scores


class WordClassifier(WordBackend[Network]):
    task = "classification"

    def labels(self) -> Sequence[str]:
        return self.config.labels

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction | Unscorable]:
        if any(len(each) != 1 for each in inputs):
            raise Unsuitable("this classifier reads one text, not a pair")
        rows = [self.config.encode(split_words(text)) for (text,) in inputs]
        fitting = [index for index, row in enumerate(rows) if len(row) - 1 <= MAX_TOKENS]
        predictions: list[Prediction | Unscorable] = [TOO_LONG] * len(inputs)
        for row, logits in run_each(self.module, [rows[index] for index in fitting]):
            chances = dict(zip(self.labels(), torch.softmax(logits[-1].double(), dim=0).tolist(), strict=True))
            predictions[fitting[row]] = Prediction(max(chances, key=chances.__getitem__), chances)
        return predictions


def _following(ids: Tensor) -> Tensor:
    """The id after each position. The boundary pads a row, so it follows the last word."""
    return nn.functional.pad(ids[:, 1:], (0, 1), value=BOUNDARY_ID)
