"""English word lists, for `{lexicon: NAME}` in a spec and for perturbations. All are model-labelled."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from wug.core.errors import unknown


@cache
def lexicon(name: str) -> tuple[str, ...]:
    lists = read("lists")
    lists = lists | {"first_names": sorted(lists["female_names"] + lists["male_names"])}
    if name not in lists:
        raise unknown("lexicon", name, lists)
    return tuple(lists[name])


@cache
def read(file: str) -> Any:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load(files(__name__).joinpath(f"{file}.yaml").read_text("utf-8"), loader)
