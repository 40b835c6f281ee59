"""`kind: attribution`: on which regions of a text does a word's or a label's score rest?"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from wug.checks.attributing import SOFTPLUS, Method, Steps, Tolerance, completeness, shaded
from wug.checks.inside import Baseline, Text, anatomy_of, measures_of
from wug.checks.kind import Finding, kind
from wug.checks.measures import judge_mean
from wug.core.cases import TOLERANCE, Case, Judgement, Outcome
from wug.core.contrast import Contrast
from wug.core.errors import Unsuitable, WugError, unknown
from wug.core.figures import Heatmap, ShadedText
from wug.core.keys import Many
from wug.core.progress import progress
from wug.models.abilities import Unscorable
from wug.models.labels import normal_label
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.analysis.attribution import Attribution
    from wug.models.inside.anatomy import Anatomy
    from wug.models.inside.outputs import Output

SHOWN = 10


class Explained(NamedTuple):
    case: Case
    text: str
    output: "Output"
    found: "Attribution"
    values: dict[str, float]
    """By region, and by pair of regions."""


def checked(cases: Sequence[Case], *, expect: Many[Contrast], target: str | None = None) -> Sequence[Case]:
    if len({formula.is_aggregate for formula in expect}) > 1:
        raise WugError("a formula with mean() judges the whole test, so it needs a test of its own")
    for case in cases:
        if ("label" in case.fields) == (target is not None):
            raise WugError("give either a `label`, or a `target`: the region whose score is to be explained")
        if foreign := {*_regions_in(expect), *filter(None, [target])}.difference(case.fields["regions"]):
            raise unknown("region", min(foreign), case.fields["regions"])
    return cases


@kind(("regions", "label"), ("regions", "instead?"), types={"regions": dict[str, str]}, expand=checked, casewise=False)
def attribution(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Contrast],
    target: str | None = None,
    baseline: Baseline | None = None,
    tolerance: Tolerance = 0.01,
    max_steps: Steps = 512,
    separator: str = " ",
    seed: int,
) -> Iterator[Finding]:
    """In a formula, a region's name is its Integrated Gradient, and `a.b` the Integrated Hessian of two regions."""
    anatomy, method = anatomy_of(model), Method(baseline, tolerance, max_steps, seed)
    of_pairs = any("." in name for formula in expect for name in formula.names)
    done, faults, of_mean = [], [], expect[0].is_aggregate
    with progress("attributions", len(cases)) as advance:
        for case in cases:
            text = Text.joined(case.fields["regions"].values(), separator)
            output = _output(anatomy, case, text, target)
            places = {} if isinstance(output, Unscorable) else _places(output, text, list(case.fields["regions"]))
            if places and (unseen := _regions_in(expect).difference(places)):
                output = Unscorable(f"the model sees nothing of the region {min(unseen)!r} when it gives this score")
            if isinstance(output, Unscorable):
                faults.append(output.reason)
                judgement = Judgement(case, (text.text,), "unscorable", expected=_subject(case), reason=output.reason)
            else:
                found, is_smoothed = method.hessians(output) if of_pairs else (method.gradients(output), False)
                done.append(Explained(case, text.text, output, found, _by_region(found, places)))
                yield from [SOFTPLUS] * is_smoothed
                judgement = _judged(case, (text.text,), done[-1:], expect, tolerance)
            if not of_mean:
                yield judgement
            advance(1)
    if of_mean:
        yield from judge_mean(expect, faults, len(cases), lambda name: _judged(Case({}), name, done, expect, tolerance))
    if done:
        yield from _summary(done)


def _regions_in(formulas: Sequence[Contrast]) -> set[str]:
    return {region for formula in formulas for name in formula.names for region in name.split(".")}


def _subject(case: Case) -> str | None:
    """What tells apart two cases of one text."""
    return f"not {case.fields['instead']}" if "instead" in case.fields else case.fields.get("label")


def _output(anatomy: "Anatomy", case: Case, text: Text, target: str | None) -> "Output | Unscorable":
    from wug.models.inside.outputs import label_output, word_output

    if anatomy.task not in (("masked", "causal") if target else ("classification",)):
        raise Unsuitable(f"a {anatomy.task} model gives no score to a {'word' if target else 'label'}")
    if target:
        span = text.spans[list(case.fields["regions"]).index(target)]
        return word_output(anatomy, text.text, span, case.fields.get("instead"))
    return label_output(anatomy, [text.text], normal_label(case.fields["label"]))


def _places(output: "Output", text: Text, names: Sequence[str]) -> dict[str, list[int]]:
    """The tokens of each region. One that straddles two goes to the later, as a space goes with the next word."""
    places: dict[str, list[int]] = {}
    for place, (_, end) in enumerate(output.spans):
        end += text.text[end - 1 : end].isspace()
        owners = [name for name, (start, stop) in zip(names, text.spans, strict=True) if start < min(end, stop)]
        places.setdefault((owners or names)[-1], []).append(place)
    return places


def _by_region(found: "Attribution", places: Mapping[str, list[int]]) -> dict[str, float]:
    values = {name: float(found.values[tokens].sum()) for name, tokens in places.items()}
    for one, other in itertools.product(places, repeat=2) if found.values.ndim == 2 else ():
        values[f"{one}.{other}"] = float(found.values[places[one]][:, places[other]].sum())
    return values


def _judged(
    case: Case, inputs: tuple[str, ...], done: Sequence[Explained], formulas: Sequence[Contrast], tolerance: float
) -> Judgement:
    """One case, or the mean of all. Attributions that differ by less than the integration's tolerance are tied."""
    if stuck := [each.found for each in done if not each.found.converged]:
        return Judgement(case, inputs, "fail", expected=_subject(case), reason=completeness(stuck[0]))
    rows = [each.values for each in done]
    means = {name: fmean(row[name] for row in rows) for formula in formulas for name in sorted(formula.names)}
    error = max(TOLERANCE, tolerance * fmean(abs(each.found.change) for each in done))
    margins = [formula.margin(means, cases=rows) for formula in formulas]
    margin = min((each for each in margins if each is not None), default=None)
    outcome: Outcome = "tie" if margin is not None and abs(margin) <= error else "fail"
    if all(formula.holds(means, cases=rows, tolerance=error) for formula in formulas):
        outcome = "pass"
    reason = ", ".join(f"{name} = {value:.3g}" for name, value in means.items())
    return Judgement(case, inputs, outcome, tuple(means.values()), margin, expected=_subject(case), reason=reason)


def _summary(done: Sequence[Explained]) -> Iterator[Finding]:
    sound = [each for each in done if each.found.converged]
    yield from measures_of({"converged": len(sound) / len(done)})
    lines = []
    for each in done[:SHOWN]:
        by_token = each.found.values.reshape(len(each.output.spans), -1).sum(1).tolist()
        lines.append((completeness(each.found), shaded(each.text, each.output.spans, by_token)))
    yield ShadedText("Integrated Gradients", lines)
    if not sound:
        return
    regions = [name for name in sound[0].case.fields["regions"] if all(name in each.values for each in sound)]
    yield from measures_of({"residual": max(each.found.residual for each in sound)})
    yield from measures_of({name: fmean(each.values[name] for each in sound) for name in regions}, "mean.")
    if sound[0].found.values.ndim == 2:
        pieces = [sound[0].text[start:end].strip() for start, end in sound[0].output.spans]
        yield Heatmap("Integrated Hessians", pieces, pieces, sound[0].found.values.tolist())
