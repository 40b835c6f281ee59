"""A change that should matter does."""

from collections.abc import Iterator, Sequence

from wug.checks.changes import judge_change
from wug.checks.kind import kind
from wug.checks.pairs import compare
from wug.checks.perturbed import FORMS, describe, perturb_cases
from wug.core.cases import Case, Judgement, Note
from wug.core.errors import Unsuitable
from wug.core.keys import Count, Share
from wug.models.abilities import Classifier, Passage, Scorer
from wug.models.model import Model


@kind(*FORMS, expand=perturb_cases, describe=describe)
def sensitivity(
    model: Model, cases: Sequence[Case], *, tolerance: Share | None = None, max_tokens: Count = 16, eos: bool = False
) -> Iterator[Judgement | Note]:
    """The prediction changes after the perturbation; for a language model, the original scores higher."""
    if model.can(Classifier) or not model.can(Scorer) or any(case.fields["form"] == ("prompt",) for case in cases):
        yield from judge_change(model, cases, should_change=True, tolerance=tolerance, max_tokens=max_tokens)
        return
    if any(len(case.fields["before"]) > 1 for case in cases):
        raise Unsuitable("a language model cannot take a pair of texts")
    sides = [[Passage(case.fields[name][0], eos=eos) for name in ("before", "after")] for case in cases]
    scores = model.score(passage for passages in sides for passage in passages)
    for case, passages in zip(cases, sides, strict=True):
        yield compare(case, passages, [next(scores), next(scores)])
