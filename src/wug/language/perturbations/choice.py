"""Composing perturbations by choice. A list composes them in turn."""

from random import Random

from wug.core.keys import Many
from wug.language.perturbation import Perturb, perturbation


@perturbation
def one_of(text: str, rng: Random, *, choices: Many[Perturb]) -> str | None:
    """Apply one of `choices`, drawn from those that apply."""
    attempts = (choice.apply(text, rng) for choice in rng.sample(choices, len(choices)))
    return next(filter(None, attempts), None)
