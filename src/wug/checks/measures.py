"""Judging a test as a whole, by `expect` formulas over named measures or over the mean of its cases."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from wug.core.cases import MAX_UNSCORABLE, Case, Judgement, Measure, Note
from wug.core.formula import Formula


def judge_measures(measures: Mapping[str, float], expect: Sequence[Formula]) -> Iterator[Measure | Judgement]:
    """Report every measure. Each formula is one case, so verdicts and baselines need nothing special."""
    values = {name: float(value) for name, value in measures.items()}
    yield from (Measure(name, value) for name, value in values.items())
    for formula in expect:
        holds = formula.holds(values)
        names = sorted(formula.names & values.keys())
        yield Judgement(
            Case({}),
            inputs=(formula.text,),
            outcome="pass" if holds else "fail",
            scores=tuple(values[name] for name in names),
            reason=", ".join(f"{name} = {values[name]:.4g}" for name in names),
        )


def judge_mean(
    formulas: Sequence[Formula], faults: Sequence[str], total: int, judge: Callable[[tuple[str, ...]], Judgement]
) -> Iterator[Judgement | Note]:
    """The mean of `total` cases is one case. `faults` say why some could not be scored; a few are merely left out."""
    inputs = tuple(map(str, formulas))
    if faults:
        yield Note(reason := f"{len(faults):,} of {total:,} cases are not in the mean: {faults[0]}")
    if len(faults) > MAX_UNSCORABLE * total:
        yield Judgement(Case({}), inputs, "unscorable", reason=reason)
    elif total:
        yield judge(inputs)
