"""Whether a perturbation changed the answer, for each sort of model."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from wug.checks.answer import answer_words, words_of
from wug.checks.entities import show_mentions
from wug.checks.label import safe_log
from wug.checks.perturbed import Texts
from wug.checks.similarity import similarities
from wug.core.cases import TOLERANCE, Case, Judgement, Note, Outcome
from wug.core.errors import Unsuitable
from wug.language.alignment import Alignment
from wug.models.abilities import Classifier, Completion, Prediction, Prompt, Unscorable, first_refusal
from wug.models.model import Model
from wug.models.task_abilities import Embedder, Entities, Extract, Tagger, entities_in, extracts_for


class Change(NamedTuple):
    happened: bool
    before: str
    after: str
    distance: float | None = None
    """How far the case is from going the other way."""
    scores: tuple[float, ...] = ()
    tied: bool = False


Compare = Callable[[Case, Any, Any], Change | Unscorable]


def judge_change(
    model: Model, cases: Sequence[Case], *, should_change: bool, tolerance: float | None = None, max_tokens: int = 16
) -> Iterator[Judgement | Note]:
    """Judge whether each answer changed."""
    seen: Counter[str] = Counter()
    for form, group in itertools.groupby(cases, lambda case: case.fields["form"]):
        alike = list(group)
        answers, compare = _asked(model, form, both_inputs(alike), tolerance, max_tokens)
        for case, before, after in zip(alike, answers, answers, strict=True):
            inputs = (*case.fields["before"], *case.fields["after"])
            refusal = first_refusal((before, after))
            if isinstance(change := refusal or compare(case, before, after), Unscorable):
                yield Judgement(case, inputs, "unscorable", reason=change.reason)
                continue
            seen.update([change.before, change.after])
            passes = change.happened == should_change
            outcome: Outcome = "tie" if change.tied else "pass" if passes else "fail"
            margin = change.distance if passes or change.distance is None else -change.distance
            reason = f"{change.before} -> {change.after}"
            yield Judgement(case, inputs, outcome, change.scores, margin, change.after, reason=reason)
    if len(seen) == 1 and len(cases) > 1:
        yield Note(f"the model answered {next(iter(seen))!r} to everything, which any constant model would")


def both_inputs(cases: Sequence[Case]) -> list[Texts]:
    return [case.fields[name] for case in cases for name in ("before", "after")]


def _asked(
    model: Model, form: Texts, inputs: list[Texts], tolerance: float | None, max_tokens: int
) -> tuple[Iterator[Any], Compare]:
    """The answer to each input, and how to compare two of them."""
    if form == ("prompt",):
        return model.complete(Prompt(prompt, max_tokens) for (prompt,) in inputs), _reply_change
    if form == ("question", "context"):
        return extracts_for(model, inputs), _extract_change
    if form == ("text",) and model.can(Tagger):
        return entities_in(model, (text for (text,) in inputs)), _entity_change
    if model.can(Classifier) or not model.can(Embedder):
        return model.predict(inputs), partial(_label_change, tolerance=tolerance)
    if tolerance is None:
        raise Unsuitable("a sentence encoder gives no label; `tolerance` says how far a cosine may move")
    if form == ("text",):
        # The original's cosine with itself is one.
        inputs = [(inputs[index - index % 2][0], text) for index, (text,) in enumerate(inputs)]
    return similarities(model, inputs), partial(_cosine_change, tolerance=tolerance)


def _label_change(case: Case, before: Prediction, after: Prediction, tolerance: float | None) -> Change:
    """As in CheckList, a new label is no change if the old one's probability moved by at most the tolerance."""
    shares = [each.probabilities[before.label] for each in (before, after) if before.label in each.probabilities]
    scores = tuple(map(safe_log, shares))
    lead = min((lead for lead in map(_lead, (before, after)) if lead is not None), default=None)
    if tolerance and len(shares) == 2 and abs(shares[0] - shares[1]) <= tolerance:
        return Change(False, before.label, after.label, lead, scores)
    tied = lead is not None and lead <= TOLERANCE
    return Change(before.label != after.label, before.label, after.label, lead, scores, tied)


def _lead(prediction: Prediction) -> float | None:
    """How far the winning label is ahead of the next, in nats."""
    best = sorted(prediction.probabilities.values())[-2:]
    return safe_log(best[1]) - safe_log(best[0]) if len(best) == 2 else None


def _cosine_change(case: Case, before: float, after: float, tolerance: float) -> Change:
    excess = abs(after - before) - tolerance
    return Change(excess > 0, f"{before:.3f}", f"{after:.3f}", abs(excess), (before, after))


def _reply_change(case: Case, before: Completion, after: Completion) -> Change:
    return Change(words_of(before.text) != words_of(after.text), before.text.strip(), after.text.strip())


def _extract_change(case: Case, before: Extract, after: Extract) -> Change | Unscorable:
    """If the perturbation rewrote the answer, as a new name does, the answer is now the words in its place."""
    (_, old_context), (_, new_context) = case.fields["before"], case.fields["after"]
    start = old_context.find(before.text) if before.start is None else before.start
    wanted = before.text
    if old_context != new_context and wanted and start >= 0:
        span = Alignment(old_context, new_context).follow(start, start + len(wanted))
        if span is None and wanted not in new_context:
            return Unscorable(f"the perturbation took the answer {wanted!r} apart")
        wanted = new_context[slice(*span)] if span else wanted
    return Change(answer_words(wanted) != answer_words(after.text), before.text, after.text)


def _entity_change(case: Case, before: Entities, after: Entities) -> Change | Unscorable:
    """Entities follow their words, and one that lies wholly in added text is not counted."""
    alignment = Alignment(*case.fields["before"], *case.fields["after"])
    wanted = set()
    for entity in before.found:
        if (span := alignment.follow(entity.start, entity.end)) is None:
            return Unscorable(f"the perturbation took the entity {entity.text!r} apart")
        wanted.add((*span, entity.label))
    found = {entity[:3] for entity in after.found if not alignment.is_added(entity.start, entity.end)}
    old, new = (show_mentions((entity.label, entity.text) for entity in each.found) for each in (before, after))
    return Change(wanted != found, old, new)
