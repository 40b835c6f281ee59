"""Plain Python functions as models."""

import numbers
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from wug.core.errors import WugError
from wug.models.abilities import Backend, Completion, Passage, Prediction, Prompt, Score, Unscorable
from wug.models.embedding import unit_embedding
from wug.models.labels import classifier_tasks, normal_label
from wug.models.prompted import prompted
from wug.models.settings import Settings
from wug.models.task_abilities import Embedding, Entities, Entity, Extract


class Function(Backend):
    def __init__(self, function: Callable[..., Any], settings: Settings, batched: bool) -> None:
        self.task = settings.task or "classification"
        self._function = function
        self._batched = batched
        self._labels = settings.labels and [normal_label(label) for label in settings.labels]

    def call(self, inputs: Sequence[tuple[str, ...]]) -> list[Any]:
        if not self._batched:
            return [self._function(*each) for each in inputs]
        outputs = list(self._function([each[0] if len(each) == 1 else each for each in inputs]))
        if len(outputs) != len(inputs):
            raise WugError(f"the function gave {len(outputs)} results for {len(inputs)} inputs")
        return outputs


class ClassifyingFunction(Function):
    """Returns a label, a mapping from labels to probabilities, or probabilities in the order of `labels`."""

    @property
    def tasks(self) -> frozenset[str]:
        return classifier_tasks(self.task, self._labels)

    def labels(self) -> Sequence[str] | None:
        return self._labels or None

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction]:
        return [self._prediction(output) for output in self.call(inputs)]

    def _prediction(self, output: Any) -> Prediction:
        if isinstance(output, str):
            prediction = Prediction(normal_label(output), {})
        else:
            if not isinstance(output, Mapping):
                if not (self._labels and hasattr(output, "__len__") and len(output) == len(self._labels)):
                    raise WugError(
                        f"the function returned {output!r:.60}; a classifier returns a label, a mapping from labels to "
                        "probabilities, or one probability for each of `labels`. A scorer needs task='causal'"
                    )
                output = dict(zip(self._labels, output, strict=True))
            probabilities = {normal_label(label): float(value) for label, value in output.items()}
            if not probabilities or any(value < 0 or value > 1 + 1e-6 for value in probabilities.values()):
                raise WugError(f"the function returned {output!r:.60}, which are not probabilities")
            prediction = Prediction(max(probabilities, key=probabilities.__getitem__), probabilities)
        if self._labels and prediction.label not in self._labels:
            raise WugError(f"the function returned {prediction.label!r}, which is not among its labels")
        return prediction


class ScoringFunction(Function):
    """Returns the natural-log probability of a whole text."""

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        whole = [each for each in passages if not (each.span or each.chat)]
        totals = dict(zip(whole, self.call([(each.context + each.text,) for each in whole]), strict=True))
        contexts = list({each.context for each in whole if each.context})
        given = dict(zip(contexts, self.call([(context,) for context in contexts]) if contexts else (), strict=True))
        for total in totals.values():
            if not (isinstance(total, numbers.Real) or getattr(total, "ndim", None) == 0):
                raise WugError(f"the function returned {total!r:.60}, not a log-probability")
        return [
            Score((float(totals[each]) - float(given.get(each.context, 0)),), (0,), open_ended=self.task == "causal")
            if each in totals
            else Unscorable("a function scores only whole texts")
            for each in passages
        ]


class GeneratingFunction(Function):
    """Returns the reply to a prompt."""

    @property
    def tasks(self) -> frozenset[str]:
        return super().tasks | {"chat"}

    def complete(self, prompts: Sequence[Prompt]) -> list[Completion]:
        replies = self.call([(prompt.text,) for prompt in prompts])
        for reply in replies:
            if not isinstance(reply, str):
                raise WugError(f"the function returned {reply!r:.60}, not text")
        return [Completion(reply) for reply in replies]


class TaggingFunction(Function):
    """Returns `(start, end, label)` for each entity, in characters."""

    def entity_labels(self) -> Sequence[str] | None:
        return self._labels or None

    def tag(self, texts: Sequence[str]) -> list[Entities]:
        return list(map(_entities, texts, self.call([(text,) for text in texts])))


class ExtractingFunction(Function):
    """Takes a question and a context, and returns the answer, or a mapping with the key `answer`."""

    def extract(self, inputs: Sequence[tuple[str, ...]]) -> list[Extract]:
        answers: list[Any] = [each.get("answer") if isinstance(each, Mapping) else each for each in self.call(inputs)]
        for answer in answers:
            if not isinstance(answer, str):
                raise WugError(f"the function returned {answer!r:.60}, not an answer's text")
        return list(map(Extract, answers))


class EmbeddingFunction(Function):
    """Returns a vector."""

    @property
    def tasks(self) -> frozenset[str]:
        return super().tasks | {"paraphrase"}

    def embed(self, texts: Sequence[str]) -> list[Embedding | Unscorable]:
        outputs = self.call([(text,) for text in texts])
        try:
            vectors = np.array([np.asarray(each) for each in outputs], dtype=float)
            if vectors.ndim != 2:
                raise ValueError
        except (TypeError, ValueError):
            raise WugError(f"the function must return vectors of one length, not {outputs[0]!r:.60}") from None
        return list(map(unit_embedding, vectors))


def _entities(text: str, output: Any) -> Entities:
    try:
        spans = sorted(
            (operator.index(start), operator.index(end), normal_label(label)) for start, end, label in output
        )
    except (TypeError, ValueError):
        raise WugError(f"the function returned {output!r:.60}, not a list of (start, end, label)") from None
    if not all(0 <= start < end <= len(text) for start, end, _ in spans):
        raise WugError(f"the function returned a span that is empty or lies outside {text!r:.60}")
    return Entities(tuple(Entity(start, end, label, text[start:end]) for start, end, label in spans))


FUNCTIONS = {
    "causal": ScoringFunction,
    "masked": ScoringFunction,
    "generation": GeneratingFunction,
    "chat": GeneratingFunction,
    "ner": TaggingFunction,
    "qa": ExtractingFunction,
    "embedding": EmbeddingFunction,
}


def from_function(function: Callable[..., Any], settings: Settings, *, batched: bool) -> Backend:
    if settings.prompt:
        return prompted(GeneratingFunction(function, settings, batched), settings)
    return FUNCTIONS.get(settings.task or "", ClassifyingFunction)(function, settings, batched)
