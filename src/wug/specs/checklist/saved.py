"""CheckList's tests, as found in the description of a saved suite."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wug.core.errors import Location, WugError
from wug.specs.checklist.inert import Made, read_pickle

TEST_TYPES = {f"checklist.test_types.{name}" for name in ("MFT", "INV", "DIR")}
MAX_WRAPPERS = 4
MAX_DEPTH = 4
MAX_VALUES = 5_000_000
"""In one suite. A pickle can name one list many times, so its size on disk bounds nothing."""


class Untranslatable(Exception):
    """Why a test cannot become a spec."""


@dataclass(frozen=True)
class Expectation:
    name: str
    """`eq`, `inv` or `monotonic`."""
    arguments: dict[str, Any]


class Budget:
    def __init__(self) -> None:
        self._left = MAX_VALUES

    def plain(self, value: Any, depth: int = 0) -> Any:
        """Texts, numbers, and lists or tuples of them, with NumPy's turned into Python's."""
        self._left -= 1 + (len(value) // 100 if isinstance(value, str) else 0)
        if self._left < 0:
            raise WugError(f"a saved suite may hold at most {MAX_VALUES:,} texts and labels")
        if isinstance(value, Made):
            value = _from_numpy(value)
        if isinstance(value, list | tuple) and depth < MAX_DEPTH:
            return type(value)(self.plain(each, depth + 1) for each in value)
        if not isinstance(value, str | int | float | None):
            raise Untranslatable("its data are not texts, pairs of texts and labels")
        return value


@dataclass(frozen=True)
class SavedTest:
    name: str
    capability: str
    attributes: dict[str, Any]
    budget: Budget

    def __getitem__(self, attribute: str) -> Any:
        return self.budget.plain(self.attributes.get(attribute))

    def expectation(self) -> Expectation:
        """CheckList's own expectations are known by their file, their name and what they close over."""
        function = self.attributes.get("expect")
        for _ in range(MAX_WRAPPERS):
            name, closure = _own_function(function)
            match name, sorted(closure):
                case "expect" | "expect_fn", ["fn"]:
                    function = closure["fn"]
                    continue
                case "ret_fn", ["val"]:
                    called = "eq"
                case "expect", ["tolerance"]:
                    called = "inv"
                case "expect", ["increasing", "keep_label", "tolerance"]:
                    called = "monotonic"
                case _:
                    break
            return Expectation(called, {key: self.budget.plain(value) for key, value in closure.items()})
        raise Untranslatable("its expectation is a function of its own, or combines or slices several")


def saved_tests(path: Path) -> list[SavedTest]:
    """The tests of a saved `TestSuite`, or the one in a saved test."""
    root, budget = read_pickle(path), Budget()
    if isinstance(root, Made) and root.name in TEST_TYPES:
        name = _entries(root.state).get("name")
        tests, info = {name if isinstance(name, str) else path.stem: root}, {}
    elif isinstance(root, Made) and root.name == "checklist.test_suite.TestSuite":
        tests, info = (_entries(_entries(root.state).get(part)) for part in ("tests", "info"))
    else:
        raise WugError("this pickle holds no CheckList suite or test", Location(path))

    found = []
    for name, test in tests.items():
        attributes = _entries(test.state) if isinstance(test, Made) and test.name in TEST_TYPES else {}
        capability = _entries(info.get(name)).get("capability") or attributes.get("capability")
        found.append(SavedTest(name, capability if isinstance(capability, str) else "CheckList", attributes, budget))
    return found


def _entries(value: Any) -> dict[str, Any]:
    return value.entries if isinstance(value, Made) else value if isinstance(value, dict) else {}


def _own_function(function: Any) -> tuple[str, dict[str, Any]]:
    """The name and closure of a function from checklist/expect.py. Any other has no name."""
    match function:
        case Made(args=(Made(args=(*code, tuple(free), tuple())), _, str(name), _, tuple(cells), *_)):
            own = any(isinstance(part, str) and re.search(r"checklist[/\\]expect\.py$", part) for part in code)
            contents = [cell.args[0] for cell in cells if isinstance(cell, Made) and cell.args]
            if own and len(free) == len(contents) and all(isinstance(each, str) for each in free):
                return name, dict(zip(free, contents, strict=True))
    return "", {}


def _from_numpy(made: Made) -> Any:
    match made:
        case Made(name, args=(Made() as dtype, bytes(raw))) if name.endswith("multiarray.scalar"):
            return next(iter(_decoded(dtype, raw)), made)
        case Made(name, state=(_, (_,), Made() as dtype, _, bytes(raw))) if name.endswith("multiarray._reconstruct"):
            return _decoded(dtype, raw) or made
        case Made("dill._dill._create_array", args=(_, _, (_, (_,), Made() as dtype, _, bytes(raw)), *_)):
            return _decoded(dtype, raw) or made
    return made


def _decoded(dtype: Made, raw: bytes) -> list[Any]:
    match dtype:
        case Made(args=(str(code), *_), state=(_, "<" | ">" | "|" as order, *_)) if re.fullmatch(r"[biufU]\d+", code):
            try:
                return list(np.frombuffer(raw, order + code).tolist())
            except (TypeError, ValueError, SystemError):
                pass
    return []
