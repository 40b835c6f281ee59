"""`--explain`: which tokens a failing case's score rests on, by Integrated Gradients."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wug.checks.attributing import Method, completeness, shaded
from wug.checks.inside import anatomy_of
from wug.checks.label import inputs_of
from wug.core.cases import Judgement
from wug.core.errors import Unsuitable, WugError
from wug.core.figures import Figure, ShadedText, Table
from wug.language.difference import differing_spans
from wug.models.abilities import Unscorable
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.models.inside.anatomy import Anatomy
    from wug.models.inside.outputs import Output

METHOD = Method(max_steps=256)

Subject = tuple[str, str, "Output | Unscorable"]
"""What is explained, in words; the text; and that output."""


def explain(model: Model, judgements: Iterable[Judgement]) -> Iterator[Figure]:
    """The verdict is already in, so whatever cannot be explained is listed with the reason, and raises nothing."""
    lines, missing = [], []
    for judgement in judgements:
        try:
            for caption, text, output in _subjects(model, anatomy_of(model), judgement):
                if isinstance(output, Unscorable):
                    raise Unsuitable(output.reason)
                found = METHOD.gradients(output)
                lines.append((f"{caption} ({completeness(found)})", shaded(text, output.spans, found.values.tolist())))
        except (Unsuitable, WugError) as reason:
            missing.append((" | ".join(judgement.inputs), str(reason)))
    if lines:
        yield ShadedText("What the worst cases rest on", lines)
    if missing:
        yield Table("Cases without attributions", ("case", "why"), missing)


def _subjects(model: Model, anatomy: "Anatomy", judgement: Judgement) -> Iterator[Subject]:
    from wug.models.inside.outputs import label_output, word_output

    inputs, scores, fields = judgement.inputs, judgement.scores, judgement.case.fields
    classified = [fields["before"], fields["after"]] if "before" in fields else [inputs_of(judgement.case)]
    is_a_choice = len(scores) == len(inputs) > 1 and judgement.expected is None and judgement.predicted is None
    if anatomy.task == "classification" and all(classified):
        for texts in classified:
            label = model.classify(*texts).label
            yield f"for {label}", " ".join(texts), label_output(anatomy, texts, label)
    elif anatomy.task in ("causal", "masked") and is_a_choice:
        good, (_, rival) = inputs[0], max(zip(scores[1:], inputs[1:], strict=True))
        span, other = differing_spans([good, rival])
        instead = rival[slice(*other)]
        yield f"for {good[slice(*span)]!r} over {instead!r}", good, word_output(anatomy, good, span, instead)
    else:
        raise Unsuitable("only a classifier's label, or a language model's choice between two texts, can be explained")
