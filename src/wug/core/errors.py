"""The two ways in which wug declines: the input is wrong, or the model cannot take the test."""

import difflib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Location(NamedTuple):
    path: Path
    line: int | None = None

    def __str__(self) -> str:
        shown = os.path.relpath(self.path) if self.path.is_relative_to(Path.cwd()) else str(self.path)
        return f"{shown}:{self.line}" if self.line else shown


class WugError(Exception):
    """A fault that the user can mend. It is shown as one message, with no traceback."""

    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.location = location

    def __str__(self) -> str:
        return f"{self.location}: {self.message}" if self.location else self.message


class Unloadable(WugError):
    """The model itself cannot be used, so no test on it can run."""


class Unsuitable(Exception):
    """This test does not apply here, so it is skipped with this reason."""


@contextmanager
def located(location: Location | None) -> Iterator[None]:
    """Give this location to any error inside that has no better one."""
    try:
        yield
    except WugError as error:
        error.location = error.location or location
        raise


def unknown(what: str, name: str, known: Iterable[str], location: Location | None = None) -> WugError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = sorted(known)
    if nearest := difflib.get_close_matches(name, names, n=1):
        hint = f"did you mean {nearest[0]!r}?"
    else:
        hint = "choose from " + ", ".join(names[:30]) if names else "none is defined"
    return WugError(f"unknown {what} {name!r}; {hint}", location)


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional library."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise WugError(f"{error.name} is not installed; run: pip install 'pytest-wug[{extra}]'") from error
