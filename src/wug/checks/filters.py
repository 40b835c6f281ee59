"""`kind: filters`: what do the filters of a text CNN detect, and which of their activations matter?"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from wug.checks.inside import texts_of
from wug.checks.kind import Finding, kind
from wug.checks.measures import judge_measures
from wug.core.cases import Case
from wug.core.errors import Unsuitable, unknown
from wug.core.figures import Figure, ShadedText, Table
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many, Share
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.analysis.filter_study import Profile
    from wug.analysis.filters import NegativeNgram
    from wug.analysis.splits import Array
    from wug.models.inside.convolutions import TextCnn

SHOWN = 12
HEADER = (
    "filter",
    "class",
    "threshold",
    "best in the texts",
    "its score",
    "best word by slot",
    "its score",
    "families",
)


@kind(("text", "label?"), (), casewise=False)
def filters(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    treebank: DataPath | None = None,
    sentences: Count = 2000,
    purity: Share = 0.6,
    seed: int,
) -> Iterator[Finding]:
    """Measures `coverage` against `random.coverage`, `agreement`, `reach`, `families` and `negative_ngrams`."""
    import numpy as np

    from wug.analysis.filter_study import predictions, profiles
    from wug.analysis.splits import split_by_group

    cnn = _cnn_of(model)
    texts = texts_of(cases, treebank, sentences, seed)
    network, split = cnn.dissect([text.text for text in texts]), split_by_group(range(len(texts)), seed)
    fit_on = np.concatenate([split.train, split.dev])
    studied = list(profiles(network, fit_on, purity))
    shuffled = profiles(network, fit_on, purity, np.random.default_rng(seed))
    fires = np.stack([each.fires for each in studied], axis=1)[split.test]
    whole, thresholded = (predictions(network, network.pooled[split.test] * kept) for kept in (1, fires))
    informative = {number: each for number, each in enumerate(studied) if each.fires.any()}
    families = {number: each.families() for number, each in informative.items()}
    negatives = {number: each.negative_ngrams() for number, each in informative.items()}
    reaches = [each.scores.max() / each.detector.scores(each.best_possible) for each in informative.values()]
    measures = {
        "texts": len(texts),
        "informative": len(informative) / len(studied),
        "coverage": fires.mean(),
        "random.coverage": fmean(each.fires[split.test].mean() for each in shuffled),
        "agreement": np.mean(whole == thresholded),
        "majority": np.bincount(whole).max() / len(whole),
        "reach": fmean(reaches or [0]),
        "families": fmean([len(each) for each in families.values()] or [0]),
        "negative_ngrams": sum(map(len, negatives.values())),
    }
    if all(gold := [texts[index].case.fields.get("label", "").lower() for index in split.test]):
        if foreign := set(gold).difference(cnn.labels()):
            raise unknown("label", min(foreign), cnn.labels())
        for name, predicted in {"accuracy": whole, "thresholded_accuracy": thresholded}.items():
            measures[name] = np.mean(np.array(cnn.labels())[predicted] == gold)
    yield from judge_measures(measures, expect)
    yield from _figures(informative, families, negatives, network.vocabulary, cnn.labels())


def _cnn_of(model: Model) -> "TextCnn":
    from wug.lab.heads.words import WordClassifier
    from wug.lab.vocabulary import split_words
    from wug.models.inside.convolutions import TextCnn

    backend = model.backend
    if isinstance(backend, WordClassifier) and (config := backend.config).architecture == "cnn":
        return TextCnn(backend.module, lambda text: config.encode(split_words(text)), config.vocabulary, config.labels)
    if not isinstance(backend, TextCnn):
        raise Unsuitable("this needs a classifier from `wug train cnn`, or a wug.TextCnn")
    return backend


def _figures(
    studied: dict[int, "Profile"],
    families: dict[int, list["Array"]],
    negatives: dict[int, list["NegativeNgram"]],
    vocabulary: Sequence[str],
    labels: Sequence[str],
) -> Iterator[Figure]:
    def words(ngram: "Array | Sequence[int]") -> list[str]:
        return [vocabulary[token] for token in ngram]

    def scored(number: int, ngram: "Array") -> tuple[str, float]:
        return " ".join(words(ngram)), float(studied[number].detector.scores(ngram))

    def by_slot(number: int, ngram: "Array | Sequence[int]") -> list[tuple[str, float]]:
        slots = studied[number].detector.slots
        return [(f"{word} ", float(slots[ngram[slot], slot])) for slot, word in enumerate(words(ngram))]

    rows: list[Sequence[str | float]] = []
    for number, each in studied.items():
        best = *scored(number, each.best_found), *scored(number, each.best_possible)
        rows.append((str(number), labels[each.label], each.threshold, *best, str(len(families[number]))))
    yield Table("Filters that reach the purity", HEADER, rows)
    lines = []
    for number in sorted(studied, key=lambda number: -studied[number].scores.max())[:SHOWN]:
        for family in families[number]:
            strongest = family[studied[number].detector.scores(family).argmax()]
            share = len(family) / sum(map(len, families[number]))
            lines.append((f"filter {number}, {share:.0%} of its n-grams", by_slot(number, strongest)))
    yield ShadedText("Slot activations: the best n-gram of each family of the strongest filters", lines)
    worst = sorted(((each.activation, number, each) for number, found in negatives.items() for each in found))[:SHOWN]
    lines = [(f"filter {at}, against {' '.join(words(each.strong))}", by_slot(at, each.weak)) for _, at, each in worst]
    if lines:
        yield ShadedText("Negative n-grams", lines)
