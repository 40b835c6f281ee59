"""From whatever the user has to a `Model`."""

import importlib
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from wug.cluster import ClusterModel
from wug.core.errors import Unloadable
from wug.engine.cache import ScoreCache
from wug.lab.storage import lab_adapter
from wug.models import families
from wug.models.abilities import Backend
from wug.models.controls import control
from wug.models.estimators import estimator_adapter
from wug.models.functions import from_function
from wug.models.model import Model
from wug.models.predictions import predictions_adapter
from wug.models.served import served_adapter
from wug.models.settings import Settings

Adapter = Callable[[Any, Settings], Backend | None]
A = TypeVar("A", bound=Adapter)

FACTORY = re.compile(r"([\w.]+):(\w+)")
ADAPTERS: list[Adapter] = [served_adapter, predictions_adapter, estimator_adapter, control, lab_adapter]


def adapter(function: A) -> A:
    """Declare `function(source, settings)`, which returns a backend, or None for a source that is not its own.

    The source is what was given to `--model`, `wug.load_model` or `wug.wrap`. Later adapters are asked first.
    """
    ADAPTERS.insert(0, function)
    return function


def load_model(
    source: str | Path, *, score_cache: str | Path | None = None, cluster: str | None = None, **settings: Any
) -> Model:
    """A model from the Hub, a folder, a `module:factory` or a server.

    The keywords are the `--model-*` options. `score_cache` is a folder or "off"; by default, the user's cache folder.
    `cluster` is the address of a Dask scheduler.
    """
    name, chosen = str(source), Settings.of(settings)
    folder = Path(score_cache or platformdirs.user_cache_dir("wug")).expanduser()
    cache = None if score_cache == "off" else ScoreCache(folder)
    backend = _adapted(name, chosen)
    if backend is None and FACTORY.fullmatch(name) and not Path(name).exists():
        made = _call_factory(name)
        if isinstance(made, Model) and settings:
            raise Unloadable(f"{name} returns a finished model, so give it its {next(iter(settings))} there")
        backend = (wrap(*made, **settings) if isinstance(made, tuple) else wrap(made, **settings)).backend
    model = Model(name, backend or families.from_checkpoint(name, chosen), cache)
    return ClusterModel(model, cluster) if cluster else model


def wrap(
    model: Any, tokenizer: Any = None, *, name: str | None = None, batched: bool = False, **settings: Any
) -> Model:
    """The user's own model: a transformers model and its tokenizer, a pipeline, a function or a `Backend`.

    A function takes one input, or a list of them if it is `batched`. The other keywords are `task` and `labels`.
    """
    if isinstance(model, Model):
        return model
    if fixed := settings.keys() & {"device", "dtype", "revision"}:
        raise Unloadable(f"wug does not change a model that it is given, so it cannot set its {min(fixed)}")
    chosen = Settings.of(settings)
    backend = model if isinstance(model, Backend) else _adapted(model, chosen)
    if backend is None and hasattr(model, "tokenizer") and hasattr(getattr(model, "model", None), "config"):
        model, tokenizer = model.model, model.tokenizer
    if backend is None and hasattr(model, "config"):
        if tokenizer is None:
            raise Unloadable("a transformers model needs its tokenizer: wug.wrap(model, tokenizer)")
        model = getattr(model, "_orig_mod", model)  # What torch.compile wraps.
        model = model.get_base_model() if hasattr(model, "peft_config") and hasattr(model, "get_base_model") else model
        backend = families.from_module(model, tokenizer, chosen)
    if backend is None and not callable(model):
        raise Unloadable(f"cannot test a {type(model).__name__}; wrap a function that calls it")
    called = getattr(model, "name_or_path", None) or getattr(model, "__name__", type(model).__name__)
    return Model(name or called, backend or from_function(model, chosen, batched=batched))


def _adapted(source: Any, settings: Settings) -> Backend | None:
    return next((backend for adapt in ADAPTERS if (backend := adapt(source, settings))), None)


def _call_factory(name: str) -> Any:
    module, function = name.split(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        factory = getattr(importlib.import_module(module), function)
    except (ImportError, AttributeError) as error:
        raise Unloadable(f"cannot load the model {name}: {error}") from None
    return factory()
