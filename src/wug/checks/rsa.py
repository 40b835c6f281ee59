"""`kind: rsa`: do two layers, two models, or a layer and the parse tree, share a geometry?"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from wug.checks.inside import Layer, Pooling, analyse, chosen_layers, measures_of, other_model, readable, texts_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case
from wug.core.errors import WugError
from wug.core.figures import Heatmap, Lines
from wug.core.formula import Formula
from wug.core.keys import DataPath, Many
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.analysis.rsa import Geometry
    from wug.models.inside.anatomy import Anatomy


@kind(("text",), (), casewise=False)
def rsa(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    against: Literal["layers", "model", "tree"],
    other: str | None = None,
    treebank: DataPath | None = None,
    sentences: Annotated[int, Field(ge=10, le=2000)] = 400,
    layer: Layer | None = None,
    other_layer: Layer | None = None,
    pooling: Pooling | None = None,
    metric: Literal["cosine", "euclidean"] = "cosine",
    seed: int,
) -> Iterator[Finding]:
    """Measures `similarity`; `partial`, with surface likeness taken out; and the `p_value` of that."""
    import numpy as np

    from wug.analysis.rsa import Geometry, dissimilarities, surface_dissimilarities
    from wug.analysis.splits import split_by_group
    from wug.analysis.trees import Tree
    from wug.models.inside.states import States

    if (against == "model") != (other is not None):
        raise WugError("`against: model` and `other`, the name of that model, go together")
    if against == "tree" and (not treebank or other_layer is not None):
        raise WugError("`against: tree` needs a `treebank`, and has no `other_layer`")
    given = texts_of(cases, treebank, sentences, seed)

    def compared(one: Geometry, another: Geometry, controls: Sequence[Geometry]) -> Sequence[Finding]:
        found = {"similarity": one.similarity(another), "partial": one.similarity(another, controls)}
        return measures_of(found | {"p_value": one.p_value(another, controls, seed)})

    def of_sentences(anatomy: "Anatomy") -> Iterator[Finding]:
        second = other_model(other) if other else anatomy
        texts, _ = yield from readable(second, given)
        texts, _ = yield from readable(anatomy, texts)
        sides = []
        for each in (anatomy, second):
            states = States(each, (yield from readable(each, texts))[1])
            vectors = (states.sentences(at, pooling) for at in range(states.top + 1))
            sides.append([Geometry([dissimilarities(each, metric)]) for each in vectors])
        mine, theirs = sides
        [row] = chosen_layers([-1 if layer is None else layer], len(mine) - 1)
        [column] = chosen_layers([(-1 if other else 0) if other_layer is None else other_layer], len(theirs) - 1)
        words = [[word.lower() for word in text.words] for text in texts]
        yield from compared(mine[row], theirs[column], [Geometry([each]) for each in surface_dissimilarities(words)])
        rows, columns = _varying(mine), _varying(theirs)
        values = [[one.similarity(another) for another in columns.values()] for one in rows.values()]
        title = f"RSA with the layers of {other} (columns)" if other else "RSA between layers"
        yield Heatmap(title, [f"layer {at}" for at in rows], list(map(str, columns)), values)

    def of_words(anatomy: "Anatomy") -> Iterator[Finding]:
        texts, tokens = yield from readable(anatomy, given)
        states, split = States(anatomy, tokens), split_by_group(range(len(texts)), seed)
        trees = [Tree.of(text.sentence).distances for text in texts if text.sentence]
        places = [np.abs(np.arange(len(tree))[:, None] - np.arange(len(tree))) for tree in trees]
        parts = split.test, np.concatenate([split.train, split.dev])

        def geometries(blocks: Sequence[np.ndarray]) -> list[Geometry]:
            """Nothing is trained, so the small part chooses the layer and the large one is reported."""
            return [Geometry([blocks[index] for index in part]) for part in parts]

        tree, distance, layers = geometries(trees), geometries(places), {}
        for at in chosen_layers(None if layer is None else [layer], states.top):
            vectors = states.words(at, [text.spans for text in texts], pooling or "mean")
            layers[at] = geometries([dissimilarities(each, metric) for each in vectors])
        best = max(layers, key=lambda at: layers[at][0].similarity(tree[0], distance[:1]))
        yield from compared(layers[best][1], tree[1], distance[1:])
        yield from measures_of({"word_distance": distance[1].similarity(tree[1]), "layer": best})
        series = {
            name: [each[1].similarity(tree[1], controls) for each in layers.values()]
            for name, controls in {"plain": [], "distance in words taken out": distance[1:]}.items()
        }
        yield Lines("RSA with tree distance by layer", "layer", "Spearman", list(layers), series)

    return analyse(model, of_words if against == "tree" else of_sentences, expect, seed)


def _varying(layers: Sequence["Geometry"]) -> dict[int, "Geometry"]:
    """[CLS] in layer 0, for one, is the same for every text."""
    return {layer: geometry for layer, geometry in enumerate(layers) if not geometry.is_constant}
