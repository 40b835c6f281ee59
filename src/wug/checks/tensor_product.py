"""`kind: tensor_product`: is a sequence's encoding a sum of symbols bound to roles, and to which roles?"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from wug.analysis.roles import SCHEMES
from wug.checks.inside import Layer, Pooling, Text, analyse, chosen_layers, measures_of, readable, texts_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case, Note
from wug.core.errors import Unsuitable
from wug.core.figures import Heatmap
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many
from wug.language.digits import DIGIT_TASKS, LONGEST, digit_sequences
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.analysis.splits import Array
    from wug.models.inside.anatomy import Anatomy

AS_GOOD = 0.01
"""The simplest scheme within this of the best is preferred."""


@kind(("text",), (), casewise=False)
def tensor_product(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    treebank: DataPath | None = None,
    sentences: Count = 10_000,
    max_length: Count = LONGEST,
    layer: Layer = -1,
    pooling: Pooling | None = None,
    size: Annotated[int, Field(ge=1, le=100)] = 20,
    seed: int,
) -> Iterator[Finding]:
    """Measures `fit.SCHEME`; given a decoder, `substitution.SCHEME` and `decoder`; and both for the best scheme."""
    from wug.analysis.splits import split_by_group
    from wug.analysis.tensor_products import approximate, variance_explained
    from wug.lab.anatomy import LabAnatomy
    from wug.models.inside.states import States

    of_digits = not model.backend.tasks.isdisjoint(DIGIT_TASKS)
    if treebank or any(case.fields for case in cases):
        given = texts_of(cases, treebank, sentences, seed)
    elif of_digits:
        given = list(map(Text.joined, dict.fromkeys(digit_sequences(sentences, max_length, Random(seed)))))
    else:
        raise Unsuitable("with no texts given, this is for a network trained on a digit task")

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        texts, tokens = yield from readable(anatomy, given)
        symbols = [[anatomy.name_of(each.ids[place]) for place in each.written] for each in tokens]
        states, split = States(anatomy, tokens), split_by_group([each.ids for each in tokens], seed)
        [at] = chosen_layers([layer], states.top)
        encodings = states.sentences(at, pooling)
        scores: dict[str, Callable[[Array, Array], float]] = {
            "fit": lambda vectors, part: variance_explained(vectors[part], encodings[part])
        }
        if isinstance(anatomy, LabAnatomy) and anatomy.has_decoder and at == states.top and pooling in (None, "last"):
            scores["substitution"] = lambda vectors, part: anatomy.decodes(vectors[part], [symbols[i] for i in part])
            yield from measures_of({"decoder": scores["substitution"](encodings, split.test)})
        # Tree roles follow the values of digits.
        schemes = [name for name in SCHEMES if of_digits or name != "tree"]
        fitted = {name: approximate(symbols, encodings, SCHEMES[name], split, size=size, seed=seed) for name in schemes}
        on_dev = {name: scores.get("substitution", scores["fit"])(fitted[name], split.dev) for name in schemes}
        best = next(name for name in schemes if on_dev[name] >= max(on_dev.values()) - AS_GOOD)
        table = {each: {name: score(fitted[name], split.test) for name in schemes} for each, score in scores.items()}
        for each, row in table.items():
            yield from measures_of({each: row[best]} | {f"{each}.{name}": value for name, value in row.items()})
        yield Note(f"the simplest role scheme that does best on {len(texts):,} sequences is {best}")
        yield Heatmap("Role schemes", schemes, list(table), [[row[name] for row in table.values()] for name in schemes])

    return analyse(model, analysis, expect, seed)
