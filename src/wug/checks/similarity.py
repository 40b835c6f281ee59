"""`kind: similarity`: one text is closer in meaning than another. It needs no threshold."""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement
from wug.core.errors import Unsuitable
from wug.models.abilities import Classifier, Prediction, Unscorable
from wug.models.labels import TASK_LABELS
from wug.models.model import Model
from wug.models.task_abilities import Embedder, embeddings_of

ROUNDING = 1e-5
"""Cosines or probabilities closer than this are equal."""


def describe(judgement: Judgement) -> str:
    text, closer, farther = judgement.inputs
    if not judgement.scores:
        return f"{text} | {closer} | {farther}  ({judgement.reason})"
    near, far = judgement.scores
    return f"{text}  is {near:.3f} like  {closer}  but {far:.3f} like  {farther}"


@kind(("text", "closer", "farther"), describe=describe)
def similarity(model: Model, cases: Sequence[Case]) -> Iterator[Judgement]:
    """`text` is more like `closer` than like `farther`."""
    triples = [(case.fields["text"], case.fields["closer"], case.fields["farther"]) for case in cases]
    values = similarities(model, ((text, other) for text, *others in triples for other in others))
    for case, inputs, near, far in zip(cases, triples, values, values, strict=True):
        if isinstance(near, Unscorable) or isinstance(far, Unscorable):
            reason = next(each.reason for each in (near, far) if isinstance(each, Unscorable))
            yield Judgement(case, inputs, "unscorable", reason=reason)
        elif inputs[1] == inputs[2]:
            yield Judgement(case, inputs, "unscorable", reason="both sides are the same text")
        else:
            margin = near - far
            outcome = "pass" if margin > ROUNDING else "fail" if margin < -ROUNDING else "tie"
            yield Judgement(case, inputs, outcome, scores=(near, far), margin=margin)  # type: ignore[arg-type]


def similarities(model: Model, pairs: Iterable[tuple[str, ...]]) -> Iterator[float | Unscorable]:
    """The cosine of each pair, or a classifier's probability that the two are paraphrases."""
    if not model.can(Embedder):
        if not model.can(Classifier):
            raise Unsuitable(f"a {model.backend.task} model cannot compare two texts")
        yield from map(_paraphrase_probability, model.predict(pairs))
        return
    embeddings = embeddings_of(model, (text for pair in pairs for text in pair))
    for first, second in zip(embeddings, embeddings, strict=True):
        if isinstance(first, Unscorable) or isinstance(second, Unscorable):
            yield first if isinstance(first, Unscorable) else second  # type: ignore[misc]
        else:
            yield math.fsum(map(operator.mul, first.vector, second.vector))


def _paraphrase_probability(prediction: Prediction | Unscorable) -> float | Unscorable:
    if isinstance(prediction, Unscorable):
        return prediction
    if not (labels := TASK_LABELS["paraphrase"] & prediction.probabilities.keys()):
        raise Unsuitable(f"the model gives no probability for a label among {sorted(TASK_LABELS['paraphrase'])}")
    return sum(prediction.probabilities[label] for label in labels)
