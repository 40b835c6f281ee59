"""Extract the automaton that a model implements, and use it to find where the model is wrong."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from wug.analysis.acceptors import OutOfTime, RecurrentAcceptor, Verdicts
from wug.analysis.lstar import Oracle, TooManyStates, hypotheses
from wug.analysis.refinement import RefinementOracle
from wug.language.formal.dfa import Dfa
from wug.language.formal.language import Language
from wug.language.formal.strings import draw_strings, strings_by_length

DRAWABLE_STATES = 30
"""Once the model is known to be wrong, a larger automaton adds nothing that anyone could read."""
PRODUCT_STATES = 5000
CANDIDATES = 200
STRINGS_PER_ROUND = 256
EXHAUSTIVE_PER_DRAW = 4
"""The bounded exhaustive search may try this many strings for each one that is drawn."""
SHORTENING_PER_DRAW = 100


@dataclass
class Extraction:
    automaton: Dfa | None = None
    """The last hypothesis."""
    drawable: Dfa | None = None
    stopped: str | None = None
    """Why it did not converge."""
    fidelity: float = 0.0
    """How often it agrees with the model, on strings that no oracle was given."""
    accuracy: float = 0.0
    """How often the model agrees with the target, on the same strings."""
    mistake: str | None = None
    """The shortest string found on which the model is wrong."""
    right_up_to: int = -1
    """The model is right on every string of up to this length."""


def extract(
    verdicts: Verdicts,
    target: Language[Any],
    acceptor: RecurrentAcceptor | None,
    *,
    seconds: float,
    max_states: int,
    draws: int,
    longest: int,
    rng: Random,
) -> Extraction:
    drawn = draw_strings(target, range(longest + 1), draws, rng, others=True)
    held_out, sample = drawn[: len(drawn) // 4 + 1], drawn[len(drawn) // 4 + 1 :]
    short = [text for each in strings_by_length(target.alphabet, EXHAUSTIVE_PER_DRAW * draws, longest) for text in each]
    oracles = [sampling_oracle(verdicts, sorted({*short, *sample} - {*held_out}, key=lambda text: (len(text), text)))]
    if acceptor:
        oracles = [*recurrent_oracles(verdicts, acceptor, sample), *oracles]
    # Only as a last resort is extraction led by the target: what is found should be the model's own automaton.
    oracles.append(target_oracle(verdicts, target))
    found = Extraction()
    verdicts.allow(seconds)
    try:
        found.accuracy = _agreement(verdicts, target, held_out)
        for hypothesis in hypotheses(verdicts, target.alphabet, oracles, max_states):
            found.automaton, found.fidelity = hypothesis, _agreement(verdicts, hypothesis, held_out)
            verdicts(disagreements(hypothesis, target))
            if len(hypothesis) <= DRAWABLE_STATES:
                found.drawable = hypothesis
            elif verdicts.mistakes:
                found.stopped = f"it was stopped at {len(hypothesis)} states, the model being known to be wrong"
                break
    except OutOfTime:
        found.stopped = f"it ran out of its {seconds:g} seconds"
    except TooManyStates:
        found.stopped = f"it needs more than {max_states} states"
    verdicts.allow(seconds / 2)
    with contextlib.suppress(OutOfTime):
        _shorten(verdicts)
        most = draws * (SHORTENING_PER_DRAW if verdicts.mistakes else EXHAUSTIVE_PER_DRAW)
        for length, texts in enumerate(strings_by_length(target.alphabet, most, longest)):
            if (
                any(len(text) <= length for text in verdicts.mistakes)
                or verdicts.contradicting(target, texts) is not None
            ):
                break
            found.right_up_to = length
    found.mistake = min(verdicts.mistakes, key=lambda text: (len(text), text), default=None)
    return found


def recurrent_oracles(verdicts: Verdicts, acceptor: RecurrentAcceptor, sample: Sequence[str]) -> list[Oracle]:
    """Refinement cannot fault an automaton of one state, so that is first shown one string of the other verdict."""
    starter = sampling_oracle(verdicts, sorted(sample, key=len))
    return [lambda each: starter(each) if len(each) == 1 else None, RefinementOracle(acceptor, verdicts)]


def sampling_oracle(verdicts: Verdicts, texts: Sequence[str]) -> Oracle:
    def counterexample(hypothesis: Dfa) -> str | None:
        for start in range(0, len(texts), STRINGS_PER_ROUND):
            if (found := verdicts.contradicting(hypothesis, texts[start : start + STRINGS_PER_ROUND])) is not None:
                return found
        return None

    return counterexample


def target_oracle(verdicts: Verdicts, target: Language[Any]) -> Oracle:
    """Where a hypothesis differs from the target and the model sides with the target, the hypothesis is at fault."""
    return lambda hypothesis: verdicts.contradicting(hypothesis, disagreements(hypothesis, target))


def disagreements(hypothesis: Dfa, target: Language[Any]) -> list[str]:
    """The shortest string into each pair of states where the two differ: candidates, until the model confirms them."""
    paths = [("", hypothesis.start, target.start)]
    seen, found = {paths[0][1:]}, []
    for text, own, other in paths:
        if hypothesis.is_final(own) != (other is not None and target.is_final(other)):
            found.append(text)
        if len(found) == CANDIDATES:
            break
        for symbol in hypothesis.alphabet if len(paths) < PRODUCT_STATES and len(text) < target.max_length else "":
            pair = hypothesis.table[own][symbol], None if other is None else target.step(other, symbol)
            if pair not in seen:
                seen.add(pair)
                paths.append((text + symbol, *pair))
    return found


def _agreement(verdicts: Verdicts, language: Language[Any], texts: Sequence[str]) -> float:
    return sum(yes == (text in language) for text, yes in zip(texts, verdicts(texts), strict=True)) / len(texts)


def _shorten(verdicts: Verdicts) -> None:
    """Cut a piece, or two single symbols, out of the shortest mistake, for as long as that gives a shorter one."""
    tried = None
    while (text := min(verdicts.mistakes, key=len, default=None)) != tried and text:
        tried, cuts = text, [(i, j) for i in range(len(text)) for j in range(i + 1, len(text) + 1)]
        verdicts([text[:i] + text[j:] for i, j in cuts] + [text[:i] + text[i + 1 : j] + text[j + 1 :] for i, j in cuts])
