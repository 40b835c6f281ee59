"""Faults in a test's cases that show without a model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from wug.checks.expectation import Expectation
from wug.checks.label import inputs_of
from wug.core.cases import Case
from wug.core.errors import Location
from wug.language.difference import WORD, bracketed, differing_spans

INVISIBLE = re.compile(r"(?<=[^\W\d])\xa0(?=[^\W\d])|[\u200b\ufeff]")
"""French sets a no-break space beside punctuation and numbers. Between two words, it came by pasting."""


class Problem(NamedTuple):
    location: Location | None
    level: Literal["error", "warning"]
    message: str

    def __str__(self) -> str:
        return f"{self.location}: {self.level}: {self.message}" if self.location else f"{self.level}: {self.message}"


class _Pair(NamedTuple):
    context: str
    good: str
    bad: str

    def __str__(self) -> str:
        return bracketed(self.good, self.bad, ">")


def problems_in(test: Expectation, cases: Sequence[Case]) -> Iterator[Problem]:
    def found(level: Literal["error", "warning"], what: str, examples: Sequence[object]) -> Iterator[Problem]:
        if examples:
            more = f" (and {len(examples) - 1:,} more)" if len(examples) > 1 else ""
            yield Problem(test.location, level, f"{test.title}: {what}: {str(examples[0])!r:.200}{more}")

    if not cases and test.kind.forms and all(test.kind.forms):
        yield Problem(test.location, "error", f"{test.title}: there is no case; is `where` too strict?")
    if test.kind.name == "pairs":
        options = dict(test.options)
        pairs = [_Pair(c.fields.get("context", ""), c.fields["good"], bad) for c in cases for bad in c.fields["bad"]]
        yield from found("error", "both sides are identical", [pair.good for pair in pairs if pair.good == pair.bad])
        pairs = [pair for pair in pairs if pair.good != pair.bad]
        yield from found("error", "a pair also occurs the other way round", _contradicted(pairs, pairs))
        if not options["eos"] and options["normalize"] == "sum":
            unended = list(filter(_is_unended, pairs))
            yield from found("warning", "one side only continues the other; end both, or set `eos: true`", unended)
        if options["method"] == "target" and test.rules.task != ["masked"]:
            what = "with `method: target` a causal model cannot see the deciding words, which follow the target"
            yield from found("warning", what, _decided_later(pairs))
    if test.kind.name == "label":
        yield from found("error", "one input has labels that exclude each other", _mislabelled(cases))
    if test.kind.name == "surprisal":
        yield from found("warning", "two conditions are identical", [text for c in cases for text in _repeated(c)])
    values = (value for case in cases for value in case.fields.values())
    texts = (text for value in values for text in (value if isinstance(value, list) else [value]))
    unseen = [text for text in texts if isinstance(text, str) and INVISIBLE.search(text)]
    yield from found("warning", "a no-break or zero-width space is scored as written", unseen)
    counts = Counter(repr(case.fields) for case in cases)
    repeats = {key: _shown(case) for case in cases if counts[key := repr(case.fields)] > 1}
    yield from found("warning", "a case is duplicated, so it counts more than once", list(repeats.values()))


def _contradicted(pairs: Sequence[_Pair], seen_as: Sequence[_Pair]) -> list[_Pair]:
    seen = set(seen_as)
    return [pair for pair, each in zip(pairs, seen_as, strict=True) if (each.context, each.bad, each.good) in seen]


def _is_unended(pair: _Pair) -> bool:
    shorter, longer = sorted((WORD.findall(pair.good), WORD.findall(pair.bad)), key=len)
    return len(shorter) < len(longer) and longer[: len(shorter)] == shorter


def _decided_later(pairs: Sequence[_Pair]) -> list[_Pair]:
    """Where the same start wants each target in turn, or where nothing but "the" comes just before the target."""
    starts, unprepared = [], []
    for pair in pairs:
        (start, end), (_, bad_end) = differing_spans([pair.good, pair.bad])
        starts.append(_Pair(pair.context, pair.good[:end], pair.bad[:bad_end]))
        before = (pair.context + pair.good[:start]).lower().split()
        if before[-1:] in ([], ["the"]) and any(map(str.isalpha, pair.good[end:])):
            unprepared.append(pair)
    return _contradicted(pairs, starts) or unprepared


def _mislabelled(cases: Sequence[Case]) -> list[str]:
    labels: dict[tuple[str, ...], list[set[str]]] = defaultdict(list)
    for case in cases:
        given = set(case.fields["label"])
        labels[inputs_of(case)].append(given | {"neutral", "contradiction"} if "non-entailment" in given else given)
    return [" | ".join(inputs) for inputs, each in labels.items() if not set.intersection(*each)]


def _repeated(case: Case) -> list[str]:
    texts = Counter(" ".join(" ".join(regions.values()).split()) for regions in case.fields["conditions"].values())
    return [text for text, count in texts.items() if count > 1]


def _shown(case: Case) -> str:
    return " | ".join(value for value in case.fields.values() if isinstance(value, str)) or str(case.fields)
