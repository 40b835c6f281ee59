"""Settling which tests run: each once, under its marks, with those that the baseline misses."""

import re
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from wug.core.errors import WugError
from wug.gate.baseline import REGRESSION
from wug.gate.results import Record, read_results
from wug.plugin.collection import SPECS, SUITE, SpecFile, WithSpecs
from wug.plugin.fixtures import CHOICE, NO_MODEL, choice_of
from wug.plugin.items import is_declared, parameters, test_of
from wug.plugin.options import options_of
from wug.report.text import printable
from wug.specs.files import refuse_duplicates

ON_REQUEST = "analysis"
"""Tests with this mark take minutes, so they run only when `-m` names it or their file is named."""
COLLECTED = pytest.StashKey[set[Path]]()


class GoneTest(pytest.Item):
    """A test that ran in the baseline, and that its file no longer holds."""

    def __init__(self, *, earlier: Record, **keys: Any) -> None:
        super().__init__(**keys)
        self.earlier = earlier

    def runtest(self) -> None:
        if not options_of(self.config).update_baseline:
            cause = "it ran in the baseline, and no longer exists; if that is meant, run --update-baseline"
            pytest.fail(printable(f"{self.earlier.file}: {self.earlier.id}: {REGRESSION}{cause}"), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.config.rootpath / self.earlier.file, 0, self.name


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "capability(name): the capability that a model test belongs to")
    config.addinivalue_line("markers", f"{ON_REQUEST}: looks inside the model; runs only when selected")
    config.stash[COLLECTED] = set()


def pytest_collectstart(collector: pytest.Collector) -> None:
    if isinstance(collector, pytest.Module):
        collector.config.stash[COLLECTED].add(collector.path)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> Generator[None]:
    config = session.config
    items[:] = _once_each(items)
    tests = {item: test for item in items if (is_declared(item) or choice_of(item)) and (test := test_of(item))}
    try:
        for choice in {choice_of(item) and parameters(item).get(CHOICE) for item in tests}:
            own = (test for item, test in tests.items() if (choice_of(item) and parameters(item).get(CHOICE)) == choice)
            refuse_duplicates((test.id, test.location) for test in own)
    except WugError as error:
        raise pytest.UsageError(str(error)) from None
    for mark in {mark for test in tests.values() for mark in test.rules.marks or ()} - {"skip", "xfail", ON_REQUEST}:
        config.addinivalue_line("markers", f"{mark}: from a spec")
    for item, test in tests.items():
        for mark in test.rules.marks or ():
            item.add_marker(mark)
    items += _gone(session, {test.id for item in items if (test := test_of(item))})
    yield
    asked = ON_REQUEST in re.findall(r"\w+", config.option.markexpr)
    if unasked := [item for item in items if not asked and _is_on_request(item)]:
        config.hook.pytest_deselected(items=unasked)
        items[:] = [item for item in items if not _is_on_request(item)]
    if not (options_of(config).models or config.option.collectonly) and any(map(_needs_choice, items)):
        raise pytest.UsageError(NO_MODEL)


def _needs_choice(item: pytest.Item) -> bool:
    return CHOICE in getattr(item, "fixturenames", ()) and not item.get_closest_marker("skip")


def _is_on_request(item: pytest.Item) -> bool:
    named = item.session.isinitpath(item.path) or (
        item.path.parent.name == ON_REQUEST and item.session.isinitpath(item.path.parent)
    )
    return bool(is_declared(item) and item.get_closest_marker(ON_REQUEST)) and not named


def _once_each(items: list[pytest.Item]) -> list[pytest.Item]:
    """A spec may be reached both by its name and through `modeltests`, where the user's fixtures are."""
    kept: dict[object, pytest.Item] = {}
    for item in items:
        key = (item.path.resolve(), item.name) if isinstance(item.parent, SpecFile) else item
        if key not in kept or item.getparent(WithSpecs):
            kept[key] = item
    return list(kept.values())


def _gone(session: pytest.Session, present: set[str]) -> list[pytest.Item]:
    """The baseline's tests that this run would have found, if they still existed."""
    config, options = session.config, options_of(session.config)
    if (
        session.testsfailed
        or getattr(config.option, "lf", False)
        or not (options.baseline_path and options.baseline_path.exists())
    ):
        return []
    named = [(config.invocation_params.dir / each).resolve() for each in config.args if "::" not in each]
    named += [each.parent / SPECS for each in named if each.name == SUITE]
    gone = {}
    for record in options.baseline.records if options.baseline else read_results(options.baseline_path).tests:
        path = config.rootpath / record.file
        looked_for = any(map(path.resolve().is_relative_to, named))
        if record.id not in present and looked_for and (path in config.stash[COLLECTED] or not path.exists()):
            name = printable(record.id)
            gone[name] = GoneTest.from_parent(session, name=name, nodeid=f"{record.file}::{name}", earlier=record)
    return list(gone.values())
