"""What the kinds that look inside a model share: opening it, the texts to show it, and the untrained control."""

import random
import re
import weakref
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import Field

from wug.checks.kind import Finding
from wug.checks.measures import judge_measures
from wug.checks.surprisal import CLOSING_PUNCTUATION
from wug.core.cases import MAX_UNSCORABLE, Case, Measure, Note
from wug.core.errors import Unsuitable, WugError
from wug.core.formula import Formula
from wug.language.treebank import Sentence, read_treebank
from wug.models.abilities import Unscorable
from wug.models.model import Model
from wug.models.pretrained import Pretrained
from wug.models.settings import Settings

if TYPE_CHECKING:
    from wug.models.inside.anatomy import Anatomy, Tokens

Span = tuple[int, int]
Pooling = Literal["mean", "max", "first", "last"]
Layer = Annotated[int, Field(ge=-1)]
"""0 is the embeddings, and -1 the top."""
Baseline = Literal["zero", "mean", "padding", "mask", "random"]
Analysis = Callable[["Anatomy"], Iterable[Finding]]

SHORTEST, LONGEST = 5, 50
UNTRAINED = "untrained."

_OPENED: "weakref.WeakKeyDictionary[Model, tuple[object, Anatomy]]" = weakref.WeakKeyDictionary()


class Text(NamedTuple):
    text: str
    spans: Sequence[Span]
    """Its words, or its regions."""
    sentence: Sentence | None = None
    case: Case = Case({})

    @property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    @classmethod
    def joined(cls, parts: Iterable[str], separator: str = " ") -> "Text":
        """No separator comes before an empty part, or before closing punctuation."""
        text, spans = "", []
        for part in map(str.strip, parts):
            text += (
                separator if text and part and not (separator == " " and part.startswith(CLOSING_PUNCTUATION)) else ""
            )
            spans.append((len(text), len(text) + len(part)))
            text += part
        return cls(text, spans)


def analyse(model: Model, analysis: Analysis, expect: Sequence[Formula], seed: int) -> Iterator[Finding]:
    """Judge an analysis by its measures. If a formula names `untrained.X`, it also runs on an untrained copy."""
    from wug.analysis.fitting import seeded

    anatomy, measures = anatomy_of(model), {}
    for finding in analysis(anatomy):
        if isinstance(finding, Measure):
            measures[finding.name] = finding.value
        else:
            yield finding
    if wanted := {name for formula in expect for name in formula.names if name.startswith(UNTRAINED)}:
        with seeded(seed):
            untrained = anatomy.untrained()
        found = {UNTRAINED + each.name: each.value for each in analysis(untrained) if isinstance(each, Measure)}
        measures |= {name: value for name, value in found.items() if name in wanted}
    yield from judge_measures(measures, expect)


def measures_of(values: Mapping[str, float], prefix: str = "") -> list[Measure]:
    return [Measure(prefix + name, float(value)) for name, value in values.items()]


def anatomy_of(model: Model) -> "Anatomy":
    """The same object for as long as the weights stay the same, so that what was computed on it is reused."""
    from wug.lab.anatomy import LabAnatomy
    from wug.lab.network import Network
    from wug.models.inside.huggingface import HuggingFaceAnatomy

    backend = model.backend
    anatomy: Anatomy
    if isinstance(module := getattr(backend, "module", None), Network):
        anatomy = LabAnatomy(module)
    elif isinstance(backend, Pretrained):
        anatomy = HuggingFaceAnatomy(backend)
    else:
        raise Unsuitable(f"this {backend.task} model is a black box, with no network to look into")
    checksum = [float(weights.sum()) for weights in anatomy.module.parameters() if not weights.is_meta]
    if model not in _OPENED or _OPENED[model][0] != checksum:
        _OPENED[model] = checksum, anatomy
    return _OPENED[model][1]


def other_model(name: str) -> "Anatomy":
    """A spec is data, so it cannot name a factory, which would run code, or a server."""
    from wug.lab.storage import lab_adapter
    from wug.models.families import from_checkpoint

    if ":" in name and not Path(name).is_dir():
        raise WugError(f"other: a spec can name a model on the Hub or in a folder, but not {name!r}")
    return anatomy_of(Model(name, lab_adapter(name, Settings()) or from_checkpoint(name, Settings())))


def texts_of(cases: Sequence[Case], treebank: Path | None, most: int, seed: int) -> list[Text]:
    """Different texts, from one source or the other. A smaller draw is the start of a larger one."""
    if (treebank is None) != any(case.fields for case in cases):
        raise WugError("give either a `treebank`, or cases with a `text`")
    if treebank:
        texts = [Text(each.text, [word.span for word in each.words], each) for each in _usable_sentences(treebank)]
    else:
        texts = [Text(case.fields["text"], _word_spans(case.fields["text"]), case=case) for case in cases]
    distinct = list({text.text: text for text in texts}.values())
    random.Random(seed).shuffle(distinct)
    return distinct[:most]


def readable(anatomy: "Anatomy", texts: Sequence[Text]) -> Generator[Finding, None, tuple[list[Text], list["Tokens"]]]:
    """The texts that the model can take whole, and their tokens. It says so if some are left out."""
    kept, tokenised, reasons = [], [], []
    for text in texts:
        if isinstance(tokens := anatomy.tokens(text.text), Unscorable):
            reasons.append(tokens.reason)
        elif not text.spans or not tokens.covering(text.spans).any(1).all():
            reasons.append(f"a part of {text.text[:60]!r} gives no token")
        else:
            kept.append(text)
            tokenised.append(tokens)
    if reasons:
        message = f"the model cannot take {len(reasons):,} of {len(texts):,} texts: {reasons[0]}"
        if len(reasons) > MAX_UNSCORABLE * len(texts):
            raise WugError(message)
        yield Note(message)
    yield Measure("texts", len(kept))
    return kept, tokenised


def chosen_layers(layers: Sequence[int] | None, top: int) -> list[int]:
    if layers and max(layers) > top:
        raise WugError(f"this model has layers 0 to {top}, and no layer {max(layers)}")
    return sorted({layer % (top + 1) for layer in layers or range(top + 1)})


def _usable_sentences(treebank: Path) -> list[Sentence]:
    sentences = [
        sentence
        for sentence in read_treebank(treebank)
        if SHORTEST <= len(sentence.words) <= LONGEST and sum(word.head is None for word in sentence.words) == 1
    ]
    if not sentences:
        raise WugError(f"this treebank has no sentence of {SHORTEST} to {LONGEST} words with a single root")
    return sentences


def _word_spans(text: str) -> list[Span]:
    return [match.span() for match in re.finditer(r"\S+", text)]
