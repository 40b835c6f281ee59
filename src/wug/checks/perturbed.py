"""What the kinds that compare an input with a changed copy have in common."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from wug.checks.label import INPUTS, inputs_of, safe_log
from wug.core.cases import TOLERANCE, Case, Judgement, Note, Outcome
from wug.core.errors import WugError
from wug.core.keys import Count
from wug.language.perturbation import Perturb
from wug.models.abilities import Prediction, Unscorable
from wug.models.model import Model

FORMS = [(*form, "perturbed?") for form in INPUTS]


def perturb_cases(
    cases: Sequence[Case],
    *,
    perturb: Perturb | None = None,
    times: Count = 1,
    side: Literal["premise", "hypothesis", "both"] = "both",
    seed: int,
) -> Iterator[Case | Note]:
    """Give each case the fields `before` and `after`. A change that changed nothing is no case."""
    applied = 0
    for case in cases:
        before = inputs_of(case)
        if (perturb is None) == ("perturbed" not in case.fields):
            raise WugError("give either `perturb` or a `perturbed` template")
        chosen = [0] if len(before) == 1 or side == "premise" else [1] if side == "hypothesis" else [0, 1]
        if perturb:
            changes = perturb.joint_variants(tuple(before[index] for index in chosen), times, seed)
        elif len(chosen) > 1:
            raise WugError("say which `side` of the pair `perturbed` replaces")
        else:
            changes = [(case.fields["perturbed"],)]
        afters = [
            tuple(dict(zip(chosen, each, strict=True)).get(*own) for own in enumerate(before)) for each in changes
        ]
        afters = [after for after in afters if after != before]
        applied += bool(afters)
        yield from (Case({"before": before, "after": after}, case.slots, case.shared) for after in afters)
    if applied < len(cases):
        yield Note(f"the perturbation applied to {applied:,} of {len(cases):,} texts")


def describe(judgement: Judgement) -> str:
    before, after = (" | ".join(judgement.case.fields[name]) for name in ("before", "after"))
    return f"{before}  =>  {after}" + (f"  ({judgement.reason})" if judgement.reason else "")


def judge_change(model: Model, cases: Sequence[Case], *, should_change: bool) -> Iterator[Judgement | Note]:
    """Judge whether each prediction changed."""
    answers = model.predict(case.fields[name] for case in cases for name in ("before", "after"))
    labels: Counter[str] = Counter()
    for case in cases:
        before, after = next(answers), next(answers)
        inputs = (*case.fields["before"], *case.fields["after"])
        if isinstance(before, Unscorable) or isinstance(after, Unscorable):
            reason = next(each.reason for each in (before, after) if isinstance(each, Unscorable))
            yield Judgement(case, inputs, "unscorable", reason=reason)
            continue
        labels.update([before.label, after.label])
        passes = (before.label != after.label) == should_change
        leads = [lead for lead in map(_lead, (before, after)) if lead is not None]
        outcome: Outcome = "tie" if leads and min(leads) <= TOLERANCE else "pass" if passes else "fail"
        margin = min(leads) * (1 if passes else -1) if leads else None
        scores = tuple(
            safe_log(each.probabilities[before.label]) for each in (before, after) if before.label in each.probabilities
        )
        yield Judgement(case, inputs, outcome, scores, margin, after.label, reason=f"{before.label} -> {after.label}")
    if len(labels) == 1 and len(cases) > 1:
        yield Note(f"the model answered {next(iter(labels))!r} to everything, which any constant model would")


def _lead(prediction: Prediction) -> float | None:
    """How far the winning label is ahead of the next, in nats."""
    best = sorted(prediction.probabilities.values())[-2:]
    return safe_log(best[1]) - safe_log(best[0]) if len(best) == 2 else None
