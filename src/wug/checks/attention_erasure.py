"""`kind: attention_erasure`: does the output depend on the tokens that get the most attention?"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from wug.checks.inside import Layer, analyse, chosen_layers, measures_of, readable, texts_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case
from wug.core.errors import Unsuitable, WugError
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many
from wug.core.progress import progress
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.models.inside.anatomy import Anatomy

SHARES = [step / 20 for step in range(20)]


@kind(("text",), (), casewise=False)
def attention_erasure(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    treebank: DataPath | None = None,
    sentences: Count = 50,
    layer: Layer = -1,
    seed: int,
) -> Iterator[Finding]:
    """Measures `divergence.R` and `erased_to_flip.R`, for the rankings `attention`, `gradient` and `random`."""
    import numpy as np

    from wug.analysis.erasure import RANKINGS, erase
    from wug.models.inside.attention import editable, token_attention

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        if anatomy.task not in ("classification", "causal"):
            raise Unsuitable(f"erasing attention needs a classifier or a causal model, not a {anatomy.task} one")
        _, tokens = yield from readable(anatomy, texts_of(cases, treebank, sentences, seed))
        [at] = chosen_layers([layer], token_attention(anatomy, anatomy.tensor([tokens[0].ids])).shape[1])
        if at == 0 or min(len(each.ids) for each in tokens) < 2:
            raise WugError("there is no attention to erase in layer 0, or in a text of one token")
        rng, found = np.random.default_rng(seed), []
        with progress("erasing attention", len(tokens)) as advance:
            for each in tokens:
                found.append(erase(editable(anatomy, each, at), rng))
                advance(1)
        flips = {name: [each.erased_to_flip[name] for each in found] for name in RANKINGS}
        yield from measures_of(
            {name: fmean(each.divergence[name] for each in found) for name in RANKINGS}, "divergence."
        )
        yield from measures_of({name: fmean(shares) for name, shares in flips.items()}, "erased_to_flip.")
        series = {name: [fmean(each <= share for each in shares) for share in SHARES] for name, shares in flips.items()}
        yield Lines(f"Erasing attention in layer {at}", "share of tokens erased", "decisions flipped", SHARES, series)

    return analyse(model, analysis, expect, seed)
