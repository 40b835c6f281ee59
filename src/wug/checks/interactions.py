"""`kind: interactions`: do an acceptor's strongest Integrated Hessians join the symbols that depend on each other?"""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, median
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from wug.checks.attributing import SOFTPLUS, Method, Steps, Tolerance
from wug.checks.inside import Baseline, analyse, measures_of, other_model
from wug.checks.kind import Finding, kind
from wug.core.cases import Case, Note
from wug.core.errors import Unsuitable, WugError
from wug.core.figures import Heatmap, Lines, Table
from wug.core.formula import Formula
from wug.core.keys import Count, Many
from wug.language.formal.catalogue import LanguageKey
from wug.models.abilities import Unscorable
from wug.models.model import Model
from wug.models.symbols import ACCEPT

if TYPE_CHECKING:
    from wug.analysis.attribution import Attribution
    from wug.models.inside.anatomy import Anatomy

CONTROLS = ("chance", "neighbour")


@kind(casewise=False)
def interactions(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    language: LanguageKey,
    lengths: Many[Annotated[int, Field(ge=3, le=200)]],
    strings: Count = 10,
    other: str | None = None,
    baseline: Baseline = "zero",
    tolerance: Tolerance = 0.01,
    max_steps: Steps = 256,
    seed: int,
) -> Iterator[Finding]:
    """Measures `match` against `chance` and `neighbour`, `converged` and `accuracy`: overall, and as `match.LENGTH`.

    A string whose interactions have not converged matches nothing.
    """
    from wug.analysis.partners import match, neighbour_match, strongest, true_partners
    from wug.models.inside.outputs import label_output

    rng, method, notes = Random(seed), Method(baseline, tolerance, max_steps, seed), set()
    members = {length: [language.sample(length, rng) or "" for _ in range(strings)] for length in sorted(set(lengths))}
    if lacking := [length for length, texts in members.items() if not all(texts)]:
        raise WugError(f"this language has no string of {lacking[0]} symbols")
    partners = {text: true_partners(language, text) for texts in members.values() for text in texts}
    misses = {text: language.near_misses(text, rng) for text in partners}

    def hessians(anatomy: "Anatomy") -> dict[str, "Attribution"]:
        if ACCEPT not in anatomy.labels:
            raise Unsuitable("this needs an acceptor; train one with --as=acceptor")
        found = {}
        for text in partners:
            if isinstance(output := label_output(anatomy, [text], ACCEPT), Unscorable) or len(output.ids) != len(text):
                raise Unsuitable("this needs a model that reads each symbol as one token")
            found[text], replaced = method.hessians(output)
            notes.update([SOFTPLUS] * replaced)
        return found

    def is_right(anatomy: "Anatomy", text: str) -> bool:
        tokens = anatomy.tokens(text)
        label = None if isinstance(tokens, Unscorable) else anatomy.labels[int(anatomy.output(tokens).argmax())]
        return (label == ACCEPT) == (text in language)

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        found, retrained = hessians(anatomy), hessians(other_model(other)) if other else {}
        links = {text: strongest(each.values) if each.converged else {} for text, each in found.items()}

        def scores(text: str) -> dict[str, float]:
            row = {
                "accuracy": fmean(is_right(anatomy, each) for each in (text, *misses[text])),
                "converged": found[text].converged,
                "match": match(links[text], partners[text]),
                "chance": 1 / (len(text) - 1),
                "neighbour": neighbour_match(partners[text], len(text)),
            }
            if again := retrained.get(text):
                row["agreement"] = again.converged and match(links[text], strongest(again.values))
            return row

        rows = {length: [scores(text) for text in texts] for length, texts in members.items()}
        table = {
            name: [fmean(row[name] for row in each) for each in rows.values()] for name in scores(next(iter(found)))
        }
        yield from measures_of({name: fmean(values) for name, values in table.items()})
        table["residual"] = [median(min(found[text].residual, 1e6) for text in texts) for texts in members.values()]
        for name in (name for name in table if name not in CONTROLS):
            yield from measures_of(dict(zip(map(str, members), table[name], strict=True)), f"{name}.")
        if stuck := [text for text, each in found.items() if not each.converged]:
            yield Note(
                f"{len(stuck)} of {len(found)} strings have not converged; the shortest has {len(stuck[0])} symbols"
            )
        yield from notes
        yield Table(
            "Interactions by length", ["length", *table], list(zip(map(str, members), *table.values(), strict=True))
        )
        series = {name: table[name] for name in ("match", *CONTROLS, "converged")}
        yield Lines("Strongest interaction against true dependency", "length", "share", list(members), series)
        if sound := [text for text in found if links[text]]:
            text = min(sound, key=lambda text: abs(len(text) - 8))
            yield Heatmap(f"Integrated Hessians of {text}", list(text), list(text), found[text].values.tolist())

    return analyse(model, analysis, expect, seed)
