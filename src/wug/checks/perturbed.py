"""The cases of the kinds that compare an input with a changed copy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from wug.core.cases import Case, Judgement, Note
from wug.core.errors import WugError
from wug.core.keys import Count
from wug.language.perturbation import Perturb

Side = Literal["premise", "hypothesis", "question", "context", "both"]
Texts = tuple[str, ...]

INPUTS = (("text",), ("premise", "hypothesis"), ("question", "context"), ("prompt",))
FORMS = [(*form, "perturbed?", *(f"perturbed_{name}?" for name in form if len(form) > 1)) for form in INPUTS]


def perturb_cases(
    cases: Sequence[Case], *, perturb: Perturb | None = None, times: Count = 1, side: Side = "both", seed: int
) -> Iterator[Case | Note]:
    """Give each case the fields `form`, `before` and `after`. A change that changed nothing is no case."""
    changed, applied = [], 0
    for case in cases:
        form = form_of(case)
        before = tuple(case.fields[name] for name in form)
        afters = [after for after in _changes(case, form, perturb, times, side, seed) if after != before]
        changed += [compared(case, before, after) for after in afters]
        applied += bool(afters)
    sources = Counter(case.fields["before"] for case in changed)
    for case in changed:
        if len(sources) < len(changed) and not case.shared:
            # Changes to one text tend to pass or fail together.
            case = Case(case.fields, {**case.slots, "original": " | ".join(case.fields["before"])}, ("original",))
        yield case
    if applied < len(cases):
        yield Note(f"the perturbation applied to {applied:,} of {len(cases):,} texts")


def compared(case: Case, before: Texts, after: Texts) -> Case:
    return Case({"form": form_of(case), "before": before, "after": after}, case.slots, case.shared)


def form_of(case: Case) -> Texts:
    return next(form for form in INPUTS if form[0] in case.fields)


def sides_of(form: Texts, side: Side) -> Texts:
    if side != "both" and side not in form:
        raise WugError(f"`side: {side}` names no input of this test, which has {' and '.join(form)}")
    return form if side == "both" else (side,)


def describe(judgement: Judgement) -> str:
    if "before" not in judgement.case.fields:
        return f"{judgement.inputs[0]}  ({judgement.reason})"
    before, after = (" | ".join(judgement.case.fields[name]) for name in ("before", "after"))
    return f"{before}  =>  {after}" + (f"  ({judgement.reason})" if judgement.reason else "")


def _changes(case: Case, form: Texts, perturb: Perturb | None, times: int, side: Side, seed: int) -> Iterator[Texts]:
    fields, sides = case.fields, sides_of(form, side)
    written = {name: fields[f"perturbed_{name}"] for name in form if f"perturbed_{name}" in fields}
    if [perturb is not None, "perturbed" in fields, bool(written)].count(True) != 1:
        raise WugError("give either `perturb` or a `perturbed` template")
    if perturb:
        variants = perturb.joint_variants(tuple(fields[name] for name in sides), times, seed)
        changes = [dict(zip(sides, variant, strict=True)) for variant in variants]
    elif not written and len(sides) > 1:
        raise WugError(f"say which `side` of the pair `perturbed` replaces, or write `perturbed_{form[0]}`")
    else:
        changes = [written or {sides[0]: fields["perturbed"]}]
    return (tuple(change.get(name, fields[name]) for name in form) for change in changes)
