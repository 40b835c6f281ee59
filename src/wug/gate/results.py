"""The results file, which is also the baseline."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct, field

from wug.core.cases import Judgement, Outcome
from wug.core.errors import Location, WugError
from wug.core.files import read_text, replacing

FORMAT = 1
UNBOUNDED = (0.0, 1.0)
OUTCOMES: tuple[Outcome, ...] = ("pass", "fail", "tie", "unscorable")

TestOutcome = Literal["passed", "failed", "skipped", "xfailed", "error"]


class CaseRecord(Struct, omit_defaults=True, gc=False):
    inputs: tuple[str, ...]
    scores: tuple[float | None, ...]
    """JSON has no infinity, so a probability of zero is null."""
    outcome: Outcome
    margin: float | None = None
    predicted: str | None = None
    expected: str | None = None
    reason: str | None = None
    approximate: bool = False

    @classmethod
    def of(cls, each: Judgement) -> "CaseRecord":
        return cls(
            each.inputs,
            each.scores,
            each.outcome,
            each.margin,
            each.predicted,
            each.expected,
            each.reason,
            each.approximate,
        )


class Record(Struct):
    """One test on one model."""

    id: str
    model: str
    outcome: TestOutcome
    counts: dict[Outcome, int] = field(default_factory=lambda: dict.fromkeys(OUTCOMES, 0))
    rate: float | None = None
    interval: tuple[float, float] | None = None
    """UNBOUNDED where the cases are no sample."""
    capability: str = ""
    file: str = ""
    kind: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    pass_rate: float = 1.0
    facts: dict[str, str] = field(default_factory=dict)
    """About the model: its task, dtype, tokenizer and start token."""
    measures: dict[str, float | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    """Why it did not pass."""
    quick: bool = False
    digest: str = ""
    """Of the cases' content, whatever their order."""
    cases: Raw = Raw(b"[]")
    """Left as JSON until they are needed."""

    @property
    def ran(self) -> bool:
        return self.outcome in ("passed", "failed", "xfailed")

    @property
    def bounds(self) -> tuple[float, float] | None:
        """The interval, if it says anything."""
        return None if self.interval == UNBOUNDED else self.interval

    @property
    def scorable(self) -> int:
        return sum(self.counts.values()) - self.counts.get("unscorable", 0)


class Header(Struct):
    format: int


class Results(Header):
    tests: list[Record]
    complete: bool = True
    """False if the run was stopped before all its tests had run."""
    gate: str | None = None
    """Why the pooled cases block, if they do."""


def encode(value: object) -> bytes:
    # Checks may give numpy's numbers.
    return msgspec.json.encode(value, enc_hook=lambda number: number.item())


def read_results(path: Path) -> Results:
    text = read_text(path)
    try:
        if (version := msgspec.json.decode(text, type=Header).format) != FORMAT:
            raise WugError(f"this file has format {version}, and this wug reads {FORMAT}; upgrade wug", Location(path))
        return msgspec.json.decode(text, type=Results)
    except (msgspec.DecodeError, RecursionError) as error:
        raise WugError(f"this is damaged, or is not a results file: {error}", Location(path)) from None


def read_cases(record: Record, path: Path) -> list[CaseRecord]:
    try:
        cases = msgspec.json.decode(record.cases, type=list[CaseRecord])
    except msgspec.DecodeError as error:
        raise WugError(f"the cases of {record.id!r} are damaged: {error}", Location(path)) from None
    if len(cases) != sum(record.counts.values()):
        raise WugError(f"the cases of {record.id!r} do not add up to its counts", Location(path))
    return cases


def write_results(path: Path, records: Iterable[Record], *, complete: bool = True, gate: str | None = None) -> None:
    """One test to a line, so that a baseline's history reads well and only one test is in memory at a time."""
    with replacing(path) as file:
        file.write(encode(Results(FORMAT, [], complete, gate)).replace(b'"tests":[],', b"")[:-1] + b',"tests":[')
        for index, record in enumerate(records):
            file.writelines([b",\n" if index else b"\n", encode(record)])
        file.write(b"\n]}\n")
