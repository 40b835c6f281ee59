"""A compiled test: what YAML and decorators both become."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Annotated

from pydantic import Field

from wug.checks.kind import Finding, Kind
from wug.core.cases import MAX_UNSCORABLE, Case, Judgement, Measure, Note
from wug.core.errors import Location, Unsuitable, located
from wug.core.figures import Figure
from wug.core.keys import Count, Keys, Many, Share
from wug.models.model import Model

DEFAULT_SEED = 0


class Rules(Keys):
    """The keys that say what a test is about, whom it is for, and how its cases become a verdict."""

    about: str = ""
    source: str = ""
    marks: Many[Annotated[str, Field(pattern=r"^[^\W\d_][\w-]*$")]] | None = None
    task: Many[str] | None = None
    pass_rate: Share = 1.0
    floor: Share = 0.0
    min_cases: Count = 1
    max_unscorable: Share = MAX_UNSCORABLE
    group_by: Many[str] | None = None
    ordered_by: str | None = None
    xfail: dict[str, str] = Field(default_factory=dict)
    """Why the test is known to fail, by model name or glob."""

    def excuse(self, model: str) -> str | None:
        names = (model, model.rstrip("/").rpartition("/")[2])
        reasons = (why for pattern, why in self.xfail.items() if any(fnmatchcase(name, pattern) for name in names))
        return next(reasons, None)


@dataclass
class Findings:
    judgements: list[Judgement] = field(default_factory=list)
    measures: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)

    def add(self, findings: Iterable[Finding]) -> "Findings":
        for finding in findings:
            match finding:
                case Judgement():
                    self.judgements.append(finding)
                case Measure(name, value):
                    self.measures[name] = value
                case Note(text):
                    self.notes += [text] if text not in self.notes else []
                case Figure():
                    self.figures.append(finding)
                case _:
                    raise TypeError(f"a check yields Judgement, Measure, Note or Figure, not {finding!r:.60}")
        return self


@dataclass(frozen=True)
class Expectation:
    capability: str
    name: str
    split: str | None
    location: Location
    kind: Kind
    options: Keys
    rules: Rules
    draw: Callable[[int], Iterable[Case | Note]]
    """The filled-in templates, for a seed."""

    @property
    def title(self) -> str:
        return self.name if self.split is None else f"{self.name}[{self.split}]"

    @property
    def id(self) -> str:
        return f"{self.capability}/{self.title}"

    def cases(self, seed: int = DEFAULT_SEED) -> tuple[list[Case], list[Note]]:
        """The final cases, and what the reader should know of how they were chosen. No model is needed."""
        with located(self.location):
            drawn = list(self.draw(seed))
            notes = [each for each in drawn if isinstance(each, Note)]
            final = list(self.kind.expanded([each for each in drawn if isinstance(each, Case)], self.options, seed))
        return [each for each in final if isinstance(each, Case)], notes + [e for e in final if isinstance(e, Note)]

    def suits(self, model: Model) -> bool:
        return not self.rules.task or not model.backend.tasks.isdisjoint(self.rules.task)

    def check_task(self, model: Model) -> None:
        if not self.suits(model):
            raise Unsuitable(f"this test is for {' or '.join(self.rules.task or ())} models")

    def judge(self, model: Model, cases: list[Case], seed: int = DEFAULT_SEED) -> Findings:
        with located(self.location):
            return Findings().add(self.kind.run(model, cases, self.options, seed))

    def run(self, model: Model, seed: int = DEFAULT_SEED) -> Findings:
        self.check_task(model)
        cases, notes = self.cases(seed)
        return self.judge(model, cases, seed).add(notes)
