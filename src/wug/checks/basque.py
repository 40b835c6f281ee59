"""`kind: basque`: restore a hidden auxiliary or case suffix in the sentences of a Basque treebank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from wug.checks.choices import at_most, filled, share
from wug.checks.kind import Finding, kind
from wug.checks.pairs import describe, pairs
from wug.core.cases import Case, Judgement, outcome_of
from wug.core.errors import WugError
from wug.core.keys import Count, DataPath
from wug.language.basque import ABSENT, AUXILIARIES, SUFFIXES, Arguments, auxiliaries, same_tense, suffixed
from wug.language.treebank import Sentence, read_treebank
from wug.models.model import Model

Hidden = Literal["auxiliary", "suffix"]


def from_treebank(
    cases: Sequence[Case],
    *,
    treebank: DataPath,
    hide: Hidden = "auxiliary",
    argument: Literal["ergative", "absolutive", "dative"] | None = None,
    sample: Count | None = None,
    seed: int,
) -> list[Case]:
    if argument and hide != "auxiliary":
        raise WugError("`argument` needs `hide: auxiliary`")
    make = _auxiliary_cases if hide == "auxiliary" else _suffix_cases
    if not (found := [case for sentence in read_treebank(treebank) for case in make(sentence)]):
        raise WugError(f"this treebank has no Basque {hide} with its features, such as Number[erg] and Case")
    return at_most(sample, found, seed)


@kind(expand=from_treebank, describe=describe, casewise=False)
def basque(
    model: Model,
    cases: Sequence[Case],
    *,
    hide: Hidden = "auxiliary",
    argument: Literal["ergative", "absolutive", "dative"] | None = None,
) -> Iterator[Finding]:
    """The hidden form beats all the others; with `argument`, the best form need only be right about that one.

    Each argument has the measures `NAME.accuracy`, `NAME.majority` and, over the cases that have it, `NAME.recall`.
    """
    judgements = list(pairs(model, cases, method="focus"))
    scored = [each for each in judgements if each.outcome != "unscorable"]
    for judgement in judgements:
        yield _about(argument, judgement) if argument and judgement.outcome != "unscorable" else judgement
    if hide == "suffix":
        yield from _majority("majority", [each.case.slots["suffix"] for each in scored])
        return
    for name in Arguments._fields:
        answers = [(each.case.slots[name], _about(name, each).outcome == "pass") for each in scored]
        yield from share(f"{name}.accuracy", (is_right for _, is_right in answers))
        yield from share(f"{name}.recall", (is_right for number, is_right in answers if number != ABSENT))
        yield from _majority(f"{name}.majority", [number for number, _ in answers])


def _about(argument: str, judgement: Judgement) -> Judgement:
    """Judge the best form that has this argument right against the best that has it wrong."""
    numbers = [getattr(AUXILIARIES[form], argument) for form in judgement.case.fields["forms"]]
    ranked = sorted(zip(judgement.scores, numbers, strict=True), reverse=True)
    right, wrong = (next(s for s, number in ranked if (number == numbers[0]) == side) for side in (True, False))
    margin = right - wrong
    return replace(judgement, outcome=outcome_of(margin), margin=margin, predicted=ranked[0][1], expected=numbers[0])


def _majority(name: str, answers: Sequence[str]) -> Iterator[Finding]:
    commonest = Counter(answers).most_common(1)
    return share(name, (answer == commonest[0][0] for answer in answers))


def _auxiliary_cases(sentence: Sentence) -> Iterator[Case]:
    for word in auxiliaries(sentence):
        wrong = [form for form in same_tense(word.form) if form != word.form]
        fields = {**filled(sentence.text, word.span, word.form, wrong), "forms": [word.form, *wrong]}
        yield Case(fields, {**AUXILIARIES[word.form]._asdict(), "sentence": sentence.id}, ("sentence",))


def _suffix_cases(sentence: Sentence) -> Iterator[Case]:
    for word, suffix in suffixed(sentence):
        wrong = [each for each in dict.fromkeys(SUFFIXES.values()) if each != suffix]
        fields = filled(sentence.text, (word.span[1] - len(suffix), word.span[1]), suffix, wrong)
        yield Case(fields, {"suffix": suffix, "case": word.feats["Case"], "sentence": sentence.id}, ("sentence",))
