"""Fitted scikit-learn pipelines, and anything else with their `predict` and `classes_`."""

from collections.abc import Sequence
from typing import Any

from wug.core.errors import Unloadable
from wug.models.abilities import Backend, Prediction
from wug.models.labels import classifier_tasks, normal_label
from wug.models.settings import Settings


class Estimator(Backend):
    task = "classification"

    def __init__(self, estimator: Any, settings: Settings) -> None:
        classes = list(estimator.classes_)
        if settings.labels and len(settings.labels) != len(classes):
            raise Unloadable(f"labels names {len(settings.labels)} classes, but the estimator has {len(classes)}")
        self._estimator = estimator
        self._names = dict(zip(classes, map(normal_label, settings.labels or classes), strict=True))
        self._stated_task = settings.task

    @property
    def tasks(self) -> frozenset[str]:
        return classifier_tasks(self._stated_task, self.labels())

    def labels(self) -> Sequence[str]:
        return list(dict.fromkeys(self._names.values()))

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction]:
        texts = [each[0] if len(each) == 1 else each for each in inputs]
        # The label is `predict`'s own: with a tuned threshold, it is not the likeliest class.
        labels = [self._names[each] for each in self._estimator.predict(texts)]
        if not hasattr(self._estimator, "predict_proba"):
            return [Prediction(label, {}) for label in labels]
        return list(map(self._prediction, labels, self._estimator.predict_proba(texts).tolist()))

    def _prediction(self, label: str, row: list[float]) -> Prediction:
        # Of classes that share a name, the likeliest speaks for them.
        return Prediction(label, {name: value for value, name in sorted(zip(row, self._names.values(), strict=True))})


def estimator_adapter(source: Any, settings: Settings) -> Estimator | None:
    if not (hasattr(source, "fit") and hasattr(source, "predict") and hasattr(source, "get_params")):
        return None
    if not hasattr(source, "classes_"):
        raise Unloadable(f"this {type(source).__name__} has no classes_; it must be a classifier, and fitted")
    return Estimator(source, settings)
