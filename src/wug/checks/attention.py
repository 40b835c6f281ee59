"""`kind: attention`: does some attention head follow a dependency relation better than a fixed offset does?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wug.checks.inside import analyse, measures_of, readable, texts_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case
from wug.core.errors import WugError, unknown
from wug.core.figures import Heatmap, Table
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.models.inside.anatomy import Anatomy

FEWEST_ARCS = 20
HEADER = ("relation", "arcs", "best head", "looks from", "accuracy", "offset", "its accuracy")


@kind(casewise=False)
def attention(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    treebank: DataPath,
    relations: Many[str],
    sentences: Count = 1000,
    seed: int,
) -> Iterator[Finding]:
    """Measures, for each relation R, `R.accuracy` of the head at `R.layer` and `R.head`, against `R.offset`."""
    from wug.analysis.alignment import DIRECTIONS, Arc, align, most_attended
    from wug.models.inside.attention import word_attention

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        texts, tokens = yield from readable(anatomy, texts_of((), treebank, sentences, seed))
        halves: dict[str, tuple[list[Arc], list[Arc]]] = defaultdict(lambda: ([], []))
        for index, text in enumerate(texts):
            for word in text.sentence.words if text.sentence else ():
                for name in {word.relation, word.deprel} if word.head is not None else ():
                    halves[name][index % 2].append(Arc(index, word.index, word.head or 0))
        for name in relations:
            if name not in halves:
                raise unknown("relation", name, halves)
            if min(map(len, halves[name])) < FEWEST_ARCS:
                raise WugError(f"each half of the sentences needs {FEWEST_ARCS} arcs of {name!r}; use more `sentences`")
        weights = word_attention(anatomy, tokens, [text.spans for text in texts])
        by_place = {place: most_attended(each) for place, each in weights}
        attended, rows = [by_place[place] for place in range(len(texts))], []
        for name in relations:
            best = align(attended, *halves[name])
            layer, head, direction = best.layer + 1, best.head + 1, DIRECTIONS[best.direction]
            found = {"accuracy": best.accuracy, "offset": best.offset_accuracy, "layer": layer, "head": head}
            yield from measures_of(found, name.replace(":", "_") + ".")
            layers, heads = (range(1, count + 1) for count in best.by_head.shape)
            title = f"Accuracy of each head on {name}, from {direction}"
            yield Heatmap(title, [f"layer {at}" for at in layers], list(map(str, heads)), best.by_head.tolist())
            arcs, offset = str(len(halves[name][1])), f"{best.offset:+}"
            rows.append((name, arcs, f"{layer}-{head}", direction, best.accuracy, offset, best.offset_accuracy))
        yield Table("The best head for each relation, on held-out sentences", HEADER, rows)

    return analyse(model, analysis, expect, seed)
