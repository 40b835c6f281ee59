"""`kind: sentence_probe`: does a sentence vector keep the sentence's length, its words, or their order?"""

import random
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from wug.checks.inside import Layer, Pooling, Text, analyse, chosen_layers, measures_of, readable, texts_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case
from wug.core.figures import Lines, Table
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.analysis.probes import Accuracy
    from wug.analysis.splits import Array
    from wug.models.inside.anatomy import Anatomy


@kind(("text",), (), casewise=False)
def sentence_probe(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    ask: Literal["length", "content", "order"],
    treebank: DataPath | None = None,
    sentences: Count = 2000,
    layers: Many[Layer] = (-1,),  # type: ignore[assignment]
    pooling: Pooling | None = None,
    hidden: Annotated[int, Field(ge=1, le=4096)] = 256,
    seed: int,
) -> Iterator[Finding]:
    """Measures `accuracy`, against `majority`, `cbow`, `permuted`, and `cbow_norm` (length) or `words_only`."""
    import numpy as np

    from wug.analysis.probes import majority_accuracy, probe_accuracy
    from wug.analysis.sentence_tasks import Quiz
    from wug.analysis.splits import split_by_group
    from wug.models.inside.states import States, word_vector

    def quiz_on(texts: Sequence[Text]) -> Quiz:
        # Were capitals kept, a word's spelling would often give its place away.
        words = [[word.lower() for word in text.words] for text in texts]
        return Quiz(ask, words, split_by_group([tuple(sorted(each)) for each in words], seed), seed)

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        vector_of = cache(partial(word_vector, anatomy))

        def accuracy(quiz: Quiz, vectors: "Array") -> "Accuracy":
            return probe_accuracy(quiz.features(vectors, vector_of), quiz.answers, quiz.split, hidden=hidden, seed=seed)

        texts, tokens = yield from readable(anatomy, texts_of(cases, treebank, sentences, seed))
        quiz, states = quiz_on(texts), States(anatomy, tokens)
        tried = chosen_layers(layers, states.top)
        curve = {layer: accuracy(quiz, states.sentences(layer, pooling)) for layer in tried}
        best = max(tried, key=lambda layer: curve[layer].dev)

        averages = np.array([np.mean([vector_of(word.lower()) for word in text.words], axis=0) for text in texts])
        found = {"accuracy": curve[best].test, "majority": majority_accuracy(quiz.answers, quiz.split)}
        found["cbow"] = accuracy(quiz, averages).test
        if ask == "length":
            found["cbow_norm"] = accuracy(quiz, np.linalg.norm(averages, axis=1, keepdims=True)).test
        else:
            found["words_only"] = accuracy(quiz, averages[:, :0]).test
        rng = random.Random(seed)
        shuffled = [Text.joined(rng.sample(text.words, len(text.words))) for text in texts]
        shuffled, tokens = yield from readable(anatomy, shuffled)
        found["permuted"] = accuracy(quiz_on(shuffled), States(anatomy, tokens).sentences(best, pooling)).test

        yield from measures_of(found | {"layer": best})
        yield Table(f"Probe for {ask} at layer {best}, and its controls", ["measure", "accuracy"], list(found.items()))
        if len(tried) > 1:
            controls = {name: [found[name]] * len(tried) for name in found if name not in ("accuracy", "permuted")}
            series = {"probe": [curve[layer].test for layer in tried]} | controls
            yield Lines(f"Probe for {ask} by layer", "layer", "accuracy", tried, series)

    return analyse(model, analysis, expect, seed)
