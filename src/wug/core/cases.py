"""A case goes into a check; judgements, measures and notes come out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Outcome = Literal["pass", "fail", "tie", "unscorable"]

TOLERANCE = 1e-3
"""Scores closer than this many nats are equal: float32 rounding can move them that far."""
MAX_UNSCORABLE = 0.1
"""The share of its inputs that a test can do without."""


@dataclass(frozen=True, slots=True)
class Case:
    fields: Mapping[str, Any]
    """The kind's templates, filled in."""
    slots: Mapping[str, str] = field(default_factory=dict)
    """What they were filled with, by slot name. Failures are explained in these terms."""
    shared: tuple[str, ...] = ()
    """The slots that make cases depend on one another, such as a word that recurs. Intervals allow for them."""


@dataclass(frozen=True, slots=True)
class Judgement:
    case: Case
    inputs: tuple[str, ...]
    outcome: Outcome
    scores: tuple[float, ...] = ()
    margin: float | None = None
    """How far the case is on the passing side of its boundary. Failures are listed lowest first."""
    predicted: str | None = None
    expected: str | None = None
    """With `inputs`, this identifies the case in a baseline, so it never depends on the model."""
    reason: str | None = None
    """Why the case is unscorable, or a few words on why it failed."""
    approximate: bool = False
    """Whether the scores come from low precision, under `--screen`."""

    @property
    def is_whole_test(self) -> bool:
        """A formula over measures, say, is a verdict in itself and not one sample among many."""
        return not self.case.fields


class Measure(NamedTuple):
    name: str
    value: float


class Note(NamedTuple):
    """A sentence that the reader of the verdict must see."""

    text: str


def outcome_of(margin: float) -> Outcome:
    """A case passes when its margin is above rounding error."""
    return "pass" if margin > TOLERANCE else "fail" if margin < -TOLERANCE else "tie"
