"""`kind: context`: how much worse a model predicts a word when all but its nearest context is damaged."""

import math
import statistics
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated

from pydantic import Field

from wug.checks.kind import Finding, kind
from wug.checks.measures import judge_measures
from wug.core.cases import Case, Note
from wug.core.errors import Unsuitable, WugError
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many
from wug.language.ablation import Ablation, Unit, ablated, thinned, units_of_text, units_of_treebank
from wug.language.treebank import read_treebank
from wug.models.abilities import Passage, Unscorable
from wug.models.model import Model

NEGLIGIBLE = 0.01
"""A relative rise in perplexity under this does not count as using the context."""


@kind(("text",), (), casewise=False)
def context(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    ablate: Ablation = "truncate",
    keep: Many[Annotated[int, Field(ge=0)]] = [1, 2, 4, 8, 16, 32],  # noqa: B006
    window: Count | None = None,
    drop: Many[str] | None = None,
    treebank: DataPath | None = None,
    reach: Count = 200,
    targets: Count = 200,
    seed: int,
) -> Iterator[Finding]:
    """Measures `increase.K`, the rise in loss with K words kept intact, in nats a word; and `effective_context`.

    Dropping words also gives `control.K`, for as many words dropped at random.
    """
    if (ablate == "drop") != bool(drop):
        raise WugError("`ablate: drop` and `drop`, a list of words or parts of speech, go together")
    if "causal" not in model.backend.tasks:
        raise Unsuitable(f"context ablation needs a causal model, not a {model.backend.task} one")
    if isinstance(trial := next(model.score([Passage("a b", (2, 3))])), Unscorable):
        raise Unsuitable(f"context ablation scores single words, but {trial.reason}")
    texts = (
        [units_of_treebank(read_treebank(treebank))] if treebank else [units_of_text(c.fields["text"]) for c in cases]
    )
    keep, everything = sorted(set(keep)), [unit for text in texts for unit in text]
    chosen = _targets(texts, keep[-1], reach, needs_copy=ablate.endswith("_target"))
    chosen = Random(seed).sample(chosen, min(targets, len(chosen)))
    windows = [(text[max(0, place - reach) : place], text[place]) for text, place in chosen]
    intact = _losses(model, windows)

    rises: dict[str, list[list[float]]] = {}
    rng = Random(seed)
    for kept in keep:
        damaged: dict[str, list[tuple[Sequence[Unit], Unit]]] = {}
        for before, target in windows:
            end = len(before) - kept
            start = max(0, end - window) if window else 0
            far = before[start:end]
            versions = {"increase": ablated(far, ablate, rng, target=target, drop=drop or (), others=everything)}
            if ablate.startswith("drop"):
                versions["control"] = thinned(far, len(versions["increase"]), rng)
            for name, version in versions.items():
                damaged.setdefault(name, []).append(([*before[:start], *version, *before[end:]], target))
        if damaged["increase"] == [(list(before), target) for before, target in windows]:
            raise WugError(f"with {kept} words kept, `{ablate}` changes none of the contexts")
        for name, each in damaged.items():
            rises.setdefault(name, []).append([a - b for a, b in zip(_losses(model, each), intact, strict=True)])

    means = {name: [statistics.fmean(each) for each in curve] for name, curve in rises.items()}
    measures = {f"{name}.{kept}": mean for name in means for kept, mean in zip(keep, means[name], strict=True)}
    if (effective := effective_context(keep, means["increase"])) is None:
        effective = max(len(before) for before, _ in windows)
        yield Note(f"the model uses more than {keep[-1]} words, so effective_context is all that it was given")
    yield from judge_measures({**measures, "effective_context": effective, "targets": len(windows)}, expect)
    bands = {name: list(map(_interval, curve)) for name, curve in rises.items()}
    yield Lines(f"Context: {ablate}", "words kept intact", "rise in loss (nats)", keep, means, bands, log_x=keep[0] > 0)


def effective_context(keep: Sequence[int], increases: Sequence[float]) -> int | None:
    """The fewest words from which on the rise in perplexity stays negligible."""
    limit = math.log1p(NEGLIGIBLE)
    return next((kept for place, kept in enumerate(keep) if max(increases[place:]) < limit), None)


def _targets(
    texts: Sequence[list[Unit]], most_kept: int, reach: int, *, needs_copy: bool
) -> list[tuple[list[Unit], int]]:
    """Every word that has as much context to damage as to keep. Otherwise the curve would fall for lack of context."""
    least = max(2 * most_kept, 2)
    if reach < least:
        raise WugError(f"`reach` must be at least {least}, twice the largest `keep`")
    found = [
        (text, place)
        for text in texts
        for place in range(least, len(text))
        if text[place].word
        and (not needs_copy or any(u.word == text[place].word for u in text[max(0, place - reach) : place - most_kept]))
    ]
    if not found:
        copy = ", and a copy of itself among the distant ones" if needs_copy else ""
        raise WugError(
            f"no word has {least} words before it{copy}; give a longer `text` or a `treebank`, or keep fewer"
        )
    return found


def _losses(model: Model, windows: Sequence[tuple[Sequence[Unit], Unit]]) -> list[float]:
    texts = [(" ".join(unit.text for unit in (*before, target)), len(target.text)) for before, target in windows]
    losses = []
    for score in model.score(Passage(text, (len(text) - length, len(text))) for text, length in texts):
        if isinstance(score, Unscorable):
            raise WugError(f"the model cannot take a context ({score.reason}); lower `reach`")
        losses.append(-score.total)
    return losses


def _interval(values: Sequence[float]) -> tuple[float, float]:
    error = 1.96 * statistics.pstdev(values) / math.sqrt(len(values))
    return statistics.fmean(values) - error, statistics.fmean(values) + error
