"""`kind: membership`: does the model accept the strings of a language, and reject those that just miss?"""

from collections.abc import Iterator, Sequence

from wug.checks.kind import Finding, kind
from wug.checks.symbols import Draws, Reading, Sizes, Threshold, members_by_size
from wug.core.cases import Case, Judgement, Measure, Note, outcome_of
from wug.language.formal.catalogue import LanguageKey
from wug.language.formal.controls import control_rates
from wug.language.formal.strings import shown
from wug.models.abilities import Unscorable
from wug.models.model import Model
from wug.models.symbols import THRESHOLD


def with_near_misses(
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    sizes: Sizes,
    by: str | None = None,
    per_size: Draws = 10,
    seed: int,
) -> Iterator[Case | Note]:
    alone = 0
    for member, rng in members_by_size(language, by, sizes, per_size, seed):
        misses = language.near_misses(member, rng)
        alone += not misses
        slots = {name: str(size) for name, size in language.sizes(member).items()}
        yield Case({"member": member, "near_misses": misses}, slots)
    if alone:
        yield Note(f"{alone:,} members have no near miss, so they test only acceptance")


@kind(expand=with_near_misses, describe=lambda judgement: judgement.reason or "")
def membership(
    model: Model,
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    threshold: Threshold = THRESHOLD,
    label: str | None = None,
    prompt: str = "",
    end: str = ".",
) -> Iterator[Finding]:
    """A case is a member with its near misses, so a model that gives one answer to everything passes none."""
    groups = [(case.fields["member"], *case.fields["near_misses"]) for case in cases]
    margins = iter(
        Reading(model, language, prompt, end, label).margins([x for each in groups for x in each], threshold)
    )
    for case, texts in zip(cases, groups, strict=True):
        yield _judge(case, texts, [next(margins) for _ in texts])
    for name, rate in control_rates([(member, misses) for member, *misses in groups]).items():
        yield Measure(name, rate)


def _judge(case: Case, texts: tuple[str, ...], accepted_by: Sequence[float | Unscorable]) -> Judgement:
    scores = []
    for each in accepted_by:
        if isinstance(each, Unscorable):
            return Judgement(case, texts, "unscorable", reason=each.reason)
        scores.append(each)
    margin, worst = min((-score if index else score, index) for index, score in enumerate(scores))
    outcome = outcome_of(margin)
    verb = "cannot decide on" if outcome == "tie" else "accepts" if worst else "rejects"
    reason = f"{verb} {shown(texts[worst])}, which is {'not ' * bool(worst)}in the language"
    return Judgement(case, texts, outcome, tuple(scores), margin, reason=None if outcome == "pass" else reason)
