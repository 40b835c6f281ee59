"""Linguistic expectations about NLP models, as pytest tests."""

import importlib
from typing import Any

# Names load on first use, so that switching the plugin on costs an unrelated test run almost nothing.
_HOMES = {
    "Backend": "wug.models.abilities",
    "Case": "wug.core.cases",
    "Judgement": "wug.core.cases",
    "Measure": "wug.core.cases",
    "Model": "wug.models.model",
    "Note": "wug.core.cases",
    "TextCnn": "wug.models.inside.convolutions",
    "Unsuitable": "wug.core.errors",
    "WugError": "wug.core.errors",
    "adapter": "wug.loading",
    "judge_measures": "wug.checks.measures",
    "kind": "wug.checks.kind",
    "load_model": "wug.loading",
    "perturbation": "wug.language.perturbation",
    "wrap": "wug.loading",
    "wrap_recurrent": "wug.lab.own_network",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    """The public names, `strategies`, and one decorator for each kind of test."""
    if name in _HOMES:
        return getattr(importlib.import_module(_HOMES[name]), name)
    if name.startswith("_"):
        raise AttributeError(name)
    if name == "strategies":
        return importlib.import_module("wug.strategies")
    return importlib.import_module("wug.plugin.decorators").decorator_for(name)
