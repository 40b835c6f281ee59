"""Drawing with Hypothesis: derivations and edits that shrink to short texts and few edits, and a batched search."""

import contextlib
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import hypothesis
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from wug.language.formal.grammar import Grammar
from wug.language.perturbation import Perturb
from wug.language.shrinking import Trial

T = TypeVar("T")


@st.composite
def derivations(draw: st.DrawFn, grammar: Grammar, max_depth: int) -> str:
    return " ".join(grammar.derive(lambda count: draw(st.integers(0, count - 1)), max_depth))


@st.composite
def edited(draw: st.DrawFn, source: Trial, perturb: Perturb, max_edits: int) -> Trial:
    """The trial after up to `max_edits` edits. It is unchanged if none applied."""
    text, edits = source.original, 0
    for _ in range(max_edits):
        # The shrinker can switch any one edit off and keep the rest.
        if max_edits > 1 and not draw(st.integers(0, 3)):
            continue
        if changed := perturb.apply(text, draw(st.randoms())):
            text, edits = changed, edits + 1
    return source._replace(changed=text, edits=edits if text != source.original else 0)


def find_failure(
    strategy: st.SearchStrategy[T], fail: Callable[[Sequence[T]], Sequence[bool]], examples: int, seed: int
) -> T | None:
    """Draw all the examples and judge them in one batch. If one fails, draw again and let Hypothesis shrink it."""
    settings = hypothesis.settings(max_examples=examples, database=None, deadline=None, derandomize=False)
    drawn: list[T] = []

    def note(example: T) -> bool:
        drawn.append(example)
        return False

    with contextlib.suppress(NoSuchExample):
        hypothesis.find(strategy, note, settings=settings, random=Random(seed))
    failing = [example for example, fails in zip(drawn, fail(drawn), strict=True) if fails]
    if not failing:
        return None
    try:
        return hypothesis.find(strategy, lambda example: fail([example])[0], settings=settings, random=Random(seed))
    except NoSuchExample:
        # Hypothesis does not promise the same draws twice.
        return failing[0]
