"""`kind: surprisal`: formulas over the surprisal, in bits, of the regions of a sentence under several conditions."""

import bisect
import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from wug.checks.kind import Finding, kind
from wug.checks.measures import judge_mean
from wug.core.cases import TOLERANCE, Case, Judgement, Measure, Note, Outcome
from wug.core.contrast import Contrast
from wug.core.errors import Location, Unsuitable, WugError, unknown
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import DataPath, Many, matching_files
from wug.engine.plan import even_parts
from wug.language.syntaxgym import read_suite
from wug.models.abilities import Passage, Score, Unscorable
from wug.models.model import Model

BIT = math.log(2)
TOLERANCE_IN_BITS = TOLERANCE / BIT
CLOSING_PUNCTUATION = tuple(".,;:!?)")
SIGN_FLIPS = 9999
SIGNS_AT_ONCE = 2**20
FEWEST_GROUPS = 8
"""A slot with fewer words could not give a small p whatever the effect, so it counts as a fixed part of the design."""
METRICS: dict[str, Callable[[list[float]], float]] = {
    "sum": math.fsum,
    "mean": statistics.fmean,
    "median": statistics.median,
    "range": lambda values: max(values) - min(values),
    "max": max,
    "min": min,
}

_formula = cache(Contrast)


class Layout(NamedTuple):
    text: str
    starts: dict[str, int]
    """Where each region that has any text starts. The space before a region belongs to it."""


class Measured(NamedTuple):
    case: Case
    texts: tuple[str, ...]
    totals: tuple[float, ...]
    bits: dict[str, float]
    """By `condition.region`, and by `condition` for the whole sentence."""
    fault: str | None


def suites(*, suite: DataPath | None = None) -> Iterator[tuple[str, list[Case]]]:
    """One item for each SyntaxGym file."""
    for path in matching_files(suite) if suite else ():
        name, metric, predictions, items = read_suite(path)
        shared = {"expect": [formula.text for formula in predictions], "metric": metric}
        cases = [Case({"conditions": item, **shared}, {"item": str(place)}) for place, item in enumerate(items)]
        for case in cases:
            _check_names(case, predictions, Location(path))
        yield name, cases


def checked(
    cases: Sequence[Case], *, suite: DataPath | None = None, expect: Many[Contrast] | None = None
) -> list[Case]:
    if not suite and not (expect and cases):
        raise WugError("a surprisal test needs `conditions` and `expect`, or a SyntaxGym `suite`")
    if len({formula.is_aggregate for formula in expect or ()}) > 1:
        raise WugError("a formula with mean() judges the whole test, so it needs a test of its own")
    for case in cases:
        _check_names(case, expect or ())
    return list(cases)


def describe(judgement: Judgement) -> str:
    return "\n".join([judgement.reason or "", *(f"        {text}" for text in judgement.inputs)])


@kind(
    ("conditions",),
    (),
    types={"conditions": dict[str, dict[str, str]]},
    split=suites,
    expand=checked,
    describe=describe,
    casewise=False,
)
def surprisal(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Contrast] | None = None,
    suite: DataPath | None = None,
    bos: bool = True,
    seed: int,
) -> Iterator[Finding]:
    """A case passes when every formula holds. With `mean(...)`, the formulas judge all the cases at once."""
    if "causal" not in model.backend.tasks:
        raise Unsuitable(f"surprisal needs a model that reads from left to right, not a {model.backend.task} one")
    formulas = expect or [_formula(text) for text in cases[0].fields["expect"]]
    measured = list(_measure(model, cases, formulas, bos=bos, as_published=suite is not None))
    scored = [each for each in measured if not each.fault]
    if formulas[0].is_aggregate:
        faults = [each.fault for each in measured if each.fault]
        yield from judge_mean(formulas, faults, len(measured), partial(_judge_mean, scored, formulas))
    else:
        judgements = (_judge_case(each, formulas) for each in measured)
        yield from _without_ties(judgements) if suite and not bos else judgements
    if scored:
        yield from _effects(scored, formulas, seed)
        yield _plot(scored)


def _check_names(case: Case, formulas: Sequence[Formula], location: Location | None = None) -> None:
    conditions = case.fields["conditions"]
    known = {*conditions, *(f"{name}.{region}" for name, regions in conditions.items() for region in regions)}
    for name in sorted({name for formula in formulas for name in formula.names} - known):
        raise unknown("region", name, known, location)


def lay_out(regions: Mapping[str, str], *, space_before_punctuation: bool) -> Layout:
    text, starts = "", {}
    for name, content in regions.items():
        if content := content.strip():
            starts[name] = len(text)
            is_spaced = text and (space_before_punctuation or not content.startswith(CLOSING_PUNCTUATION))
            text += " " + content if is_spaced else content
    return Layout(text, starts)


def _measure(
    model: Model, cases: Sequence[Case], formulas: Sequence[Contrast], *, bos: bool, as_published: bool
) -> Iterator[Measured]:
    used = {name for formula in formulas for name in formula.names}
    layouts = [
        {name: lay_out(regions, space_before_punctuation=as_published) for name, regions in conditions.items()}
        for conditions in (case.fields["conditions"] for case in cases)
    ]
    scores = model.score(
        Passage(layout.text, bos=bos, whole_words=not as_published) for each in layouts for layout in each.values()
    )
    for case, by_condition in zip(cases, layouts, strict=True):
        metric = METRICS[case.fields.get("metric", "sum")]
        bits, totals, faults = {}, [], []
        for (condition, layout), score in zip(by_condition.items(), scores, strict=False):
            if isinstance(score, Unscorable):
                faults.append(score.reason)
                continue
            if not score.tokens and len(score.logprobs) == 1 < len(layout.starts):
                raise Unsuitable("surprisal needs a score for each token, and this model gives only a total")
            tokens = _tokens_by_region(layout, score)
            totals.append(score.total)
            bits[condition] = -score.total / BIT
            for region in case.fields["conditions"][condition]:
                name = f"{condition}.{region}"
                bits[name] = metric(tokens[region]) if tokens[region] else 0.0
                if name in used and region in layout.starts and not tokens[region]:
                    faults.append(f"no scored token starts in {name}")
        texts = tuple(layout.text for layout in by_condition.values())
        yield Measured(case, texts, tuple(totals), bits, faults[0] if faults else None)


def _tokens_by_region(layout: Layout, score: Score) -> dict[str, list[float]]:
    """The surprisal of each token, under the region in which it starts."""
    regions, starts = list(layout.starts), list(layout.starts.values())
    tokens = defaultdict(list)
    for logprob, start in zip(score.logprobs, score.starts, strict=True):
        tokens[regions[max(bisect.bisect_right(starts, start) - 1, 0)]].append(-logprob / BIT)
    return tokens


def _verdict(
    formulas: Sequence[Contrast], bits: Mapping[str, float], cases: Sequence[Mapping[str, float]] = ()
) -> tuple[Outcome, float | None]:
    margins = [formula.margin(bits, cases=cases) for formula in formulas]
    margin = None if None in margins else min(each for each in margins if each is not None)
    if all(formula.holds(bits, cases=cases, tolerance=TOLERANCE_IN_BITS) for formula in formulas):
        return "pass", margin
    return "tie" if margin is not None and abs(margin) <= TOLERANCE_IN_BITS else "fail", margin


def _judge_case(measured: Measured, formulas: Sequence[Contrast]) -> Judgement:
    case, texts, totals, bits, fault = measured
    expected = " and ".join(map(str, formulas))
    if fault:
        return Judgement(case, texts, "unscorable", expected=expected, reason=fault)
    outcome, margin = _verdict(formulas, bits)
    return Judgement(case, texts, outcome, totals, margin, expected=expected, reason=_shown(formulas, bits))


def _without_ties(judgements: Iterable[Judgement]) -> Iterator[Judgement | Note]:
    """SyntaxGym's own protocol goes by the sign of a margin, however small. An exact tie still does not pass."""
    decided = 0
    for judgement in judgements:
        if judgement.outcome == "tie" and judgement.margin:
            decided += 1
            judgement = replace(judgement, outcome="pass" if judgement.margin > 0 else "fail")
        yield judgement
    if decided:
        yield Note(f"margins close to rounding error decided {decided:,} of the cases, as in SyntaxGym's protocol")


def _judge_mean(scored: Sequence[Measured], formulas: Sequence[Contrast], inputs: tuple[str, ...]) -> Judgement:
    outcome, margin = _verdict(formulas, {}, [each.bits for each in scored])
    reason = "on average, " + _shown(formulas, _means(scored))
    return Judgement(Case({}), inputs, outcome, margin=margin, reason=reason)


def _shown(formulas: Sequence[Contrast], bits: Mapping[str, float]) -> str:
    names = sorted({name for formula in formulas for name in formula.names})
    return ", ".join(f"{name} = {bits[name]:.1f}" for name in names) + " bits"


def _means(scored: Sequence[Measured]) -> dict[str, float]:
    values = defaultdict(list)
    for each in scored:
        for name, bits in each.bits.items():
            values[name].append(bits)
    return {name: statistics.fmean(bits) for name, bits in values.items()}


def _effects(scored: Sequence[Measured], formulas: Sequence[Contrast], seed: int) -> Iterator[Measure]:
    """For each formula, how often it holds, its mean margin in bits, and the chance of that margin with no effect."""
    for number, formula in enumerate(formulas, start=1):
        suffix = f".{number}" if len(formulas) > 1 else ""
        if suffix:
            holds = [formula.holds(each.bits, cases=[each.bits], tolerance=TOLERANCE_IN_BITS) for each in scored]
            yield Measure(f"holds{suffix}", statistics.fmean(holds))
        margins = [formula.margin(each.bits, cases=[each.bits]) for each in scored]
        effects = [margin for margin in margins if margin is not None and math.isfinite(margin)]
        if len(effects) == len(scored):
            yield Measure(f"effect{suffix}", statistics.fmean(effects))
            yield Measure(f"p{suffix}", sign_flip_p([each.case for each in scored], effects, seed))


def sign_flip_p(cases: Sequence[Case], effects: Sequence[float], seed: int) -> float:
    """One-sided. Cases that share a word are flipped together, and the largest p over the shared slots is taken."""
    import numpy as np

    groupings = [[case.slots.get(slot, "") for case in cases] for slot in cases[0].shared]
    rng, worst = np.random.default_rng(seed), 0.0
    each_alone = list(map(str, range(len(cases))))
    for groups in [each for each in groupings if len(set(each)) >= FEWEST_GROUPS] or [each_alone]:
        sums = np.bincount(np.unique(groups, return_inverse=True)[1], weights=effects)
        draws = even_parts(list(range(SIGN_FLIPS)), SIGNS_AT_ONCE // len(sums))
        # Flipping some groups gives a total as large as the real one when theirs is not positive.
        flipped = np.concatenate([rng.integers(2, size=(len(each), len(sums)), dtype=bool) @ sums for each in draws])
        worst = max(worst, (1 + np.sum(flipped <= 1e-9)) / (1 + SIGN_FLIPS))
    return float(worst)


def _plot(scored: Sequence[Measured]) -> Lines:
    means, conditions = _means(scored), scored[0].case.fields["conditions"]
    regions = list(dict.fromkeys(region for each in conditions.values() for region in each))
    series = {name: [means.get(f"{name}.{region}", 0.0) for region in regions] for name in conditions}
    return Lines("Surprisal by region", "region", "mean surprisal (bits)", regions, series)
