"""A change that should not matter leaves the prediction alone."""

from collections.abc import Iterator, Sequence

from wug.checks.kind import kind
from wug.checks.perturbed import FORMS, describe, judge_change, perturb_cases
from wug.core.cases import Case, Judgement, Note
from wug.models.model import Model


@kind(*FORMS, expand=perturb_cases, describe=describe)
def invariance(model: Model, cases: Sequence[Case]) -> Iterator[Judgement | Note]:
    """The prediction is the same after the perturbation."""
    return judge_change(model, cases, should_change=False)
