"""`kind: attribution`: on which regions of a text does a word's or a label's score rest?"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from wug.checks.attributing import SOFTPLUS, Method, Steps, Tolerance, completeness, shaded
from wug.checks.inside import Baseline, Text, anatomy_of, measures_of
from wug.checks.kind import Finding, kind
from wug.core.cases import TOLERANCE, Case, Judgement, Outcome
from wug.core.errors import Unsuitable, WugError, unknown
from wug.core.figures import Heatmap, ShadedText
from wug.core.formula import Formula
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


@kind(("regions", "label"), ("regions", "instead?"), types={"regions": dict[str, str]}, casewise=False)
def attribution(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    target: str | None = None,
    baseline: Baseline | None = None,
    tolerance: Tolerance = 0.01,
    max_steps: Steps = 512,
    separator: str = " ",
    seed: int,
) -> Iterator[Finding]:
    """In a formula, a region's name is its Integrated Gradient, and `a.b` the Integrated Hessian of two regions."""
    anatomy, method = anatomy_of(model), Method(baseline, tolerance, max_steps, seed)
    named = {part for formula in expect for name in formula.names for part in name.split(".")}
    of_pairs = any("." in name for formula in expect for name in formula.names)
    each_case = [formula for formula in expect if not formula.is_aggregate]
    done, smoothed = [], False
    with progress("attributions", len(cases)) as advance:
        for case in cases:
            regions = case.fields["regions"]
            if foreign := (named | {target} if target else named).difference(regions):
                raise unknown("region", min(foreign), regions)
            text = Text.joined(regions.values(), separator)
            output = _output(anatomy, case, text, target)
            if not isinstance(output, Unscorable):
                places = _places(output, text, list(regions))
                if unseen := named.difference(places):
                    output = Unscorable(
                        f"the model sees nothing of the region {min(unseen)!r} when it gives this score"
                    )
            if isinstance(output, Unscorable):
                yield Judgement(case, (text.text,), "unscorable", reason=output.reason)
                continue
            found, replaced = method.hessians(output) if of_pairs else (method.gradients(output), False)
            done.append(Explained(case, text.text, output, found, _by_region(found, places)))
            smoothed |= replaced
            if each_case or not found.converged:
                yield _judged(done[-1], each_case)
            advance(1)
    if smoothed:
        yield SOFTPLUS
    if done:
        yield from _summary(done, [formula for formula in expect if formula.is_aggregate])


def _output(anatomy: "Anatomy", case: Case, text: Text, target: str | None) -> "Output | Unscorable":
    from wug.models.inside.outputs import label_output, word_output

    label = case.fields.get("label")
    if (label is None) == (target is None):
        raise WugError("give either a `label`, or a `target`: the region whose score is to be explained")
    if anatomy.task not in (("masked", "causal") if target else ("classification",)):
        raise Unsuitable(f"a {anatomy.task} model gives no score to a {'word' if target else 'label'}")
    if target:
        span = text.spans[list(case.fields["regions"]).index(target)]
        return word_output(anatomy, text.text, span, case.fields.get("instead"))
    return label_output(anatomy, [text.text], normal_label(label))


def _places(output: "Output", text: Text, names: Sequence[str]) -> dict[str, list[int]]:
    """The tokens of each region. One that straddles two goes to the later, as a space goes with the next word."""
    places: dict[str, list[int]] = {}
    for place, (_, end) in enumerate(output.spans):
        owners = [name for name, (start, stop) in zip(names, text.spans, strict=True) if start < min(end, stop)]
        places.setdefault((owners or names)[-1], []).append(place)
    return places


def _by_region(found: "Attribution", places: Mapping[str, list[int]]) -> dict[str, float]:
    values = {name: float(found.values[tokens].sum()) for name, tokens in places.items()}
    for one, other in itertools.product(places, repeat=2) if found.values.ndim == 2 else ():
        values[f"{one}.{other}"] = float(found.values[places[one]][:, places[other]].sum())
    return values


def _error(found: "Attribution") -> float:
    """Attributions that differ by less than the integration's own error are tied."""
    return max(TOLERANCE, found.residual * abs(found.change))


def _judged(each: Explained, formulas: Sequence[Formula]) -> Judgement:
    names = sorted({name for formula in formulas for name in formula.names} & each.values.keys())
    holds = each.found.converged and all(rule.holds(each.values, tolerance=_error(each.found)) for rule in formulas)
    shown = [f"{name} = {each.values[name]:.3g}" for name in names if each.found.converged]
    return Judgement(
        each.case,
        (each.text,),
        "pass" if holds else "fail",
        scores=tuple(each.values[name] for name in names),
        expected=each.case.fields.get("label")
        or (f"not {other}" if (other := each.case.fields.get("instead")) else None),
        reason=", ".join([*shown, completeness(each.found)]),
    )


def _summary(done: Sequence[Explained], formulas: Sequence[Formula]) -> Iterator[Finding]:
    sound = [each for each in done if each.found.converged]
    rows = [each.values for each in sound]
    means = {name: fmean(row[name] for row in rows) for name in (rows or [{}])[0] if all(name in row for row in rows)}
    yield from measures_of({"converged": len(sound) / len(done)})
    if sound:
        yield from measures_of({"residual": max(each.found.residual for each in sound)})
        yield from measures_of({name: mean for name, mean in means.items() if "." not in name}, "mean.")
    for formula in formulas:
        outcome: Outcome = "fail"
        reason = f"{len(done) - len(sound)} of {len(done)} cases have not converged"
        if len(sound) == len(done):
            outcome = (
                "pass"
                if formula.holds({}, cases=rows, tolerance=fmean(_error(each.found) for each in done))
                else "fail"
            )
            reason = ", ".join(f"mean({name}) = {means[name]:.3g}" for name in sorted(formula.names))
        yield Judgement(Case({}), (formula.text,), outcome, reason=reason)
    lines = []
    for each in done[:SHOWN]:
        by_token = each.found.values.reshape(len(each.output.spans), -1).sum(1).tolist()
        lines.append((completeness(each.found), shaded(each.text, each.output.spans, by_token)))
    yield ShadedText("Integrated Gradients", lines)
    if sound and sound[0].found.values.ndim == 2:
        pieces = [sound[0].text[start:end].strip() for start, end in sound[0].output.spans]
        yield Heatmap("Integrated Hessians", pieces, pieces, sound[0].found.values.tolist())
