"""The `model` fixture."""

import gc
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from wug.core.errors import WugError
from wug.plugin.options import Choice, options_of

if TYPE_CHECKING:
    from wug.models.model import Model

CHOICE = "wug_model_choice"
NO_MODEL = "these tests need a model: give --model, set `model` in the ini file, or override the `model` fixture"


@pytest.fixture(scope="session")
def wug_model_choice(request: pytest.FixtureRequest) -> Choice:
    """Which `--model` is under test."""
    if not (choices := options_of(request.config).models):
        raise WugError(NO_MODEL)
    return choices[getattr(request, "param", 0)]


@pytest.fixture(scope="session")
def model(wug_model_choice: Choice, pytestconfig: pytest.Config) -> Iterator["Model"]:
    """The model named by --model. Override this fixture, and return `wug.wrap(...)`, to test your own."""
    from wug.loading import load_model

    options, choice = options_of(pytestconfig), wug_model_choice
    loaded = load_model(choice.source, score_cache=options.score_cache, cluster=options.cluster, **choice.settings)
    if choice.name != choice.source:
        loaded.name = choice.name
    yield loaded
    loaded.close()
    if len(options.models) > 1:
        gc.collect()


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    choices = options_of(metafunc.config).models
    if CHOICE in metafunc.fixturenames and len(choices) > 1:
        # pytest runs all the tests of one session-wide parameter together, so one model is in memory at a time.
        metafunc.parametrize(
            CHOICE, range(len(choices)), indirect=True, ids=[each.name for each in choices], scope="session"
        )


def choice_of(item: pytest.Item) -> Choice | None:
    """The `--model` that this item tests, unless its `model` is the user's own."""
    choices = options_of(item.config).models
    if not choices or CHOICE not in getattr(item, "fixturenames", ()):
        return None
    index: int = item.callspec.params.get(CHOICE, 0) if hasattr(item, "callspec") else 0
    return choices[index]
