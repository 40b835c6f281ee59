"""`kind: learning_curve`: how soon a new output head learns to fill a gap, from the frozen model's last layer."""

import statistics
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from wug.checks.cloze import controls, gap_in
from wug.checks.inside import Span, analyse, measures_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case
from wug.core.errors import WugError
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import Count, Many
from wug.language.holdout import sides_by_word
from wug.models.abilities import Unscorable
from wug.models.model import Model
from wug.models.suggestions import STAND_IN

if TYPE_CHECKING:
    from wug.analysis.splits import Array, Split
    from wug.models.inside.anatomy import Anatomy, Tokens

HELD_OUT = 0.35
FEWEST_EXAMPLES = 10


@kind(("text", "answer", "bare?"), casewise=False)
def learning_curve(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    keywords: Many[str] | None = None,
    sizes: Many[Count] = (8, 16, 32, 64, 128),  # type: ignore[assignment]
    hidden: Count = 64,
    seed: int,
) -> Iterator[Finding]:
    """Measures `accuracy` at the largest size and `accuracy.N` at each, on words that training never saw.

    Each control has the same measures under its own name, and `NAME.gap`, the mean distance between the two curves.
    """
    import numpy as np

    from wug.analysis.probes import majority_accuracy, probe_accuracy

    answers, split, sizes = np.array([case.fields["answer"] for case in cases]), _split(cases, seed), sorted(set(sizes))
    if sizes[-1] > len(split.train):
        raise WugError(f"only {len(split.train):,} cases are left to train on; raise `sample` or lower `sizes`")
    texts = [{"accuracy": case.fields["text"], **controls(case, keywords, seed)} for case in cases]
    steps = [split._replace(train=split.train[:size]) for size in sizes]

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        curves = {}
        for name in (name for name in texts[0] if all(name in each for each in texts)):
            features = _features(anatomy, [each[name] for each in texts])
            curves[name] = [probe_accuracy(features, answers, step, hidden=hidden, seed=seed).test for step in steps]
        measures = {"majority": majority_accuracy(answers, split)}
        for name, curve in curves.items():
            measures |= {name: curve[-1]} | {f"{name}.{size}": value for size, value in zip(sizes, curve, strict=True)}
            if name != "accuracy":
                measures[f"{name}.gap"] = statistics.fmean(curves["accuracy"]) - statistics.fmean(curve)
        yield from measures_of(measures)
        yield Lines("Learning curve", "training examples", "accuracy on new words", sizes, curves, log_x=True)

    return analyse(model, analysis, expect, seed)


def _split(cases: Sequence[Case], seed: int) -> "Split":
    import numpy as np

    from wug.analysis.splits import Split

    rng = Random(seed)
    words = [{case.slots[slot] for slot in case.shared} or {case.fields["text"]} for case in cases]
    sides = sides_by_word(words, HELD_OUT, seed)
    seen, test = ([place for place, each in enumerate(sides) if each == side] for side in ("train", "test"))
    if min(len(seen) // 2, len(test)) < FEWEST_EXAMPLES:
        raise WugError("too few cases are left once some words are held out; add words, or raise `sample`")
    rng.shuffle(seen)
    dev = max(FEWEST_EXAMPLES, len(seen) // 10)
    return Split(np.array(seen[dev:]), np.array(seen[:dev]), np.array(test))


def _features(anatomy: "Anatomy", texts: Sequence[str]) -> "Array":
    """The last layer at the mask; or, for a model that has none, at the end of the text, gap and all."""
    import numpy as np

    from wug.models.inside.states import States

    tokenised, spans = zip(*(_read_at(anatomy, text) for text in texts), strict=True)
    states = States(anatomy, tokenised)
    return np.concatenate(states.words(states.top, [[span] for span in spans], "last"))


def _read_at(anatomy: "Anatomy", text: str) -> tuple["Tokens", Span]:
    """The mask goes in as a token: text that spells it is only text."""
    (start, end), mask = gap_in(text), anatomy.mask_id
    shown = text.rstrip() if mask is None else text[:start] + STAND_IN + text[end:]
    if isinstance(tokens := anatomy.tokens(shown), Unscorable):
        raise WugError(f"the model cannot take {text!r:.80}: {tokens.reason}")
    if mask is None:
        return tokens, (len(shown) - 1, len(shown))
    gap = start, start + len(STAND_IN)
    ids = (mask if is_gap else token for token, is_gap in zip(tokens.ids, tokens.covering([gap])[0], strict=True))
    return tokens._replace(ids=tuple(ids)), gap
