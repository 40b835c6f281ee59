"""How a perturbation is declared, named in a spec, and applied with a seed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Any, TypeVar

from pydantic_core import core_schema

from wug.core.errors import WugError
from wug.core.keys import keys_of, listed, validate
from wug.core.registry import Registry

F = TypeVar("F", bound=Callable[..., str | None])
Step = Callable[[str, Random], str | None]

ATTEMPTS_PER_VARIANT = 10
PERTURBATIONS: Registry[Callable[..., str | None]] = Registry("perturbation", "wug.language.perturbations")

_keys_of = cache(keys_of)


def perturbation(function: F) -> F:
    """Declare `function(text, rng, *, ...)` as a perturbation. It returns the new text, or None if it does not apply.

    Its keyword-only parameters are its keys in a spec: `perturb: {NAME: {KEY: VALUE}}`, or `{NAME: VALUE}` for the
    first of them.
    """
    PERTURBATIONS[function.__name__] = function
    return function


@dataclass(frozen=True)
class Perturb:
    """The value of a `perturb` key: one perturbation, or a list of them applied in turn."""

    steps: tuple[Step, ...]
    description: str

    @classmethod
    def parse(cls, given: Any) -> "Perturb":
        if isinstance(given, cls):
            return given
        if not (parsed := [_parse_step(step) for step in listed(given)]):
            raise WugError("the list of perturbations is empty")
        steps, descriptions = zip(*parsed, strict=True)
        return cls(steps, ", ".join(descriptions))

    def apply(self, text: str, rng: Random) -> str | None:
        """The changed text, or None unless every step applies: `[negate, typo]` must not yield a mere typo."""
        changed = text
        for step in self.steps:
            result = step(changed, rng)
            if not isinstance(result, str | None):
                raise WugError(f"the perturbation {self} must return a text or None, not {result!r:.80}")
            if not result or result == changed:
                return None
            changed = result
        return changed if changed != text else None

    def variants(self, text: str, count: int, seed: int) -> list[str]:
        """Up to `count` different texts, none of them the original. They depend on the text and the seed alone."""
        return [changed for (changed,) in self.joint_variants((text,), count, seed)]

    def joint_variants(self, texts: tuple[str, ...], count: int, seed: int) -> list[tuple[str, ...]]:
        """Like `variants`, for texts that belong together. Each gets the same draws, so a name changes alike in all."""
        source = "/".join((str(seed), *texts)).encode(errors="surrogatepass")
        found: dict[tuple[str, ...], None] = {}
        for attempt in range(count * ATTEMPTS_PER_VARIANT):
            changed = texts
            for position, step in enumerate(self.steps):
                draws, alone = b"%d/%d/%b" % (attempt, position, source), Perturb((step,), self.description)
                before, changed = changed, tuple(alone.apply(text, Random(draws)) or text for text in changed)
                if changed == before:
                    break
            else:
                if changed != texts:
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


def _parse_step(step: Any) -> tuple[Step, str]:
    name, given = next(iter(step.items())) if isinstance(step, Mapping) and len(step) == 1 else (step, {})
    if not (isinstance(name, str) or callable(name)):
        raise WugError("write a perturbation as NAME, {NAME: VALUE} or {NAME: {KEY: VALUE}}")
    function = PERTURBATIONS[name] if isinstance(name, str) else name
    keys = _keys_of(function)
    if not isinstance(given, Mapping):
        if not keys.model_fields:
            raise WugError(f"the perturbation {function.__name__} takes no value")
        given = {next(iter(keys.model_fields)): given}
    description = function.__name__ + (f" {dict(given)}" if given else "")
    return partial(function, **dict(validate(keys, given))), description
