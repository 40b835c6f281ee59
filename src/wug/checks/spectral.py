"""`kind: spectral`: how small a weighted automaton gives strings the values that the model does?"""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated

from pydantic import Field

from wug.checks.kind import Finding, kind
from wug.checks.measures import judge_measures
from wug.checks.symbols import Draws, Reading, required
from wug.core.cases import Case
from wug.core.errors import WugError
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import Many
from wug.language.formal.catalogue import LanguageKey
from wug.language.formal.strings import draw_strings
from wug.models.model import Model
from wug.models.symbols import THRESHOLD, Array

MAX_ENTRIES = 500_000
AS_GOOD = 0.01
"""The rank reported is the lowest whose fidelity is this near the best."""


@kind(casewise=False)
def spectral(
    model: Model,
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    expect: Many[Formula],
    basis: Annotated[int, Field(ge=2)] = 40,
    max_rank: Annotated[int, Field(ge=1, le=200)] = 20,
    draws: Draws = 200,
    longest: Annotated[int, Field(ge=4, le=200)] = 20,
    label: str | None = None,
    prompt: str = "",
    end: str = ".",
    seed: int,
) -> Iterator[Finding]:
    """Measures `rank`, `fidelity` on longer held-out strings, that of `rank1`, and the share of `negative` values."""
    import numpy as np

    from wug.analysis import spectral

    if basis**2 * (len(language.alphabet) + 1) > MAX_ENTRIES:
        raise WugError(f"the Hankel matrices may have {MAX_ENTRIES:,} entries in all; lower `basis`")
    reading, rng = Reading(model, language, prompt, end, label), Random(seed)

    def values(texts: Sequence[str]) -> Array:
        """A language model's probability of the string with its end, or an acceptor's probability of accepting it."""
        if reading.predicts_symbols:
            return np.array([math.exp(required(each).sum()) for each in reading.own_logprobs(texts)])
        return np.exp(-np.logaddexp(0, [-required(each) for each in reading.margins(texts, THRESHOLD)]))

    short = draw_strings(language, range(longest // 2 + 1), draws, rng, others=True)
    hankel = spectral.Hankel(values, language.alphabet, *spectral.basis(sorted(short, key=len), basis))
    if not hankel.rank:
        raise WugError("the model gives every string of the basis the value 0")
    seen = set(hankel.strings)
    longer = draw_strings(language, range(longest // 2 + 1, longest + 1), draws, rng, others=True)
    held_out = [text for text in longer if text not in seen]
    # Each length goes whole to one side, so that a member and its near misses stay together.
    lengths = sorted({len(text) for text in held_out if text in language})
    if len(lengths) < 2:
        raise WugError("too few members are left to hold out; raise `longest` or lower `basis`")
    tuning, testing = ([text for text in held_out if len(text) in lengths[side::2]] for side in (0, 1))
    automata = [hankel.automaton(rank) for rank in range(1, min(max_rank, hankel.rank) + 1)]

    def by_rank(texts: Sequence[str]) -> list[float]:
        true = values(texts)
        return [spectral.fidelity(texts, true, each(texts)) for each in automata]

    tuned, tested = by_rank(tuning), by_rank(testing)
    best = next(index for index, each in enumerate(tuned) if each >= max(tuned) - AS_GOOD)
    negative = float((automata[best](testing) < 0).mean())
    measures = {"rank": best + 1, "fidelity": tested[best], "rank1": tested[0], "negative": negative}
    yield from judge_measures(measures, expect)
    yield Lines("Fidelity by rank", "rank", "fidelity", list(range(1, len(automata) + 1)), {"held out": tested})
