"""`kind: context`: how much worse a model predicts a word when all but its nearest context is damaged."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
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

Window = tuple[list[Unit], Unit]
"""A context and the target that follows it."""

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
    """How much the loss rises when all but the nearest K words of context are damaged.

    The measures are `increase.K`, in nats a word; `effective_context`; and, for dropping as many words at random,
    `control.K`.
    """
    if (ablate == "drop") != bool(drop):
        raise WugError("`ablate: drop` and `drop`, a list of words or parts of speech, go together")
    if "causal" not in model.backend.tasks:
        raise Unsuitable(f"context ablation needs a causal model, not a {model.backend.task} one")
    if isinstance(trial := next(model.score([Passage("a b", (2, 3))])), Unscorable):
        raise Unsuitable(f"context ablation scores single words, but {trial.reason}")
    texts, keep, rng = _texts(cases, treebank), sorted(set(keep)), Random(seed)
    places = _targets(texts, keep[-1], reach, needs_copy=ablate.endswith("_target"))
    chosen = rng.sample(places, min(targets, len(places)))
    windows = [(text[max(0, place - reach) : place], text[place]) for text, place in chosen]
    damage = partial(ablated, drop=drop or (), others=[unit for text in texts for unit in text])
    intact = _losses(model, windows)
    rises: dict[str, list[list[float]]] = defaultdict(list)
    for kept in keep:
        versions: dict[str, list[Window]] = defaultdict(list)
        for before, target in windows:
            end = len(before) - kept
            start = max(0, end - window) if window else 0
            damaged = {"increase": damage(before[start:end], ablate, rng, target=target)}
            if ablate.startswith("drop"):
                damaged["control"] = thinned(before[start:end], len(damaged["increase"]), rng)
            for name, far in damaged.items():
                versions[name].append(([*before[:start], *far, *before[end:]], target))
        if versions["increase"] == windows:
            raise WugError(f"with {kept} words kept, `{ablate}` changes none of the contexts")
        for name, each in versions.items():
            rises[name].append([loss - base for loss, base in zip(_losses(model, each), intact, strict=True)])

    means = {name: [statistics.fmean(each) for each in curve] for name, curve in rises.items()}
    measures = {f"{name}.{kept}": mean for name in means for kept, mean in zip(keep, means[name], strict=True)}
    if (effective := effective_context(keep, means["increase"])) is not None:
        measures["effective_context"] = effective
    elif any("effective_context" in formula.names for formula in expect):
        measures["effective_context"] = max(len(before) for before, _ in windows)
        yield Note(f"the model uses more than {keep[-1]} words, so effective_context is all that it was given")
    yield from judge_measures({**measures, "targets": len(windows)}, expect)
    bands = {name: list(map(_interval, curve)) for name, curve in rises.items()}
    yield Lines(f"Context: {ablate}", "words kept intact", "rise in loss (nats)", keep, means, bands, log_x=keep[0] > 0)


def effective_context(keep: Sequence[int], increases: Sequence[float]) -> int | None:
    """The fewest words from which on the rise in perplexity stays negligible."""
    limit = math.log1p(NEGLIGIBLE)
    return next((kept for place, kept in enumerate(keep) if max(increases[place:]) < limit), None)


def _texts(cases: Sequence[Case], treebank: Path | None) -> list[list[Unit]]:
    if bool(cases) == bool(treebank):
        raise WugError("give either a `treebank`, or cases with a `text`")
    if treebank:
        return [units_of_treebank(read_treebank(treebank))]
    return [units_of_text(case.fields["text"]) for case in cases]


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


def _losses(model: Model, windows: Sequence[Window]) -> list[float]:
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
