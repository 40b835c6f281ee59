"""Plain Python functions as models."""

import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from wug.core.errors import WugError
from wug.models.abilities import Backend, Completion, Passage, Prediction, Prompt, Score, Unscorable
from wug.models.labels import TASK_LABELS, normal_label, tasks_of
from wug.models.settings import Settings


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
        return frozenset({self.task, "classification"}) | (
            set() if self.task in TASK_LABELS else tasks_of(self._labels)
        )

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

    def complete(self, prompts: Sequence[Prompt]) -> list[Completion]:
        replies = self.call([(prompt.text,) for prompt in prompts])
        for reply in replies:
            if not isinstance(reply, str):
                raise WugError(f"the function returned {reply!r:.60}, not text")
        return [Completion(reply) for reply in replies]


FUNCTIONS = {"causal": ScoringFunction, "masked": ScoringFunction, "generation": GeneratingFunction}


def from_function(function: Callable[..., Any], settings: Settings, *, batched: bool) -> Function:
    return FUNCTIONS.get(settings.task or "", ClassifyingFunction)(function, settings, batched)
