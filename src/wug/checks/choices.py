"""Choosing among the words that could fill a gap, for the kinds that are built on `pairs`."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from wug.checks.pairs import pairs
from wug.core.cases import Case, Judgement, Measure
from wug.models.model import Model

T = TypeVar("T")


def filled(text: str, span: tuple[int, int], right: str, wrong: Iterable[str]) -> dict[str, Any]:
    """The fields of a `pairs` case in which each word in turn takes the place of `span`."""
    good, *bad = (text[: span[0]] + word + text[span[1] :] for word in (right, *wrong))
    return {"good": good, "bad": bad}


def judge_in_full_context(model: Model, cases: Sequence[Case]) -> list[Judgement]:
    """Both sides of the gap count: a masked model sees them, and any other scores the whole sentence."""
    return list(pairs(model, cases, method="target" if model.backend.task == "masked" else "sentence"))


def share(name: str, hits: Iterable[bool]) -> Iterator[Measure]:
    """No measure at all where there is nothing to count."""
    if counted := list(hits):
        yield Measure(name, sum(counted) / len(counted))


def accuracy(name: str, judgements: Iterable[Judgement]) -> Iterator[Measure]:
    return share(name, (each.outcome == "pass" for each in judgements if each.outcome != "unscorable"))


def at_most(count: int | None, items: Sequence[T], seed: int) -> list[T]:
    """A seeded draw in the original order. A smaller draw is part of a larger one."""
    places = list(range(len(items)))
    Random(seed).shuffle(places)
    return [items[place] for place in sorted(places[:count])]
