"""Closing aⁿbⁿ after exactly n, for a pretrained language model."""

import itertools
from collections.abc import Iterator, Sequence

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement, outcome_of
from wug.core.errors import Unsuitable, WugError
from wug.models.abilities import UNKNOWN_TOKEN, Passage, Score, Unscorable
from wug.models.model import Model

MAX_COUNT = 500


def describe(judgement: Judgement) -> str:
    fields = judgement.case.fields
    return f"{fields['count']} × {fields['open']!r}: {judgement.reason or 'closed correctly'}"


@kind(("count", "open", "close", "end", "context?"), types={"count": int}, describe=describe)
def counting(model: Model, cases: Sequence[Case]) -> Iterator[Judgement]:
    """After n of `open`, `close` beats `end` at each of n steps, and then `end` beats `close`.

    Whole strings cannot be compared, for a shorter one is likelier whatever the model knows.
    """
    if model.backend.task != "causal":
        raise Unsuitable("counting is for causal models")
    steps = [_steps(case) for case in cases]
    scores = model.score(passage for passages in steps for passage in passages)
    for case, passages in zip(cases, steps, strict=True):
        yield _judge(case, passages, [next(scores) for _ in passages])


def _steps(case: Case) -> list[Passage]:
    """The right string symbol by symbol; the wrong symbol at each closing step; a second `open`, for its length."""
    count, opening, close, end = (case.fields[name] for name in ("count", "open", "close", "end"))
    if not 1 <= count <= MAX_COUNT:
        raise WugError(f"`count` must be from 1 to {MAX_COUNT:,}")
    symbols = [opening] * count + [close] * count + [end]
    contexts = itertools.accumulate(symbols, initial=case.fields.get("context", ""))
    right = [Passage(symbol, context=context) for symbol, context in zip(symbols, contexts, strict=False)]
    wrong = [Passage(end if step.text == close else close, context=step.context) for step in right[count:]]
    return [*right, *wrong, Passage(opening, context=right[1].context)]


def _judge(case: Case, passages: Sequence[Passage], answers: Sequence[Score | Unscorable]) -> Judgement:
    count = case.fields["count"]
    inputs = (passages[2 * count].context + passages[2 * count].text,)
    scores = [answer for answer in answers if isinstance(answer, Score)]
    right, wrong = scores[: 2 * count + 1], scores[2 * count + 1 : -1]
    reason = next((answer.reason for answer in answers if isinstance(answer, Unscorable)), None)
    if reason or not _one_token_each(right, wrong, scores[-1]):
        return Judgement(case, inputs, "unscorable", reason=reason or "each symbol must be a token of its own")
    steps = [(good.total, bad.total) for good, bad in zip(right[count:], wrong, strict=True)]
    margins = [good - bad for good, bad in steps]
    first = next((step for step, margin in enumerate(margins) if outcome_of(margin) != "pass"), None)
    why = None if first is None else f"goes on after {count}" if first == count else f"stops after {first}"
    least = min(margins)
    return Judgement(case, inputs, outcome_of(least), steps[margins.index(least)], least, reason=why)


def _one_token_each(right: Sequence[Score], wrong: Sequence[Score], second_open: Score) -> bool:
    steps = [*itertools.pairwise(right), *zip(right[-len(wrong) - 1 :], wrong, strict=False), (right[0], second_open)]
    return all(
        after.tokens and after.tokens[:-1] == before.tokens and after.tokens[-1] != UNKNOWN_TOKEN
        for before, after in steps
    )
