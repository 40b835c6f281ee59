"""`kind: saturation`: is what a recurrent network has learned a discrete mechanism?"""

from collections.abc import Iterator, Sequence

from wug.checks.kind import Finding, kind
from wug.checks.measures import judge_measures
from wug.checks.symbols import Draws, Sizes, Threshold, members_by_size, recurrent_machine, symbol_reader
from wug.core.cases import Case, Note
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import Many
from wug.language.formal.catalogue import LanguageKey
from wug.models.model import Model
from wug.models.symbols import THRESHOLD

MAX_STATES = 10_000


@kind(casewise=False)
def saturation(
    model: Model,
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    sizes: Sizes,
    expect: Many[Formula],
    by: str | None = None,
    per_size: Draws = 10,
    threshold: Threshold = THRESHOLD,
    seed: int,
) -> Iterator[Finding]:
    """Measures `agreement` with the saturated network, its `states`, and whether they are known to be `finite`."""
    from wug.analysis.saturation import SCALES, agreement_by_scale, states_by_length

    machine, is_acceptor = recurrent_machine(model, language), not symbol_reader(model, language).predicts_symbols
    texts = []
    for member, rng in members_by_size(language, by, sizes, per_size, seed):
        # What a language model predicts after an illegal symbol was never trained, and means nothing.
        texts += [member, *(language.near_misses(member, rng) if is_acceptor else ())]
    agreement = agreement_by_scale(machine, texts, 0.5 if is_acceptor else threshold)
    states = states_by_length(machine.scaled(SCALES[-1]), language.alphabet, max(map(len, texts)) + 1, MAX_STATES)
    if states[-1] > MAX_STATES:
        yield Note(f"states were counted only up to length {len(states) - 1}, where they passed {MAX_STATES:,}")
    measures = {"agreement": agreement[-1], "states": states[-1], "finite": states[-1] == states[-2]}
    yield from judge_measures(measures, expect)
    yield Lines("Agreement as the weights grow", "scale", "share", SCALES, {"agreement": agreement}, log_x=True)
    yield Lines("States of the saturated network", "length", "states", list(range(len(states))), {"reached": states})
