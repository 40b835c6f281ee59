"""`kind: cloze`: the right word for a gap beats the other choices, with the controls of Talmor et al. (2020)."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from wug.checks.choices import accuracy, filled
from wug.checks.kind import Finding, kind
from wug.checks.pairs import describe, pairs
from wug.core.cases import Case, Measure
from wug.core.errors import WugError
from wug.core.keys import Many
from wug.language.editing import any_of
from wug.models.model import Model

GAP = re.compile(r"_{3,}")
NONSENSE = ("dax", "blick", "wug", "fep", "zorp", "tupa")


def gap_in(text: str) -> tuple[int, int]:
    if len(gaps := list(GAP.finditer(text))) != 1:
        raise WugError(f"a cloze text has exactly one gap, written ___; {text!r:.80} has {len(gaps)}")
    return gaps[0].span()


def controls(case: Case, keywords: Sequence[str] | None, seed: int) -> dict[str, str]:
    """The text with no language but its arguments, and with nonsense for its keywords, where the spec gives them."""
    texts = {"no_language": case.fields["bare"]} if "bare" in case.fields else {}
    if keywords:
        rng = Random(f"{seed}/{case.fields['text']}")
        texts["perturbed_language"], count = any_of(tuple(keywords)).subn(
            lambda _: rng.choice(NONSENSE), case.fields["text"]
        )
        if not count:
            raise WugError(f"none of the `keywords` is in {case.fields['text']!r:.80}")
    return texts


def with_choices(cases: Sequence[Case], *, keywords: Many[str] | None = None, seed: int) -> Iterator[Case]:
    for case in cases:
        answer, choices = case.fields["answer"], case.fields["choices"]
        wrong = [choice for choice in dict.fromkeys(choices) if choice != answer]
        if answer not in choices or not wrong:
            raise WugError(f"`choices` must hold the answer, {answer!r:.40}, and at least one other word")
        texts = {"text": case.fields["text"], **controls(case, keywords, seed)}
        sides = {name: filled(text, gap_in(text), answer, wrong) for name, text in texts.items()}
        yield Case({**sides.pop("text"), "controls": sides}, {"answer": answer, **case.slots}, case.shared)


@kind(
    ("text", "answer", "choices", "bare?"),
    types={"choices": list[str]},
    expand=with_choices,
    describe=describe,
    casewise=False,
)
def cloze(model: Model, cases: Sequence[Case]) -> Iterator[Finding]:
    """The controls are measures: `no_language` and `perturbed_language`, and for each how much is lost, `NAME.gap`."""
    judgements = list(pairs(model, cases, method="focus"))
    yield from judgements
    for name in dict.fromkeys(name for case in cases for name in case.fields["controls"]):
        scored = [each for each in judgements if each.outcome != "unscorable" and name in each.case.fields["controls"]]
        controlled = pairs(model, [Case(each.case.fields["controls"][name]) for each in scored], method="focus")
        for control, full in zip(accuracy(name, controlled), accuracy(name, scored), strict=False):
            yield from (control, Measure(f"{name}.gap", full.value - control.value))
