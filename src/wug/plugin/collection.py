"""Collecting YAML specs as pytest modules, so that fixtures, marks, Allure and xdist need nothing special."""

import types
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pytest

from wug.checks.expectation import Expectation
from wug.core.errors import WugError
from wug.plugin.running import run
from wug.report.text import printable, printable_lines
from wug.specs.files import SUFFIXES, load_spec, spec_files

SUITE, SPECS = "modeltests", "specs"


class SpecFile(pytest.Module):
    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        try:
            tests = load_spec(self.path)
        except WugError as error:
            raise self.CollectError(printable_lines(str(error))) from None
        module = types.ModuleType(self.path.stem)
        for test in tests:
            name = printable(test.title).replace("::", ":")
            while hasattr(module, name) or name.startswith(("pytest", "setup", "teardown", "setUp", "tearDown")):
                name = f"_{name}"
            setattr(module, name, _as_function(test))
        self.obj = module
        return super().collect()

    def _getobj(self) -> types.ModuleType:
        return types.ModuleType(self.path.stem)

    def funcnamefilter(self, name: str) -> bool:
        return True


class WithSpecs(pytest.Directory):
    """The specs go beneath `modeltests`, so that a `model` fixture overridden there serves them too."""

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        yield from super().collect()  # type: ignore[safe-super]
        for path in spec_files([self.path.parent / SPECS]):
            if not any(
                self.ihook.pytest_ignore_collect(collection_path=each, config=self.config) for each in _up(path)
            ):
                yield SpecFile.from_parent(self, path=path)


class SuiteFolder(WithSpecs, pytest.Dir):  # type: ignore[misc]
    pass


class SuitePackage(WithSpecs, pytest.Package):
    pass


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if path.name != SUITE or not (path.parent / SPECS).is_dir():
        return None
    return (SuitePackage if (path / "__init__.py").is_file() else SuiteFolder).from_parent(parent, path=path)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> SpecFile | None:
    """A YAML file that is named, or that lies in a named part of a `specs` folder. Other YAML is left alone."""
    if file_path.suffix.lower() in SUFFIXES and any(map(parent.session.isinitpath, _up(file_path))):
        return SpecFile.from_parent(parent, path=file_path)
    return None


def _up(path: Path) -> list[Path]:
    """The file and its folders, as far as a `specs` folder if there is one."""
    names = [folder.name for folder in path.parents]
    return [path, *path.parents[: names.index(SPECS) + 1 if SPECS in names else 0]]


def _as_function(test: Expectation) -> Callable[..., None]:
    def function(model: Any, request: pytest.FixtureRequest) -> None:
        __tracebackhide__ = True
        run(request.node, model)

    # pytest finds a test's file and line in its code.
    place: dict[str, Any] = {"co_filename": str(test.location.path), "co_firstlineno": test.location.line or 1}
    function.__code__ = function.__code__.replace(**place)
    function.wug_tests = [test]  # type: ignore[attr-defined]
    return function
