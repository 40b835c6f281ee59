"""`kind: counting_units`: which units of a recurrent network's state hold the count?"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from wug.checks.kind import Finding, kind
from wug.checks.measures import judge_measures
from wug.checks.symbols import Draws, Sizes, members_by_size, recurrent_machine
from wug.core.cases import Case, Note
from wug.core.errors import WugError
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import Many
from wug.language.formal.catalogue import LanguageKey
from wug.models.model import Model

TRACKS = 0.95
"""A unit with at least this correlation is a counting unit."""
UNITS_DRAWN = 3


@kind(casewise=False)
def counting_units(
    model: Model,
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    sizes: Sizes,
    expect: Many[Formula],
    by: str | None = None,
    per_size: Draws = 2,
    count: Many[Annotated[str, Field(min_length=2, max_length=2)]] | None = None,
    seed: int,
) -> Iterator[Finding]:
    """Measures the best unit's `correlation` with the count, the number of counting `units`, and the `control`.

    `count: ab` is the number of a's less the number of b's. Of several counts, the measures are the worst one's.
    """
    import numpy as np

    from wug.analysis.counters import correlations, memoryless_units, running_count, trajectories

    counts = [(each[0], each[1]) for each in count] if count else language.counters()
    if not counts or any(up == down or not {up, down} <= set(language.alphabet) for up, down in counts):
        raise WugError(f"`count` must name two symbols of {language.alphabet!r}: one that counts up, and one down")
    machine = recurrent_machine(model, language)
    texts = [member for member, _ in members_by_size(language, by, sizes, per_size, seed)]
    paths = trajectories(machine, texts)
    states = np.vstack(paths)
    if not np.isfinite(states).all():
        raise WugError("the model's state is not finite on these strings")
    memoryless = np.vstack([memoryless_units(text, language.alphabet) for text in texts])
    measured = []
    for up, down in counts:
        running = [running_count(text, up, down) for text in texts]
        strength, control = (np.abs(correlations(each, np.concatenate(running))) for each in (states, memoryless))
        best = np.argsort(-strength)[:UNITS_DRAWN]
        measured.append({"correlation": strength.max(), "units": (strength >= TRACKS).sum(), "control": control.max()})
        name = f"#{up} − #{down}"
        yield Note(f"{name} is best tracked by " + ", ".join(f"{machine.units[n]} ({strength[n]:.3f})" for n in best))
        series = {name: running[-1].tolist()} | {machine.units[n]: paths[-1][:, n].tolist() for n in best}
        yield Lines(f"The units nearest to {name}", "symbols read", "value", list(range(len(paths[-1]))), series)
    yield from judge_measures(min(measured, key=lambda each: each["correlation"]), expect)
