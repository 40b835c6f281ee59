"""What the kinds for formal languages share: strings by size, and reading any model's verdict on one."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Any

from pydantic import Field

from wug.core.errors import Unsuitable, WugError, unknown
from wug.language.formal.blocks import Blocks
from wug.language.formal.language import Language
from wug.models.abilities import UNKNOWN_TOKEN, Classifier, Passage, Unscorable, first_refusal
from wug.models.labels import normal_label
from wug.models.model import Model
from wug.models.symbols import ACCEPT, REJECT, Array, Machine, Stepping, SymbolReader

Size = Annotated[int, Field(ge=0, le=2000)]
Sizes = tuple[Size, Size]
"""The least and the greatest."""
Draws = Annotated[int, Field(ge=1, le=10_000)]
Threshold = Annotated[float, Field(gt=0, lt=1)]

MAX_SYMBOLS = 5_000_000
"""In all the members of one test."""
CERTAIN = 1.0
"""The margin of a verdict that comes with no probability."""


def members_by_size(
    language: Language[Any], by: str | None, sizes: Sizes, per_size: int, seed: int
) -> Iterator[tuple[str, Random]]:
    """Distinct members, each with a generator of its own, so that widening the range keeps the earlier draws."""
    dimension, (least, most) = by or language.dimensions[0], sizes
    if dimension not in language.dimensions:
        raise unknown("measure of size", dimension, language.dimensions)
    largest = language.sample_by(dimension, most, Random(seed)) or ""
    per_size = 1 if isinstance(language, Blocks) else per_size
    if max(most, len(largest)) * (most - least + 1) * per_size > 2 * MAX_SYMBOLS:
        raise WugError(f"a test may have about {MAX_SYMBOLS:,} symbols in all; narrow `sizes` or lower `per_size`")
    found = False
    for size in range(least, most + 1):
        rng = Random(f"{seed}/{size}")
        for member in dict.fromkeys(language.sample_by(dimension, size, rng) for _ in range(per_size)):
            if member is not None:
                found = True
                yield member, Random(f"{seed}/{member}")
    if not found:
        raise WugError(f"this language has no string whose {dimension} is from {least} to {most}")


def symbol_reader(model: Model, language: Language[Any]) -> SymbolReader:
    reader = model.ability(SymbolReader)
    if missing := set(language.alphabet).difference(reader.alphabet):
        raise Unsuitable(f"a model of the symbols {reader.alphabet!r} cannot read {min(missing)!r}")
    return reader


def recurrent_machine(model: Model, language: Language[Any]) -> Machine:
    symbol_reader(model, language)
    return model.ability(Stepping).machine()


class Reading:
    """A model, as seen over the alphabet of one language.

    A language model of text gets the symbols with spaces between them, after `prompt`. Its probabilities are shared
    out among the alphabet and `end`, the text that stands for the end of a string.
    """

    def __init__(self, model: Model, language: Language[Any], prompt: str, end: str, label: str | None = None) -> None:
        self._model = model
        self._alphabet = language.alphabet
        self._prompt, self._end, self._label = prompt, end, label and normal_label(label)
        self.reader = symbol_reader(model, language) if model.can(SymbolReader) else None
        self.predicts_symbols = self.reader.predicts_symbols if self.reader else not model.can(Classifier)

    def next_logprobs(self, texts: Sequence[str]) -> Sequence["Array | Unscorable"]:
        """For each text, a row after each prefix. Its columns are the end, and then the language's alphabet."""
        if not self.predicts_symbols or not (self.reader or "causal" in self._model.backend.tasks):
            raise Unsuitable("this test needs a left-to-right language model")
        if not self.reader:
            return self._spelled_out(texts)
        columns = [0, *(self.reader.alphabet.index(symbol) + 1 for symbol in self._alphabet)]
        return [rows[:, columns] for rows in self.reader.read(texts)]

    def own_logprobs(self, texts: Sequence[str]) -> list["Array | Unscorable"]:
        """Those of each symbol of a text, and of its end."""
        columns = {symbol: column for column, symbol in enumerate(self._alphabet, start=1)}
        return [
            rows if isinstance(rows, Unscorable) else rows[range(len(rows)), [*map(columns.__getitem__, text), 0]]
            for text, rows in zip(texts, self.next_logprobs(texts), strict=True)
        ]

    def margins(self, texts: Sequence[str], threshold: float) -> list[float | Unscorable]:
        """By how many nats each text is accepted. A language model must give every symbol more than the threshold."""
        if self.predicts_symbols:
            own = self.own_logprobs(texts)
            return [each if isinstance(each, Unscorable) else float(each.min()) - math.log(threshold) for each in own]
        if self.reader:
            return [float(rows[-1, 1] - rows[-1, 0]) for rows in self.reader.read(texts)]
        return list(self._classified(texts))

    def _classified(self, texts: Sequence[str]) -> Iterator[float | Unscorable]:
        label, known = self._label or ACCEPT, self._model.ability(Classifier).labels()
        if self._label and known and label not in known:
            raise unknown("label", label, known)
        for prediction in self._model.predict((text,) for text in texts):
            if isinstance(prediction, Unscorable):
                yield prediction
                continue
            if not self._label and (ACCEPT not in known if known else prediction.label not in (ACCEPT, REJECT)):
                raise Unsuitable(f"this classifier does not answer {ACCEPT!r}; name the label that means so in `label`")
            if len(chances := prediction.probabilities) < 2 or label not in chances:
                yield CERTAIN if prediction.label == label else -CERTAIN
            else:
                rival = max(chance for name, chance in chances.items() if name != label)
                yield math.log(max(chances[label], 1e-300)) - math.log(max(rival, 1e-300))

    def _spelled_out(self, texts: Sequence[str]) -> list["Array | Unscorable"]:
        import numpy as np

        if self._end in self._alphabet or any(symbol.isspace() for symbol in self._alphabet):
            raise WugError(f"for a model of text, the alphabet may hold neither white space nor `end` ({self._end!r})")
        prefixes = list(dict.fromkeys(text[:length] for text in texts for length in range(len(text) + 1)))
        options = (self._end, *self._alphabet)
        contexts = (" ".join(filter(None, (self._prompt, *prefix))) for prefix in prefixes)
        scores = self._model.score(Passage(" " * bool(each) + x, context=each) for each in contexts for x in options)
        rows: dict[str, Array | Unscorable] = {}
        for prefix in prefixes:
            totals = []
            for score in [next(scores) for _ in options]:
                if isinstance(score, Unscorable):
                    rows[prefix] = score
                elif UNKNOWN_TOKEN in score.tokens:
                    rows[prefix] = Unscorable("the model's vocabulary lacks a symbol")
                else:
                    totals.append(score.total)
            if prefix not in rows:
                rows[prefix] = np.array(totals) - np.logaddexp.reduce(totals)
        along = ([rows[text[:length]] for length in range(len(text) + 1)] for text in texts)
        return [first_refusal(each) or np.array(each) for each in along]


def required(value: "Any | Unscorable") -> Any:
    """For the methods that cannot go on without an answer."""
    if isinstance(value, Unscorable):
        raise WugError(f"the model cannot take a string that this test needs: {value.reason}")
    return value
