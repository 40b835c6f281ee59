"""`kind: structural_probe`: can the parse tree be read off the distances between word vectors?"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wug.checks.inside import Layer, Pooling, analyse, chosen_layers, measures_of, readable, texts_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case
from wug.core.figures import Arcs, Lines
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.models.inside.anatomy import Anatomy

DRAWN_LENGTH = 12


@kind(casewise=False)
def structural_probe(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    treebank: DataPath,
    sentences: Count = 2000,
    layers: Many[Layer] | None = None,
    pooling: Pooling = "mean",
    rank: Count = 64,
    seed: int,
) -> Iterator[Finding]:
    """Measures `uuas`, `spearman`, `root_accuracy` and `depth_spearman` at the best `layer`, against `chain`."""
    from wug.analysis import structure
    from wug.analysis.splits import split_by_group
    from wug.analysis.trees import Tree
    from wug.models.inside.states import States

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        texts, tokens = yield from readable(anatomy, texts_of((), treebank, sentences, seed))
        trees = [Tree.of(text.sentence) for text in texts if text.sentence]
        split, states = split_by_group(range(len(texts)), seed), States(anatomy, tokens)
        tried, spans = chosen_layers(layers, states.top), [text.spans for text in texts]
        parses = {
            layer: structure.parse(states.words(layer, spans, pooling), trees, split, rank=rank, seed=seed)
            for layer in sorted({0, *tried})
        }
        best = max(tried, key=lambda layer: parses[layer].dev_uuas)
        curve = {layer: parse.uuas for layer, parse in parses.items()}
        tested = [trees[index] for index in split.test]
        chain = structure.uuas(map(structure.chain, tested), tested)
        yield from measures_of({"uuas": curve[best], "chain": chain, "spearman": parses[best].spearman})
        yield from measures_of(
            structure.depth_scores(states.words(best, spans, pooling), trees, split, rank=rank, seed=seed)
        )
        yield from measures_of({"layer": best, "top": states.top} | {f"uuas.{at}": each for at, each in curve.items()})
        series = {"probe": list(curve.values()), "adjacent words": [chain] * len(curve)}
        yield Lines("Structural probe by layer", "layer", "UUAS", list(curve), series)
        drawn = min(split.test, key=lambda index: abs(len(spans[index]) - DRAWN_LENGTH))
        gold, found = sorted(trees[drawn].edges), sorted(parses[best].edges[drawn])
        yield Arcs(f"Gold tree above, the probe's from layer {best} below", texts[drawn].words, gold, found)

    return analyse(model, analysis, expect, seed)
