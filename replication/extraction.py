"""Weiss, Goldberg & Yahav (2018): L* recovers a network's automaton, and finds the mistakes that a test set misses."""

import contextlib
import time
from collections.abc import Callable, Iterator
from random import Random

from replication.networks import trained
from replication.table import Row
from wug.analysis.acceptors import OutOfTime, RecurrentAcceptor, Verdicts
from wug.analysis.extraction import disagreements, recurrent_oracles, sampling_oracle, target_oracle
from wug.analysis.lstar import Oracle, TooManyStates, hypotheses
from wug.checks.symbols import Reading
from wug.language.formal.catalogue import named_language
from wug.language.formal.dfa import Dfa
from wug.language.formal.strings import draw_strings
from wug.models.model import Model
from wug.models.symbols import THRESHOLD

STUDY = "Weiss 2018, extraction"
SECONDS = 20
LENGTHS = range(31)
BATCH = 256
TARGETS = {
    "Tomita automata": [f"tomita{number}" for number in range(1, 8)],
    "random automata of 5 states": [f"random5-{draw}" for draw in range(3)],
    "random automata of 10 states": [f"random10-{draw}" for draw in range(3)],
}
SEEDS = range(4)

Search = Callable[[Model, Dfa, Verdicts], Iterator[object]]


def rows() -> Iterator[Row]:
    for what, names in TARGETS.items():
        models = {name: trained("lstm", name) for name in names}
        missed = [name for name, model in models.items() if not is_recovered(model, name, sampling=True)]
        alone = sum(is_recovered(model, name, sampling=False) for name, model in models.items())
        measured = f"{len(names) - len(missed)} of {len(names)}" + "".join(f", not {name}" for name in missed)
        measure = f"{what} recovered exactly from lstms"
        yield Row(STUDY, measure, "all", f"{measured} ({alone} by refinement alone)", not missed)
    for seed in SEEDS:
        model = trained("lstm", "parentheses", seed)
        if model.backend.module.config.training.accuracy == 1:
            yield race(model, named_language("parentheses"), seed)


def race(model: Model, target: Dfa, seed: int) -> Row:
    searches = {"extraction": by_extraction, "random strings": at_random, "near misses": near_members}
    found = {name: first_mistake(model, target, search) for name, search in searches.items()}
    return Row(
        STUDY,
        f"first mistake of an lstm with 100% on held-out parentheses, seed {seed}",
        "extraction finds one, sooner than random strings do",
        "; ".join(
            f"{name}: none in {seconds:.0f} s" if text is None else f"{name}: {seconds:.2f} s, `{text}`"
            for name, (seconds, text) in found.items()
        ),
        found["extraction"][1] is not None and found["extraction"][0] < found["random strings"][0],
    )


def verdicts_of(model: Model, target: Dfa) -> Verdicts:
    reading = Reading(model, target, "", "")
    verdicts = Verdicts(lambda texts: [margin > 0 for margin in reading.margins(texts, THRESHOLD)], target)
    verdicts.allow(SECONDS)
    return verdicts


def learned(model: Model, target: Dfa, verdicts: Verdicts, *fallbacks: Oracle) -> Iterator[Dfa]:
    """Without `fallbacks` this is the paper's method alone, which can stop early while its cells are still coarse."""
    acceptor = RecurrentAcceptor(model.backend.machine(), target.alphabet, None)
    oracles = recurrent_oracles(verdicts, acceptor, draw_strings(target, range(13), 20, Random(0), others=True))
    return hypotheses(verdicts, target.alphabet, [*oracles, *fallbacks], 500)


def is_recovered(model: Model, name: str, *, sampling: bool) -> bool:
    """No oracle is told what the target says of a string."""
    target = named_language(name)
    verdicts = verdicts_of(model, target)
    drawn = draw_strings(target, LENGTHS, 1000, Random(1000), others=True) if sampling else []
    try:
        *_, last = learned(model, target, verdicts, sampling_oracle(verdicts, sorted(drawn, key=len)))
    except (OutOfTime, TooManyStates):
        return False
    return not disagreements(last, target)


def by_extraction(model: Model, target: Dfa, verdicts: Verdicts) -> Iterator[object]:
    """As the kind `automaton` searches, but with no sampling, which is the rival here."""
    for hypothesis in learned(model, target, verdicts, target_oracle(verdicts, target)):
        yield verdicts(disagreements(hypothesis, target))


def at_random(model: Model, target: Dfa, verdicts: Verdicts) -> Iterator[object]:
    rng = Random(1000)
    while True:
        yield verdicts(["".join(rng.choices(target.alphabet, k=rng.choice(LENGTHS))) for _ in range(BATCH)])


def near_members(model: Model, target: Dfa, verdicts: Verdicts) -> Iterator[object]:
    """Drawn as the training strings were, which is a far stronger rival than random strings."""
    rng = Random(1000)
    while True:
        yield verdicts(draw_strings(target, LENGTHS, BATCH, rng, others=True))


def first_mistake(model: Model, target: Dfa, search: Search) -> tuple[float, str | None]:
    import sklearn.svm  # noqa: F401  Its import is no part of the search.

    verdicts, started = verdicts_of(model, target), time.perf_counter()
    with contextlib.suppress(OutOfTime, TooManyStates):
        for _ in search(model, target, verdicts):
            if verdicts.mistakes:
                break
    return time.perf_counter() - started, min(verdicts.mistakes, key=len, default=None)
