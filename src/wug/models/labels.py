"""Class names: where a model's come from, and which task they show it to be for."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from wug.core.errors import Unloadable

TASK_LABELS = {
    "sentiment": {"positive", "negative"},
    "nli": {"entailment"},
    "paraphrase": {"paraphrase", "duplicate", "equivalent"},
}


def normal_label(label: object) -> str:
    return str(label).strip().lower()


def labels_of(config: Mapping[str, Any], given: Sequence[str] | None) -> tuple[str, ...]:
    """The classes in index order. Placeholder names are refused: a guess at their order would be silently wrong."""
    stated = {int(index): name for index, name in (config.get("id2label") or {0: "LABEL_0", 1: "LABEL_1"}).items()}
    if given and len(given) != len(stated):
        raise Unloadable(f"--model-labels names {len(given)} classes, but the model has {len(stated)}")
    labels = tuple(map(normal_label, given or [stated[index] for index in sorted(stated)]))
    if not given and any(re.fullmatch(r"label_\d+", label) for label in labels):
        raise Unloadable("the model calls its classes LABEL_0, ...; name them in index order with --model-labels=A,B")
    return labels


def tasks_of(labels: Sequence[str] | None) -> frozenset[str]:
    """The tasks that these labels suit. A model with unknown labels may be for any."""
    return frozenset(task for task, telling in TASK_LABELS.items() if labels is None or telling & set(labels))


def classifier_tasks(stated: str | None, labels: Sequence[str] | None) -> frozenset[str]:
    """The task that the user states overrules what the labels suggest."""
    suited = frozenset() if stated in TASK_LABELS else tasks_of(labels)
    return suited | {"classification", stated or "classification"}
