"""Backends for networks over an alphabet. A text with other characters, such as English, skips its test."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from wug.core.errors import Unsuitable, WugError
from wug.lab.machine import as_logprobs
from wug.lab.network import run_each
from wug.lab.vocabulary import ids_of
from wug.models.abilities import Backend, Passage, Prediction, Score, Unscorable
from wug.models.symbols import ACCEPT, REJECT, Array, Machine
from wug.models.word_scores import Token, score_of


@dataclass
class SymbolBackend(Backend):
    module: Callable[[Tensor], Tensor]
    """From rows of ids, which start with a boundary and number the alphabet from 1, to logits at each position."""
    alphabet: str
    language: str | None
    about: dict[str, str]
    recurrent: Machine | None

    task = "symbol"
    requests_per_step = 8192

    @property
    def tasks(self) -> frozenset[str]:
        return frozenset({self.task, self.language or self.task})

    @property
    def facts(self) -> dict[str, str]:
        return super().facts | self.about

    def read(self, texts: Sequence[str]) -> list[Array]:
        self._require_own(texts)
        numbers = {symbol: number for number, symbol in enumerate(self.alphabet, start=1)}
        rows = [[0, *map(numbers.__getitem__, text)] for text in texts]
        outputs = {index: each.numpy() for index, each in run_each(lambda ids: as_logprobs(self.module(ids)), rows)}
        for index, each in outputs.items():
            if math.isnan(each.sum()):
                raise WugError(f"the model gave NaN on a string of {len(texts[index])} symbols")
        return [outputs[index] for index in range(len(texts))]

    def machine(self) -> Machine:
        if self.recurrent is None:
            raise Unsuitable("this model is not recurrent, so it has no state to show")
        return self.recurrent

    def _require_own(self, texts: Sequence[str]) -> None:
        if foreign := set("".join(texts)).difference(self.alphabet):
            raise Unsuitable(f"a model of the symbols {self.alphabet!r} cannot read {min(foreign)!r}")


class SymbolAcceptor(SymbolBackend):
    predicts_symbols = False

    def labels(self) -> list[str]:
        return [REJECT, ACCEPT]

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction]:
        if any(len(each) != 1 for each in inputs):
            raise Unsuitable("an acceptor reads one string, not a pair")
        chances = (np.exp(rows[-1]).tolist() for rows in self.read([text for (text,) in inputs]))
        return [Prediction(ACCEPT if yes > no else REJECT, {REJECT: no, ACCEPT: yes}) for no, yes in chances]


class SymbolPredictor(SymbolBackend):
    predicts_symbols = True

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        scores = []
        for passage, rows in zip(passages, self.read([each.context + each.text for each in passages]), strict=True):
            context, text = self._tokens(passage.context), self._tokens(passage.text)
            following = [*ids_of(context + text)[1:], 0]
            scores.append(score_of(passage, context, text, rows[np.arange(len(rows)), following].tolist()))
        return scores

    def _tokens(self, text: str) -> list[Token]:
        return [Token(self.alphabet.index(symbol) + 1, at, at + 1) for at, symbol in enumerate(text)]


def symbol_backend(
    module: Callable[[Tensor], Tensor],
    alphabet: str,
    outputs: int,
    machine: Machine | None,
    language: str | None,
    facts: dict[str, str],
) -> Backend:
    return (SymbolAcceptor if outputs == 1 else SymbolPredictor)(module, alphabet, language, facts, machine)
