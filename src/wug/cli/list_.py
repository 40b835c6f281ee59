"""`wug list`."""

import inspect
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wug.cli.init import starter
from wug.report.text import printable


class Topic(StrEnum):
    capabilities = "capabilities"
    kinds = "kinds"
    perturbations = "perturbations"


def command(topic: Annotated[Topic | None, typer.Argument(help="By default, all three.")] = None) -> None:
    """Show the capabilities in specs/ (or those that come with wug), the kinds of test, and the perturbations."""
    sources = {Topic.capabilities: _capabilities, Topic.kinds: _kinds, Topic.perturbations: _perturbations}
    for each in [topic] if topic else Topic:
        rows = list(sources[each]())
        width = max((len(name) for name, _ in rows), default=0)
        typer.echo("\n".join([each.title(), *(printable(f"  {name:{width}}  {text}") for name, text in rows), ""]))


def _capabilities() -> Iterator[tuple[str, str]]:
    from wug.specs.files import load_spec, spec_files

    folder = Path("specs").absolute() if Path("specs").is_dir() else starter() / "specs"
    tests = [test for path in spec_files([folder]) for test in load_spec(path)]
    for capability in dict.fromkeys(test.capability for test in tests):
        own = [test for test in tests if test.capability == capability]
        marks = dict.fromkeys(mark for test in own for mark in test.rules.marks or ())
        yield capability, f"{len(own)} test{'s' * (len(own) != 1)}" + (f"; marks: {', '.join(marks)}" if marks else "")


def _kinds() -> Iterator[tuple[str, str]]:
    from wug.checks.kind import KINDS

    return ((name, _summary(kind.check)) for name, kind in KINDS.all().items())


def _perturbations() -> Iterator[tuple[str, str]]:
    from wug.language.perturbation import PERTURBATIONS

    return ((name, _summary(function)) for name, function in PERTURBATIONS.all().items())


def _summary(function: Callable[..., object]) -> str:
    text = inspect.getdoc(function) or inspect.getdoc(inspect.getmodule(function)) or ""
    return " ".join(text.partition("\n\n")[0].split())
