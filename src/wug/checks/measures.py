"""Judging named measures by `expect` formulas, for the kinds that measure a model as a whole."""

from collections.abc import Iterator, Mapping, Sequence

from wug.core.cases import Case, Judgement, Measure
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
