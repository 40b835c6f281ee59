"""`kind: entities`: a tagger finds exactly these entities."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement
from wug.core.errors import WugError, unknown
from wug.core.keys import Many
from wug.models.abilities import Unscorable
from wug.models.labels import normal_label
from wug.models.model import Model
from wug.models.task_abilities import Tagger, entities_in


@kind(("text", "entities"), types={"entities": dict[str, Many[str]]})
def entities(model: Model, cases: Sequence[Case], *, allow_others: bool = False) -> Iterator[Judgement]:
    """A tagger finds the `entities`, given as mentions by label, and unless `allow_others` no more."""
    known = model.ability(Tagger).entity_labels()
    wanted = [_mentions(case, known) for case in cases]
    if allow_others and not all(wanted):
        raise WugError("a case that lists no entity and allows others cannot fail")
    for case, mentions, answer in zip(
        cases, wanted, entities_in(model, (case.fields["text"] for case in cases)), strict=True
    ):
        inputs, expected = (case.fields["text"],), show_mentions(mentions)
        if isinstance(answer, Unscorable):
            yield Judgement(case, inputs, "unscorable", expected=expected, reason=answer.reason)
            continue
        found = [(entity.label, entity.text) for entity in answer.found]
        holds = Counter(mentions) <= Counter(found) if allow_others else Counter(mentions) == Counter(found)
        yield Judgement(case, inputs, "pass" if holds else "fail", predicted=show_mentions(found), expected=expected)


def show_mentions(mentions: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"[{text}]{label}" for label, text in mentions) or "no entity"


def _mentions(case: Case, known: Sequence[str] | None) -> list[tuple[str, str]]:
    mentions = [(normal_label(label), text) for label, texts in case.fields["entities"].items() for text in texts]
    for label, text in mentions:
        if known is not None and label not in known:
            raise unknown("entity label", label, known)
        if not text or text not in case.fields["text"]:
            raise WugError(f"the entity {text!r:.60} is not in the text {case.fields['text']!r:.80}")
    return mentions
