"""`@wug.pairs(...)` and the like: every kind as a decorator on a function that yields its cases."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import pytest

from wug.checks.expectation import Expectation, Rules
from wug.checks.kind import KINDS
from wug.core.errors import Location, WugError
from wug.core.keys import Keys
from wug.plugin.items import PART, default_capability
from wug.plugin.running import run
from wug.specs.compiler import compile_test


def decorator_for(kind: str) -> Callable[..., Any]:
    try:
        KINDS[kind]
    except WugError as error:
        raise AttributeError(f"module 'wug' has no attribute {kind!r} ({error})") from None

    def decorator(function: Callable[..., Any] | None = None, /, **keys: Any) -> Any:
        return partial(decorator, **keys) if function is None else _declare(function, {"kind": kind, **keys})

    decorator.__name__, decorator.__doc__ = kind, KINDS[kind].check.__doc__
    return decorator


def _declare(function: Callable[..., Any], keys: dict[str, Any]) -> Callable[..., None]:
    signature = inspect.signature(function)
    tests = _compile(function, keys, function)
    is_split = tests[0].split is not None
    added = [name for name in ("model", "request", *[PART] * is_split) if name not in signature.parameters]

    @wraps(function)
    def test(*instance: Any, **fixtures: Any) -> None:
        __tracebackhide__ = True
        draw = None
        if signature.parameters and not is_split:
            own = {name: value for name, value in fixtures.items() if name not in added}
            draw = _compile(function, keys, partial(function, *instance, **own))[0].draw
        run(fixtures["request"].node, fixtures["model"], draw)

    extra = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in added]
    vars(test).update(__signature__=signature.replace(parameters=[*signature.parameters.values(), *extra]))
    vars(test).update(wug_tests=tests, wug_takes_arguments=bool(signature.parameters))
    return pytest.mark.parametrize(PART, tests, ids=[each.split for each in tests])(test) if is_split else test


def _compile(function: Callable[..., Any], keys: dict[str, Any], cases: Callable[[], Any]) -> list[Expectation]:
    """A mistake in the keys becomes a test that errors, so that the rest of the module still runs."""
    code = inspect.unwrap(function).__code__
    location = Location(Path(code.co_filename).absolute(), code.co_firstlineno)
    given = {"name": function.__name__, "about": inspect.getdoc(function) or "", **keys}
    capability = given.pop("capability", None) or default_capability(location.path)
    kind = KINDS[keys["kind"]]
    try:
        if "cases" in keys and inspect.isgeneratorfunction(function):
            raise WugError("give cases either by `cases` or by yielding them, not both", location)
        takes_rows = (
            inspect.isgeneratorfunction(function) or keys.keys() & kind.templates or (kind.forms and all(kind.forms))
        )
        if "cases" not in keys and takes_rows:
            if "split_by" in keys and inspect.signature(function).parameters:
                raise WugError(
                    "`split_by` needs the cases at collection, so the function cannot take fixtures", location
                )
            given["cases"] = cases
        return compile_test(given, lambda _: location, capability=capability)
    except WugError as error:
        return [
            Expectation(capability, function.__name__, None, location, kind, Keys(), Rules(), partial(_raise, error))
        ]


def _raise(error: WugError, seed: int) -> Any:
    raise error
