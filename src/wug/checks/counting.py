"""Closing aⁿbⁿ after exactly n, for a pretrained language model."""

from collections.abc import Iterator, Sequence

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement, outcome_of
from wug.core.errors import Unsuitable, WugError
from wug.models.abilities import UNKNOWN_TOKEN, Passage, Score, Unscorable
from wug.models.model import Model

MAX_COUNT = 2000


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
    """At each step, the right symbol and then the wrong one."""
    count, opening, close, end = (case.fields[name] for name in ("count", "open", "close", "end"))
    if not 1 <= count <= MAX_COUNT:
        raise WugError(f"`count` must be from 1 to {MAX_COUNT:,}")
    start = case.fields.get("context", "") + opening * count
    return [
        Passage(symbol, context=start + close * done)
        for done in range(count + 1)
        for symbol in ((close, end) if done < count else (end, close))
    ]


def _judge(case: Case, passages: Sequence[Passage], answers: Sequence[Score | Unscorable]) -> Judgement:
    inputs, count = (passages[-2].context + passages[-2].text,), case.fields["count"]
    scores = [answer for answer in answers if isinstance(answer, Score)]
    reason = next((answer.reason for answer in answers if isinstance(answer, Unscorable)), None)
    if reason or not _one_token_each(scores, count):
        return Judgement(case, inputs, "unscorable", reason=reason or "each symbol must be a token of its own")
    margins = [right.total - wrong.total for right, wrong in zip(scores[::2], scores[1::2], strict=True)]
    wrong = next((step for step, margin in enumerate(margins) if outcome_of(margin) != "pass"), None)
    why = None if wrong is None else f"goes on after {count}" if wrong == count else f"stops after {wrong}"
    step = margins.index(min(margins))
    values = (scores[2 * step].total, scores[2 * step + 1].total)
    return Judgement(case, inputs, outcome_of(margins[step]), values, margins[step], reason=why)


def _one_token_each(scores: Sequence[Score], count: int) -> bool:
    whole, last = scores[-2].tokens, scores[-1].tokens
    opened = whole[-2 * count - 1 : -count - 1]
    return (
        all(len(score.logprobs) == 1 and UNKNOWN_TOKEN not in score.tokens[-1:] for score in scores)
        and len(opened) == count
        and len(set(opened[1:])) <= 1
        and last[-count - 1 :] == last[-1:] * (count + 1)
        and whole[:-1] == last[:-1]
        and whole[-1] != last[-1]
    )
