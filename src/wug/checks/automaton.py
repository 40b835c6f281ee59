"""`kind: automaton`: extract the model's automaton with L*, and fail on the shortest string that it gets wrong."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from wug.checks.kind import Finding, describe_plainly, kind
from wug.checks.measures import judge_measures
from wug.checks.symbols import Draws, Reading, Threshold, recurrent_machine, required
from wug.core.cases import Case, Judgement, Note
from wug.core.errors import Unsuitable
from wug.core.figures import Graph
from wug.core.formula import Formula
from wug.core.keys import Many
from wug.language.formal.catalogue import LanguageKey
from wug.language.formal.dfa import MAX_STATES, Dfa
from wug.models.model import Model
from wug.models.symbols import THRESHOLD

if TYPE_CHECKING:
    from wug.analysis.extraction import Extraction

CLAIM = ("the model recognises the language",)


def describe(judgement: Judgement) -> str:
    return (judgement.reason or "") if judgement.inputs == CLAIM else describe_plainly(judgement)


@kind(casewise=False, describe=describe)
def automaton(
    model: Model,
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    seconds: Annotated[float, Field(gt=0, le=3600)] = 60,
    max_states: Annotated[int, Field(ge=1, le=MAX_STATES)] = 500,
    draws: Draws = 1000,
    longest: Annotated[int, Field(ge=1, le=200)] = 30,
    expect: Many[Formula] | None = None,
    threshold: Threshold = THRESHOLD,
    label: str | None = None,
    prompt: str = "",
    end: str = ".",
    seed: int,
) -> Iterator[Finding]:
    """Measures `states`, `converged`, `fidelity` to the model, its `accuracy`, and the `queries` that were asked."""
    from wug.analysis.acceptors import RecurrentAcceptor, Verdicts
    from wug.analysis.extraction import extract

    reading, acceptor = Reading(model, language, prompt, end, label), None
    with contextlib.suppress(Unsuitable):
        machine = recurrent_machine(model, language)
        acceptor = RecurrentAcceptor(machine, language.alphabet, threshold if reading.predicts_symbols else None)
    verdicts = Verdicts(lambda texts: [required(each) > 0 for each in reading.margins(texts, threshold)], language)
    limits = {"max_states": max_states, "draws": draws, "longest": longest}
    with model.remembering():
        found = extract(verdicts, language, acceptor, seconds=seconds, rng=Random(seed), **limits)
    fault = _fault(found, is_member=(found.mistake or "") in language)
    yield Judgement(Case({}), CLAIM, "fail" if fault else "pass", predicted=found.mistake, reason=fault)
    measures = {
        "states": len(found.automaton or ()),
        "converged": not found.stopped,
        "fidelity": found.fidelity,
        "accuracy": found.accuracy,
        "queries": len(verdicts.known),
    }
    yield from judge_measures(measures, expect or ())
    if found.stopped and found.mistake is not None:
        yield Note(f"extraction did not converge: {found.stopped}")
    if not fault:
        yield Note(f"right on every string of up to {found.right_up_to} symbols; beyond that, this is no proof")
    if found.drawable:
        yield _graph(found.drawable, "An early hypothesis" if found.stopped else "The extracted automaton")


def _fault(found: "Extraction", is_member: bool) -> str | None:
    if found.mistake is None:
        return found.stopped and f"extraction did not converge: {found.stopped}"
    verdict = "rejects {!r}, which is in" if is_member else "accepts {!r}, which is not in"
    if found.right_up_to + 1 >= len(found.mistake):
        return f"{verdict.format(found.mistake)} the language; it is right on every shorter string"
    return f"{verdict.format(found.mistake)} the language; no shorter mistake was found"


def _graph(dfa: Dfa, title: str) -> Graph:
    """Without its dead state, to which nearly every other would have an arrow."""
    kept = sorted({dfa.start, *dfa.live})
    edges = [(str(a), str(b), _ranges(symbols)) for a, b, symbols in dfa.labelled_edges() if a in kept and b in kept]
    title += f": {len(dfa)} states" + ", the dead one not drawn" * (len(kept) < len(dfa))
    return Graph(title, list(map(str, kept)), edges, frozenset(map(str, dfa.accepting)))


def _ranges(symbols: str) -> str:
    """`0-9 @` for `0123456789@`."""
    runs = itertools.groupby(enumerate(sorted(symbols)), lambda each: ord(each[1]) - each[0])
    spans = ([symbol for _, symbol in run] for _, run in runs)
    return " ".join(f"{span[0]}-{span[-1]}" if len(span) > 3 else " ".join(span) for span in spans)
