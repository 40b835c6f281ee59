"""The small networks that studies train. Set WUG_NETWORKS to a folder, and each is trained only once."""

import os
from pathlib import Path
from typing import Any

from wug.checks.kind import KINDS
from wug.core.cases import Case, Judgement
from wug.core.keys import validate
from wug.lab.lesson import Request
from wug.lab.storage import is_lab_folder, load, save
from wug.lab.training import train
from wug.models.model import Model


def trained(cell: str, task: str, seed: int = 0, **options: int | str) -> Model:
    name = "-".join([cell, task, str(seed), *(f"{key}={value}" for key, value in sorted(options.items()))])
    folder = Path(kept, name) if (kept := os.environ.get("WUG_NETWORKS")) else None
    if folder and is_lab_folder(folder):
        return Model(name, load(folder).backend())
    network = train(Request(cell, task, seed, **options))
    if folder:
        save(network, folder)
    return Model(name, network.backend())


def judgements(kind: str, model: Model, **keys: Any) -> list[Judgement]:
    """Those of a test with these keys."""
    options = validate(KINDS[kind].options, keys)
    cases = [each for each in KINDS[kind].expanded([], options, 0) if isinstance(each, Case)]
    return [each for each in KINDS[kind].run(model, cases, options, 0) if isinstance(each, Judgement)]
