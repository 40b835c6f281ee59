"""The predicted label is among those given."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from wug.checks.kind import kind
from wug.core.cases import TOLERANCE, Case, Judgement, Outcome
from wug.core.errors import WugError, unknown
from wug.core.keys import Many, Share
from wug.models.abilities import Classifier, Prediction, Unscorable
from wug.models.labels import normal_label
from wug.models.model import Model

INPUTS = (("text",), ("premise", "hypothesis"))
NON_ENTAILMENT = frozenset({"non-entailment", "non_entailment", "not_entailment", "not-entailment", "not entailment"})
LEAST_PROBABILITY = 1e-300

Band = tuple[Share, Share]


def inputs_of(case: Case) -> tuple[str, ...]:
    return tuple(case.fields[name] for form in INPUTS for name in form if name in case.fields)


def renamed(cases: Sequence[Case], *, labels: dict[str, str] | None = None) -> Iterator[Case]:
    names = {normal_label(old): normal_label(new) for old, new in (labels or {}).items()}
    for case in cases:
        expected = [names.get(each, each) for each in map(normal_label, case.fields["label"])]
        yield Case({**case.fields, "label": expected}, case.slots, case.shared)


@kind(*[(*form, "label") for form in INPUTS], types={"label": Many[str]}, expand=renamed, screenable=True)
def label(model: Model, cases: Sequence[Case], *, neutral: Band | None = None) -> Iterator[Judgement]:
    """The predicted label is among those given."""
    known = model.ability(Classifier).labels()
    band = neutral if neutral and "neutral" not in (known or ()) else None
    if known is not None:
        if "entailment" not in known and any(NON_ENTAILMENT.intersection(case.fields["label"]) for case in cases):
            raise WugError(f"the model's labels ({', '.join(known)}) lack entailment; add `task: nli` to skip it")
        for expected in dict.fromkeys(tuple(case.fields["label"]) for case in cases):
            if not _accepted(expected, [*known, *(["neutral"] if band else [])]):
                hint = " (`neutral: [0.33, 0.67]` gives a two-class model one)" if expected[0] == "neutral" else ""
                raise WugError(f"the model cannot pass: {unknown('label', expected[0], known)}{hint}")
    for case, prediction in zip(cases, model.predict(map(inputs_of, cases)), strict=True):
        yield _judge(case, prediction, band)


def banded(prediction: Prediction, band: Band) -> tuple[str, float]:
    """The label when the middle of a two-class model's range is neutral, and the distance to the nearest edge."""
    if len(prediction.probabilities) != 2:
        raise WugError("`neutral` needs a model that gives the probabilities of two classes")
    if band[0] > band[1]:
        raise WugError("`neutral` is [lowest, highest]")
    low, high = sorted(prediction.probabilities, key=lambda name: name == "positive")
    share = prediction.probabilities[high]
    distance = min(abs(safe_log(share) - safe_log(1 - share) - safe_log(edge) + safe_log(1 - edge)) for edge in band)
    return low if share < band[0] else high if share > band[1] else "neutral", distance


def _judge(case: Case, prediction: Prediction | Unscorable, band: Band | None) -> Judgement:
    inputs, expected = inputs_of(case), case.fields["label"]
    shown: dict[str, Any] = {"expected": " or ".join(expected)}
    if isinstance(prediction, Unscorable):
        return Judgement(case, inputs, "unscorable", reason=prediction.reason, **shown)
    logs = {name: safe_log(probability) for name, probability in prediction.probabilities.items()}
    predicted, distance = banded(prediction, band) if band else (prediction.label, None)
    passes = bool(_accepted(expected, [predicted]))
    right = _accepted(expected, logs)
    if distance is None and 0 < len(right) < len(logs):
        distance = abs(max(logs[name] for name in right) - max(logs[name] for name in logs.keys() - right))
    outcome: Outcome = "tie" if distance is not None and distance <= TOLERANCE else "pass" if passes else "fail"
    margin = distance if passes or distance is None else -distance
    return Judgement(case, inputs, outcome, tuple(logs.values()), margin, predicted, **shown)


def _accepted(expected: Collection[str], labels: Collection[str]) -> set[str]:
    """Non-entailment stands for neutral and contradiction, merged after the argmax."""
    merged = NON_ENTAILMENT | {"neutral", "contradiction"} if not NON_ENTAILMENT.isdisjoint(expected) else ()
    return {name for name in labels if name in expected or name in merged}


def safe_log(probability: float) -> float:
    return math.log(max(probability, LEAST_PROBABILITY))
