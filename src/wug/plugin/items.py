"""Which test a pytest item is. An id comes from names alone, so it is the same from every folder."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from wug.checks.expectation import Expectation, Rules
from wug.checks.kind import Kind, describe_plainly
from wug.core.errors import Location
from wug.core.keys import Keys
from wug.plugin.fixtures import CHOICE, choice_of
from wug.plugin.options import options_of

PART = "wug_part"
"""The parameter that holds one of the tests that a decorated function is split into."""
PYTHON = Kind("python", lambda model, cases: (), (), {}, None, describe_plainly, casewise=False)
TEST = pytest.StashKey[Expectation | None]()


def test_of(item: pytest.Item) -> Expectation | None:
    """The item's compiled test. A plain test that uses `model` gets one too, which has a single case."""
    if TEST not in item.stash:
        item.stash[TEST] = _find(item) if isinstance(item, pytest.Function) else None
    return item.stash[TEST]


def is_declared(item: pytest.Item) -> bool:
    """Whether it comes from a spec or a decorator."""
    return hasattr(getattr(item, "function", None), "wug_tests")


def model_name(item: pytest.Item) -> str:
    loaded = (getattr(item, "funcargs", None) or {}).get("model")
    choice = choice_of(item)
    return getattr(loaded, "name", None) or (choice.name if choice else "model")


def parameters(item: pytest.Item) -> dict[str, Any]:
    return dict(item.callspec.params) if hasattr(item, "callspec") else {}


def default_capability(path: Path) -> str:
    return path.stem.removeprefix("test_").replace("_", " ")


def _find(item: pytest.Function) -> Expectation | None:
    if is_declared(item):
        test: Expectation = parameters(item).get(PART) or item.function.wug_tests[0]
    elif "model" in item.fixturenames:
        location = Location(item.path, (item.location[1] or 0) + 1)
        name = item.originalname
        test = Expectation(
            default_capability(item.path), name, None, location, PYTHON, Keys(), Rules(), lambda seed: ()
        )
    else:
        return None
    name = f"{item.cls.__name__}.{test.name}" if item.cls else test.name
    marker = item.get_closest_marker("capability")
    return replace(test, name=name, split=_split(item, test), capability=marker.args[0] if marker else test.capability)


def _split(item: pytest.Function, test: Expectation) -> str | None:
    """The test's own split value and the user's parameters, but not the model."""
    if not parameters(item).keys() - {CHOICE, PART}:
        return test.split
    whole = item.callspec.id
    if len(options_of(item.config).models) > 1 and (choice := choice_of(item)):
        shown = choice.name.encode("unicode_escape").decode()
        whole = f"-{whole}-".replace(f"-{shown}-", "-", 1)[1:-1]
    return whole
