"""Added text. The original stays whole."""

import string
from random import Random

from wug.core.keys import Many
from wug.language.perturbation import perturbation


@perturbation
def append(original: str, rng: Random, *, text: Many[str]) -> str | None:
    """Add `text`, or one of a list, at the end."""
    return f"{original} {rng.choice(text)}"


@perturbation
def prepend(original: str, rng: Random, *, text: Many[str]) -> str | None:
    """Add `text`, or one of a list, at the start."""
    return f"{rng.choice(text)} {original}"


@perturbation
def add_url(text: str, rng: Random) -> str | None:
    """Add a meaningless link at the end."""
    return f"{text} https://example.com/{_gibberish(rng)}"


@perturbation
def add_handle(text: str, rng: Random) -> str | None:
    """Add a meaningless @handle at the start."""
    return f"@{_gibberish(rng)} {text}"


def _gibberish(rng: Random) -> str:
    return "".join(rng.choice(string.ascii_letters + string.digits) for _ in range(6))
