"""A label's probability moves only as stated: `expect: after.positive >= before.positive`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from wug.checks.changes import both_inputs
from wug.checks.kind import kind
from wug.checks.measures import judge_mean
from wug.checks.perturbed import FORMS, describe, perturb_cases
from wug.checks.similarity import ROUNDING, similarities
from wug.core.cases import Case, Judgement, Note, Outcome
from wug.core.errors import Unsuitable, WugError
from wug.core.formula import Formula
from wug.core.keys import Share
from wug.models.abilities import Prediction, Unscorable, first_refusal
from wug.models.model import Model
from wug.models.task_abilities import Embedder


@kind(*FORMS[:2], expand=perturb_cases, describe=describe, casewise=False)
def direction(
    model: Model, cases: Sequence[Case], *, expect: Formula, tolerance: Share = 0.0
) -> Iterator[Judgement | Note]:
    """`expect` holds of `before.LABEL` and `after.LABEL`, where numbers within `tolerance` are equal."""
    if not any(name.startswith("after.") for name in expect.names):
        raise WugError("`expect` says nothing of the perturbed input; write it as `after.LABEL >= before.LABEL`")
    answers = _answers(model, cases)
    pairs = list(zip(answers, answers, strict=True))
    return (_on_average if expect.is_aggregate else _each)(cases, pairs, expect, max(tolerance, ROUNDING))


def _each(cases: Sequence[Case], pairs: Sequence[Any], expect: Formula, margin: float) -> Iterator[Judgement | Note]:
    names, safe = sorted({name.partition(".")[2] for name in expect.names}), 0
    for case, (before, after) in zip(cases, pairs, strict=True):
        inputs = (*case.fields["before"], *case.fields["after"])
        if refusal := first_refusal((before, after)):
            yield Judgement(case, inputs, "unscorable", expected=expect.text, reason=refusal.reason)
            continue
        values = _values(before, after.probabilities)
        holds = expect.holds(values, tolerance=margin)
        if holds and _cannot_fail(expect, before, margin):
            safe += 1
            continue
        moves = {name: (values[f"before.{name}"], values[f"after.{name}"]) for name in names}
        size = max(abs(new - old) for old, new in moves.values())
        reason = ", ".join(f"{name} {old:.3f} -> {new:.3f}" for name, (old, new) in moves.items())
        outcome: Outcome = "pass" if holds else "fail"
        yield Judgement(case, inputs, outcome, (), size if holds else -size, after.label, expect.text, reason)
    if safe:
        yield Note(f"{safe:,} of {len(cases):,} cases are left out: no answer could have failed them")


def _on_average(
    cases: Sequence[Case], pairs: Sequence[Any], expect: Formula, margin: float
) -> Iterator[Judgement | Note]:
    rows = [_values(before, after.probabilities) for before, after in pairs if not first_refusal((before, after))]

    def judge(inputs: tuple[str, ...]) -> Judgement:
        holds = expect.holds({}, cases=rows, tolerance=margin)
        means = (f"mean({name}) = {fmean(row[name] for row in rows):.3f}" for name in sorted(expect.names))
        return Judgement(Case({}), inputs, "pass" if holds else "fail", reason=", ".join(means))

    return judge_mean([expect], [each.reason for each in map(first_refusal, pairs) if each], len(cases), judge)


def _answers(model: Model, cases: Sequence[Case]) -> Iterator[Any]:
    inputs = both_inputs(cases)
    if model.can(Embedder) and all(len(each) == 2 for each in inputs):
        cosines = similarities(model, inputs)
        return (each if isinstance(each, Unscorable) else Prediction("", {"similarity": each}) for each in cosines)
    return model.predict(inputs)


def _values(before: Prediction, after: Mapping[str, float]) -> dict[str, float]:
    """`confidence` is the probability of the label that the original got."""
    if not before.probabilities:
        raise Unsuitable("the model gives labels without probabilities")
    values = {}
    for moment, shares in (("before", before.probabilities), ("after", after)):
        for label in [*before.probabilities, *after]:
            values[f"{moment}.{_as_name(label)}"] = shares.get(label, 0.0)
        if before.label:
            values.setdefault(f"{moment}.confidence", shares.get(before.label, 0.0))
    return values


def _cannot_fail(expect: Formula, before: Prediction, tolerance: float) -> bool:
    """A probability that starts at zero cannot fall. Such a case holds whichever label becomes certain."""
    certainties = (_values(before, {label: 1.0}) for label in before.probabilities)
    try:
        return len(before.probabilities) > 1 and all(expect.holds(each, tolerance=tolerance) for each in certainties)
    except WugError:  # The formula divides by a probability.
        return False


def _as_name(label: str) -> str:
    return re.sub(r"\W", "_", label)
