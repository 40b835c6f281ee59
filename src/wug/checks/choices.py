"""Choosing among the words that could fill a gap, for the kinds that are built on `pairs`."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from wug.core.cases import Judgement, Measure

T = TypeVar("T")


def filled(text: str, span: tuple[int, int], right: str, wrong: Iterable[str]) -> dict[str, Any]:
    """The fields of a `pairs` case in which each word in turn takes the place of `span`."""
    good, *bad = (text[: span[0]] + word + text[span[1] :] for word in (right, *wrong))
    return {"good": good, "bad": bad}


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
