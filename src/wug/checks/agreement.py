"""`kind: agreement`: subject-verb agreement in the sentences of any treebank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from wug.checks.choices import accuracy, at_most, filled, share
from wug.checks.kind import Finding, kind
from wug.checks.pairs import Method, describe, pairs
from wug.core.cases import Case
from wug.core.errors import WugError
from wug.core.keys import Count, DataPath, Many
from wug.language.agreement import Dependency, dependencies
from wug.language.treebank import read_treebank
from wug.models.model import Model

DISTANCES = {0: "0", 1: "1-2", 3: "3-5", 6: "6 or more"}
"""The name of each band, by the fewest words between subject and verb."""


def from_treebank(
    cases: Sequence[Case],
    *,
    treebank: DataPath,
    attractors: Many[Annotated[int, Field(ge=0)]] | None = None,
    sample: Count | None = None,
    seed: int,
) -> list[Case]:
    found = [each for each in dependencies(read_treebank(treebank)) if not attractors or each.attractors in attractors]
    if not found:
        among = " with that many attractors" if attractors else ""
        raise WugError(f"this treebank has no present-tense verb{among} that shows its noun subject's Number")
    return list(map(_case, at_most(sample, found, seed)))


@kind(expand=from_treebank, describe=describe, casewise=False)
def agreement(
    model: Model, cases: Sequence[Case], *, method: Method = "target", single_token: bool = False
) -> Iterator[Finding]:
    """The verb beats its form in the other number.

    The controls are measures: `majority`, `last_noun`, and the model's own accuracy on `nouns_only`.
    """
    judgements = list(pairs(model, cases, method=method, single_token=single_token))
    yield from judgements
    scored = [each.case for each in judgements if each.outcome != "unscorable"]
    numbers = Counter(case.slots["number"] for case in scored)
    yield from share("majority", (case.slots["number"] == max(numbers, key=numbers.__getitem__) for case in scored))
    yield from share("last_noun", (case.slots["last_noun"] == case.slots["number"] for case in scored))
    bare = [Case(case.fields["nouns_only"]) for case in scored]
    yield from accuracy("nouns_only", pairs(model, bare, method="target", single_token=single_token))


def _case(dependency: Dependency) -> Case:
    sentence, verb, wrong = dependency.sentence, dependency.verb, [dependency.wrong]
    nouns = " ".join(dependency.nouns_before) + " "
    fields = filled(sentence.text, verb.span, verb.form, wrong)
    fields["nouns_only"] = filled(nouns, (len(nouns), len(nouns)), verb.form, wrong)
    slots = {
        "attractors": str(dependency.attractors),
        "distance": DISTANCES[max(least for least in DISTANCES if least <= len(dependency.between))],
        "number": dependency.number,
        "last_noun": dependency.last_noun,
        "relative_clause": dependency.relative_clause,
        "sentence": sentence.id,
    }
    return Case(fields, slots, ("sentence",))
