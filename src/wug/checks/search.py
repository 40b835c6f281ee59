"""Search for an input that the model gets wrong, and shrink it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from wug.checks.changes import judge_change
from wug.checks.kind import kind
from wug.checks.label import label, renamed
from wug.checks.perturbed import Side, compared, form_of, sides_of
from wug.core.cases import MAX_UNSCORABLE, Case, Judgement, Measure, Note
from wug.core.errors import WugError
from wug.core.keys import Many, Share
from wug.language.formal.grammar import Grammar
from wug.language.perturbation import Perturb
from wug.language.shrinking import Trial, shrink
from wug.models.model import Model

FORMS = (("text", "label?"), ("premise", "hypothesis", "label?"), ("question", "context"), ("label?",), ())
CLAIM = "no counterexample"


def describe(judgement: Judgement) -> str:
    return judgement.reason or CLAIM


@kind(*FORMS, types={"label": Many[str]}, describe=describe, casewise=False)
def search(
    model: Model,
    cases: Sequence[Case],
    *,
    grammar: dict[str, Any] | None = None,
    depth: Annotated[int, Field(ge=1)] = 10,
    perturb: Perturb | None = None,
    edits: Annotated[int, Field(ge=1, le=20)] = 1,
    side: Side | None = None,
    examples: Annotated[int, Field(ge=1, le=100_000)] = 200,
    tolerance: Share | None = None,
    drop_words: bool | None = None,
    seed: int,
) -> Iterator[Judgement | Measure | Note]:
    """No drawn input gets another `label` than the given one or, without one, another answer than its original."""
    from hypothesis import strategies as st

    from wug.language.drawing import derivations, edited, find_failure

    cases = cases or [Case({})] * bool(grammar)
    if not cases or any(bool(grammar) == bool(case.fields.keys() - {"label"}) for case in cases):
        raise WugError("a search needs either a `grammar` or inputs, such as `text`")
    labelled = all("label" in case.fields for case in cases)
    if not (labelled or perturb):
        raise WugError("a search needs a `label` for every case, or `perturb`")

    judge = Judge(model, side, tolerance)
    if grammar:
        sources, texts = [], derivations(Grammar(grammar), depth)
        strategy = st.builds(lambda case, text: Trial(case, text, text), st.sampled_from(cases), texts)
    else:
        sources = sorted(map(judge.unedited, cases), key=lambda each: each.size)
        strategy = st.integers(0, len(sources) - 1).map(sources.__getitem__)
    if perturb:
        strategy = strategy.flatmap(lambda source: edited(source, perturb, edits))

    with model.remembering():
        failing = find_failure(strategy, judge.fail, examples, seed)
        if failing:
            # Taking words out can change the right label, but not whether the answer should stay the same.
            dropping = not labelled if drop_words is None else drop_words
            failing = shrink(failing, judge.fail, sources, perturb, drop_words=dropping)
    yield Measure("inputs tried", len(judge.judged))
    yield from judge.conclude(failing)


class Judge:
    """Judges trials as `label` or `invariance` would."""

    def __init__(self, model: Model, side: Side | None, tolerance: float | None) -> None:
        self._model = model
        self._side = side
        self._tolerance = tolerance
        self._notes: list[Note] | None = None
        self.judged: dict[str, Judgement] = {}

    def unedited(self, case: Case) -> Trial:
        text = case.fields[self._edited_field(case)]
        return Trial(case, text, text)

    def fail(self, trials: Sequence[Trial]) -> list[bool]:
        cases = [self._case(trial) for trial in trials]
        new = {repr(case.fields): case for case in cases if case and repr(case.fields) not in self.judged}
        labelled, changed = ([case for case in new.values() if name in case.fields] for name in ("label", "before"))
        findings = [*label(self._model, labelled)] if labelled else []
        found = [*findings, *judge_change(self._model, changed, should_change=False, tolerance=self._tolerance)]
        self.judged |= {repr(each.case.fields): each for each in found if isinstance(each, Judgement)}
        if self._notes is None:
            self._notes = [each for each in found if isinstance(each, Note)]
        return [bool(case and self.judged[repr(case.fields)].outcome in ("fail", "tie")) for case in cases]

    def conclude(self, failing: Trial | None) -> Iterator[Judgement | Note]:
        """The search is one case, since Hypothesis's draws are too uneven to give a rate."""
        if failing and (case := self._case(failing)):
            judgement = self.judged[repr(case.fields)]
            yield Judgement(Case({}), (CLAIM,), "fail", reason=_told(judgement))
            yield Note(f"to pin this failure, add:  - {self._pin(case)}")
            return
        refused = [each.reason for each in self.judged.values() if each.outcome == "unscorable"]
        if not self.judged:
            yield Judgement(Case({}), (CLAIM,), "unscorable", reason="the perturbation changed no text")
        elif len(refused) > MAX_UNSCORABLE * len(self.judged):
            yield Judgement(Case({}), (CLAIM,), "unscorable", reason=f"{len(refused):,} inputs: {refused[0]}")
        else:
            yield Judgement(Case({}), (CLAIM,), "pass")
            yield from self._notes or ()

    def _edited_field(self, case: Case) -> str:
        if not case.fields.keys() - {"label"}:
            return "text"
        if self._side == "both":
            raise WugError("a search edits one `side` of a pair")
        return sides_of(form_of(case), self._side or "both")[-1]

    def _case(self, trial: Trial) -> Case | None:
        field = self._edited_field(trial.source)
        before, after = (Case({**trial.source.fields, field: text}) for text in (trial.original, trial.changed))
        if "label" in after.fields:
            return next(renamed([after]))
        old, new = (tuple(each.fields[name] for name in form_of(each)) for each in (before, after))
        return compared(before, old, new) if old != new else None

    def _pin(self, case: Case) -> str:
        test: dict[str, Any] = {"name": "found by search", "kind": "label", "cases": [case.fields]}
        if "before" in case.fields:
            form = case.fields["form"]
            changed = ["perturbed"] if len(form) == 1 else [f"perturbed_{name}" for name in form]
            row = dict(zip([*form, *changed], [*case.fields["before"], *case.fields["after"]], strict=True))
            test |= {"kind": "invariance", "cases": [row]}
            test |= {} if self._tolerance is None else {"tolerance": self._tolerance}
        return _as_yaml(test)


def _told(judgement: Judgement) -> str:
    fields = judgement.case.fields
    if "before" in fields:
        return f"{' | '.join(fields['before'])}  =>  {' | '.join(fields['after'])}  ({judgement.reason})"
    return f"{' | '.join(judgement.inputs)}  -> {judgement.predicted}  (expected {judgement.expected})"


def _as_yaml(value: Any) -> str:
    """On one line. JSON is YAML, once the characters that YAML will not read are escaped."""
    line = json.dumps(value, ensure_ascii=False)
    return re.sub(r"[^ -~]", lambda found: found[0] if found[0].isprintable() else f"\\U{ord(found[0]):08x}", line)
