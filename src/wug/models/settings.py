"""How a model is to be loaded: the `--model-*` options, and the keywords of `wug.load_model`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from wug.core.errors import unknown


@dataclass(frozen=True)
class Settings:
    revision: str | None = None
    device: str | None = None
    """None takes the best one present."""
    dtype: str = "float32"
    task: str | None = None
    """None takes the one that the checkpoint states."""
    labels: tuple[str, ...] | None = None
    """Class names in index order."""
    prompt: str | None = None
    """What turns a generative model into a classifier or a question answerer."""
    trust_remote_code: bool = False
    allow_pickle: bool = False

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        known = [field.name for field in fields(cls)]
        for name in given.keys() - known:
            raise unknown("model setting", name, known)
        labels = given.get("labels")
        labels = labels.split(",") if isinstance(labels, str) else labels
        return cls(**{**given, "labels": None if labels is None else tuple(labels)})
