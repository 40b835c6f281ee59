"""How a kind of test is declared: one decorated function."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import pydantic

from wug.core.cases import Case, Judgement, Measure, Note
from wug.core.figures import Figure
from wug.core.keys import Keys, keys_of
from wug.core.registry import Registry
from wug.models.model import Model

Finding = Judgement | Measure | Note | Figure
Check = Callable[..., Iterable[Finding]]
Expand = Callable[..., Iterable[Case | Note]]
Split = Callable[..., Iterable[tuple[str, Sequence[Case]]]]
Illustrate = Callable[..., Iterable[Figure]]
C = TypeVar("C", bound=Check)


def describe_plainly(judgement: Judgement) -> str:
    parts = [" | ".join(judgement.inputs)]
    if judgement.predicted is not None:
        parts.append(f"-> {judgement.predicted}")
    if judgement.expected is not None:
        parts.append(f"(expected {judgement.expected})")
    if judgement.reason:
        parts.append(f"({judgement.reason})")
    return "  ".join(parts)


@dataclass(frozen=True)
class Kind:
    name: str
    check: Check
    forms: Sequence[Sequence[str]]
    types: Mapping[str, Any]
    expand: Expand | None
    describe: Callable[[Judgement], str]
    casewise: bool
    split: Split | None = None
    illustrate: Illustrate | None = None
    screenable: bool = False

    @cached_property
    def options(self) -> type[Keys]:
        """The keys of this kind that are not templates."""
        parts = tuple(keys_of(each, without=("seed",)) for each in (self.check, self.expand, self.split) if each)
        return pydantic.create_model(self.name, __base__=parts) if len(parts) > 1 else parts[0]

    @cached_property
    def templates(self) -> list[str]:
        return list(dict.fromkeys(name.rstrip("?") for form in self.forms for name in form))

    @cached_property
    def shapes(self) -> dict[str, pydantic.TypeAdapter[Any]]:
        return {name: pydantic.TypeAdapter(self.types.get(name, str)) for name in self.templates}

    def parts(self, options: Keys) -> Iterable[tuple[str, Sequence[Case]]]:
        return self.split(**_arguments(self.split, options, 0)) if self.split else ()

    def pictures(self, model: Model, worst: Sequence[Judgement], options: Keys) -> Iterable[Figure]:
        return self.illustrate(model, worst, options) if self.illustrate else ()

    def expanded(self, cases: Sequence[Case], options: Keys, seed: int) -> Iterable[Case | Note]:
        return self.expand(cases, **_arguments(self.expand, options, seed)) if self.expand else cases

    def run(self, model: Model, cases: Sequence[Case], options: Keys, seed: int) -> Iterable[Finding]:
        return self.check(model, cases, **_arguments(self.check, options, seed))


KINDS: Registry[Kind] = Registry("kind", "wug.checks")


def kind(
    *forms: Sequence[str],
    name: str | None = None,
    types: Mapping[str, Any] | None = None,
    expand: Expand | None = None,
    describe: Callable[[Judgement], str] = describe_plainly,
    casewise: bool = True,
    split: Split | None = None,
    illustrate: Illustrate | None = None,
    screenable: bool = False,
) -> Callable[[C], C]:
    """Declare `check(model, cases, *, ...)` as a kind, usable in YAML and as the decorator `wug.NAME`.

    The check yields a `Judgement` for each case, and any `Measure`, `Note` or `Figure`. Its keyword-only parameters
    are the kind's keys, validated by their annotations; one named `seed` gets the run's seed.

    forms: each way to give a case, as the names of its templates, such as `("text",), ("premise", "hypothesis")`.
        A name that ends in `?` is optional. With no form, the kind takes no `cases` and makes its own.
    types: the shape of each template that is not one string, such as `Many[str]`.
    expand: `expand(cases, *, ...)` makes the final cases without a model, as a perturbation does. Its keyword-only
        parameters are keys too.
    describe: one failing case as a line of text.
    casewise: whether each case is judged alone, so that `--quick` may judge only some.
    split: `split(*, ...)` yields a name and its cases for each of several tests, as the suites in a glob. It serves
        the empty form `()`; if it yields nothing, the test's own templates give the cases.
    illustrate: `illustrate(model, worst, options)` yields figures of a failing test's worst judgements for a report.
    screenable: whether each case gives one judgement, whose margin moves smoothly with the scores, as `--screen` needs.
    """

    def register(check: C) -> C:
        called = name or check.__name__
        KINDS[called] = Kind(
            called, check, forms, types or {}, expand, describe, casewise, split, illustrate, screenable
        )
        return check

    return register


def _arguments(function: Callable[..., object], options: Keys, seed: int) -> dict[str, Any]:
    given = {**dict(options), "seed": seed}
    parameters = inspect.signature(function).parameters.values()
    return {each.name: given[each.name] for each in parameters if each.kind is each.KEYWORD_ONLY}
