"""A change that should not matter leaves the prediction alone."""

from collections.abc import Iterator, Sequence

from wug.checks.changes import judge_change
from wug.checks.kind import kind
from wug.checks.perturbed import FORMS, describe, perturb_cases
from wug.core.cases import Case, Judgement, Note
from wug.core.keys import Count, Share
from wug.models.model import Model


@kind(*FORMS, expand=perturb_cases, describe=describe)
def invariance(
    model: Model, cases: Sequence[Case], *, tolerance: Share | None = None, max_tokens: Count = 16
) -> Iterator[Judgement | Note]:
    """The prediction is the same after the perturbation."""
    return judge_change(model, cases, should_change=False, tolerance=tolerance, max_tokens=max_tokens)
