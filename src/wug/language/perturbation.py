"""How a perturbation is declared, named in a spec, and applied with a seed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, TypeVar

from pydantic_core import core_schema

from wug.core.errors import WugError
from wug.core.keys import keys_of, listed, validate
from wug.core.registry import Registry

F = TypeVar("F", bound=Callable[..., str | None])

ATTEMPTS_PER_VARIANT = 10
PERTURBATIONS: Registry[Callable[..., str | None]] = Registry("perturbation", "wug.language.perturbations")


def perturbation(function: F) -> F:
    """Declare `function(text, rng, *, ...)` as a perturbation. It returns the new text, or None if it does not apply.

    Its keyword-only parameters are its keys in a spec: `perturb: {NAME: {KEY: VALUE}}`.
    """
    PERTURBATIONS[function.__name__] = function
    return function


@dataclass(frozen=True)
class Perturb:
    """The value of a `perturb` key: one perturbation, or a list of them applied in turn."""

    steps: tuple[Callable[[str, Random], str | None], ...]
    description: str

    @classmethod
    def parse(cls, given: Any) -> "Perturb":
        steps, descriptions = [], []
        for step in listed(given):
            if isinstance(step, Mapping) and len(step) == 1:
                [(name, keys)] = step.items()
            else:
                name, keys = step, {}
            if not (isinstance(name, str) or callable(name)) or not isinstance(keys, Mapping):
                raise WugError("write a perturbation as NAME, or as {NAME: {KEY: VALUE}}")
            function = PERTURBATIONS[name] if isinstance(name, str) else name
            steps.append(partial(function, **dict(validate(keys_of(function), keys))))
            descriptions.append(function.__name__ + (f" {dict(keys)}" if keys else ""))
        return cls(tuple(steps), ", ".join(descriptions))

    def variants(self, text: str, count: int, seed: int) -> list[str]:
        """Up to `count` different texts, none of them the original. They depend on the text and the seed alone."""
        rng = Random(f"{seed}/{text}")
        found: dict[str, None] = {}
        for _ in range(count * ATTEMPTS_PER_VARIANT):
            changed = text
            for step in self.steps:
                changed = step(changed, rng) or changed
            if changed != text:
                found[changed] = None
            if len(found) == count:
                break
        return list(found)

    def __str__(self) -> str:
        return self.description

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            cls.parse, core_schema.any_schema(), serialization=core_schema.to_string_ser_schema(when_used="always")
        )
