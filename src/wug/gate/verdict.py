"""A test's findings, held against its own rules."""

import math
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import xxhash

from wug.checks.expectation import Expectation, Findings
from wug.gate.results import OUTCOMES, UNBOUNDED, Record, encode
from wug.gate.statistics import Tally, interval

ROUNDING = 1e-12


@dataclass
class Verdict:
    test: Expectation
    findings: Findings
    record: Record
    shortfalls: list[str] = field(default_factory=list)
    """Faults that a baseline or an expected failure can excuse."""
    blocks: list[str] = field(default_factory=list)
    """Faults that nothing excuses."""

    @property
    def faults(self) -> list[str]:
        return self.blocks + self.shortfalls


def blank_record(test: Expectation, model: str, seed: int) -> Record:
    options = _plain(test.options.model_dump(exclude_defaults=True, warnings=False))
    return Record(
        test.id,
        model,
        "error",
        capability=test.capability,
        kind=test.kind.name,
        options=options,
        seed=seed,
        pass_rate=test.rules.pass_rate,
    )


def assess(test: Expectation, findings: Findings, model: str = "", seed: int = 0) -> Verdict:
    rules, record = test.rules, blank_record(test, model, seed)
    found = Counter(judgement.outcome for judgement in findings.judgements)
    scorable = [judgement for judgement in findings.judgements if judgement.outcome != "unscorable"]
    passes = Tally.of(scorable, [judgement.outcome == "pass" for judgement in scorable])
    record.counts = {outcome: found[outcome] for outcome in OUTCOMES}
    record.measures, record.notes = {**findings.measures}, findings.notes
    contents = (encode((judgement.inputs, judgement.expected)) for judgement in findings.judgements)
    record.digest = f"{sum(map(xxhash.xxh3_64_intdigest, contents)) % 2**64:016x}"
    verdict = Verdict(test, findings, record)
    if scorable:
        is_sample = not all(judgement.is_whole_test for judgement in scorable)
        record.rate, record.interval = passes.mean, interval(passes) if is_sample else UNBOUNDED
    if not findings.judgements:
        verdict.blocks.append("there is no case to judge")
    elif rules.min_cases > max(len(scorable), 1):
        verdict.blocks.append(f"only {len(scorable):,} cases could be judged, and `min_cases` is {rules.min_cases:,}")
    if is_under(passes.mean, rules.floor):
        verdict.blocks.append(f"under its floor of {percent(rules.floor)}")
    if too_many_unscorable(record, rules.max_unscorable):
        allowed = f"at most {percent(rules.max_unscorable)} may be" if scorable else "none is left"
        verdict.shortfalls.append(f"{percent(found['unscorable'] / found.total())} of cases are unscorable; {allowed}")
    if scorable and is_under(passes.mean, rules.pass_rate):
        verdict.shortfalls.append(needs(rules.pass_rate))
    record.outcome, record.reasons = "failed" if verdict.faults else "passed", verdict.faults
    return verdict


def needs(pass_rate: float) -> str:
    return f"needs {percent(pass_rate)}"


def too_many_unscorable(record: Record, most: float) -> bool:
    unscorable = record.counts.get("unscorable", 0)
    return bool(unscorable) and (not record.scorable or is_under(most, unscorable / sum(record.counts.values())))


def is_under(share: float, least: float) -> bool:
    return share < least - ROUNDING


def percent(share: float) -> str:
    """To one decimal, but never rounded to all or none."""
    shown = min(max(share, 0.001), 0.999) if 0 < share < 1 else share
    return f"{shown:.1%}".replace(".0%", "%")


def percent_range(bounds: tuple[float, float]) -> str:
    """Rounded outwards."""
    return f"{math.floor(100 * bounds[0])}-{math.ceil(100 * bounds[1])}"


def _plain(value: Any) -> Any:
    """Options as JSON that is the same on every machine."""
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if isinstance(value, Path):
        return value.name
    if value is None or isinstance(value, str | int | float):
        return value
    has_own_text = any("__str__" in vars(each) for each in type(value).__mro__[:-1])
    return str(value) if has_own_text else getattr(value, "__name__", type(value).__name__)
