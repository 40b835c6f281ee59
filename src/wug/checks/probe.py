"""`kind: probe`: can a label be read off the hidden states, beyond what the probe would learn by itself?"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from wug.checks.inside import Layer, Pooling, Text, analyse, chosen_layers, measures_of, readable, texts_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case
from wug.core.errors import WugError, unknown
from wug.core.figures import Lines
from wug.core.formula import Formula
from wug.core.keys import Count, DataPath, Many
from wug.language.treebank import Word
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.analysis.splits import Array
    from wug.models.inside.anatomy import Anatomy
    from wug.models.inside.states import States

COLUMNS = ("upos", "xpos", "deprel", "relation")


class Target(NamedTuple):
    """The examples of one probe."""

    features: Callable[[int], "Array"]
    labels: Sequence[str]
    types: Sequence[str]
    texts: Sequence[int]


@kind(("text", "label"), ("regions", "label"), (), types={"regions": dict[str, str]}, casewise=False)
def probe(
    model: Model,
    cases: Sequence[Case],
    *,
    expect: Many[Formula],
    treebank: DataPath | None = None,
    feature: str | None = None,
    sentences: Count = 2000,
    hold_out: str | None = None,
    layers: Many[Layer] | None = None,
    pooling: Pooling | None = None,
    hidden: Annotated[int, Field(ge=0, le=4096)] = 0,
    separator: str = " ",
    seed: int,
) -> Iterator[Finding]:
    """Measures `accuracy`, `control`, `selectivity` and `majority` at the best `layer`; with regions, for each."""
    import numpy as np

    from wug.analysis.probes import control_labels, majority_accuracy, probe_accuracy
    from wug.analysis.splits import split_by_group
    from wug.models.inside.states import States

    if (treebank is None) != (feature is None):
        raise WugError(f"`treebank` and `feature` ({', '.join(COLUMNS)}, or one such as Number) go together")
    by_region = any("regions" in case.fields for case in cases)
    given = _from_cases(cases, separator) if by_region and not treebank else texts_of(cases, treebank, sentences, seed)
    if hold_out and not all(hold_out in text.case.slots for text in given):
        raise unknown("slot", hold_out, given[0].case.slots)

    def analysis(anatomy: "Anatomy") -> Iterator[Finding]:
        texts, tokens = yield from readable(anatomy, given)
        states = States(anatomy, tokens)
        tried, summaries = chosen_layers(layers, states.top), {}
        for name, target in _targets(states, texts, feature, pooling).items():
            groups = [texts[index].case.slots[hold_out] if hold_out else texts[index].text for index in target.texts]
            split = split_by_group(groups, seed, f"values of {hold_out!r}" if hold_out else "texts")
            labels = np.array(target.labels)
            if len(set(labels[split.test])) < 2:
                raise WugError(f"every held-out label is {labels[split.test][0]!s}, so a probe would show nothing")
            sides = labels, control_labels(target.types, labels, seed)
            real, control = {}, {}
            for layer in sorted({0, *tried}):
                features = target.features(layer)
                real[layer], control[layer] = (
                    probe_accuracy(features, y, split, hidden=hidden, seed=seed) for y in sides
                )
            best, majority = max(tried, key=lambda layer: real[layer].dev), majority_accuracy(labels, split)
            summaries[name] = {"accuracy": real[best].test, "control": control[best].test, "majority": majority}
            summaries[name]["accuracy.0"] = real[0].test
            more = {"selectivity": real[best].test - control[best].test, "layer": best}
            curve = {f"accuracy.{layer}": real[layer].test for layer in tried if not by_region}
            yield from measures_of(summaries[name] | more | curve, f"{name}." if name else "")
            series = {
                "probe": [real[layer].test for layer in tried],
                "control task": [control[layer].test for layer in tried],
                "majority": [majority] * len(tried),
            }
            yield Lines(f"Probe at {name} by layer" if name else "Probe by layer", "layer", "accuracy", tried, series)
        if by_region:
            series = {each: [row[each] for row in summaries.values()] for each in summaries[name]}
            yield Lines("Probe along the text", "region", "accuracy", list(summaries), series)

    return analyse(model, analysis, expect, seed)


def _from_cases(cases: Sequence[Case], separator: str) -> list[Text]:
    if len({tuple(case.fields["regions"]) for case in cases}) > 1:
        raise WugError("every case of a probe needs the same regions")
    return [Text.joined(case.fields["regions"].values(), separator)._replace(case=case) for case in cases]


def _targets(states: "States", texts: Sequence[Text], feature: str | None, pooling: str | None) -> dict[str, Target]:
    import numpy as np

    spans, every = [text.spans for text in texts], range(len(texts))
    if feature:
        words = [(index, word) for index in every if (sentence := texts[index].sentence) for word in sentence.words]
        rows = [row for row, (_, word) in enumerate(words) if _label(word, feature)]
        if not rows:
            raise unknown("feature", feature, {*COLUMNS, *(name for _, word in words for name in word.feats)})
        return {
            "": Target(
                lambda layer: np.concatenate(states.words(layer, spans, pooling or "mean"))[rows],
                [_label(words[row][1], feature) for row in rows],
                [words[row][1].form.lower() for row in rows],
                [words[row][0] for row in rows],
            )
        }
    labels = [text.case.fields["label"] for text in texts]
    if "regions" not in texts[0].case.fields:
        return {
            "": Target(lambda layer: states.sentences(layer, pooling), labels, [text.text for text in texts], every)
        }

    def at(place: int) -> Target:
        region = [[text.spans[place]] for text in texts]
        types = [text.words[place].split()[-1].lower() for text in texts]
        return Target(
            lambda layer: np.concatenate(states.words(layer, region, pooling or "last")), labels, types, every
        )

    return {name: at(place) for place, name in enumerate(texts[0].case.fields["regions"])}


def _label(word: Word, feature: str) -> str:
    """Empty for a word that lacks this feature."""
    return str(getattr(word, feature) if feature in COLUMNS else word.feats.get(feature, "")).strip("_")
