"""Comparing a run with an earlier one: block a model that got worse, and nothing else."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wug.core.cases import TOLERANCE, Judgement
from wug.core.errors import Location, WugError, unknown
from wug.gate.results import CaseRecord, Record, read_cases, read_results
from wug.gate.statistics import Tally, chance_of_drop
from wug.gate.verdict import Verdict, is_under, percent, too_many_unscorable

ALPHA_OF_TESTS = 0.03
ALPHA_OF_POOL = 0.005
"""With the tests' share, this keeps the chance of blocking an equally good model under 5% for a whole run."""
LARGE_DROP = 0.2
LEAST_SHARE_KEPT = 0.5
REGRESSION = "regression: "


@dataclass
class Change:
    """How one test moved since the baseline."""

    tally: Tally = field(default_factory=Tally)
    lost: list[Judgement] = field(default_factory=list)
    """The cases that passed then, and do not now."""
    compared: bool = False


class Baseline:
    def __init__(self, path: Path, models: Sequence[str], chosen: str | None = None, min_drop: float = 0.0) -> None:
        """`models` are those under test, and `chosen` names the one in the file to compare them with."""
        self.path, self._min_drop = path, min_drop
        records = read_results(path).tests
        if any(record.quick for record in records):
            raise WugError("a --quick run judged only some cases, so it cannot be a baseline", Location(path))
        stored = list(dict.fromkeys(record.model for record in records))
        if chosen is not None and chosen not in stored:
            raise unknown("baseline model", chosen, stored, Location(path))
        self._by_model = chosen is None and holds_several_models(records)
        if self._by_model and not (len(models) > 1 and set(models) <= set(stored)):
            raise WugError(f"choose one of its models with --baseline-model: {', '.join(stored)}", Location(path))
        self._records = {
            (record.id, record.model if self._by_model else ""): record
            for record in records
            if record.ran and chosen in (None, record.model)
        }
        if not self._records:
            raise WugError("no test ran in this baseline, so it can gate nothing", Location(path))
        self._alpha = ALPHA_OF_TESTS / len({name for name, _ in self._records})

    @property
    def records(self) -> Iterable[Record]:
        """The tests that ran."""
        return self._records.values()

    def earlier(self, test_id: str, model: str) -> Record | None:
        return self._records.get((test_id, model if self._by_model else ""))

    def compare(self, verdict: Verdict) -> Change:
        """Add to the verdict what blocks it, and what differs between the two runs."""
        now, rules = verdict.record, verdict.test.rules
        if (then := self.earlier(now.id, now.model)) is None:
            now.notes.append("not in the baseline, so judged by its pass_rate")
            return Change()
        if scoring := _differences({"kind": then.kind, **then.options}, {"kind": now.kind, **now.options}):
            now.notes.append(f"not compared with the baseline, so judged by its pass_rate: {scoring}")
            return Change()
        setting = _differences({"seed": then.seed, **then.facts}, {"seed": now.seed, **now.facts})
        old = read_cases(then, self.path)
        pairs = _matched(old, verdict.findings.judgements)
        gone, new = len(old) - len(pairs), len(verdict.findings.judgements) - len(pairs)
        if setting:
            now.notes.append(f"compared by outcome, though {setting}")
        if gone or new:
            now.notes.append(f"the cases changed: {len(pairs):,} are compared, {gone:,} are gone and {new:,} are new")
        now.notes += [
            f"{' and '.join(after.inputs)}: the baseline had {before.reason}; this run has {after.reason}"
            for before, after in pairs
            if after.is_whole_test and before.reason and after.reason and before.reason != after.reason
        ]
        if len(pairs) < LEAST_SHARE_KEPT * len(old):
            verdict.blocks.append(f"{REGRESSION}it has lost {gone:,} of the baseline's {len(old):,} cases")
        if too_many_unscorable(now, rules.max_unscorable) and not too_many_unscorable(then, rules.max_unscorable):
            verdict.blocks.append(f"{REGRESSION}too many cases have become unscorable")
        # A case that the baseline could not score says nothing, but one that can no longer be scored is lost.
        pairs = [(before, after) for before, after in pairs if before.outcome != "unscorable"]
        moves = [_move(before, after) for before, after in pairs]
        judgements = [after for _, after in pairs]
        lost = [after for after, move in zip(judgements, moves, strict=True) if move < 0]
        change = Change(Tally.of(judgements, moves), lost, compared=True)
        is_large = verdict.faults and not is_under(-change.tally.mean, LARGE_DROP)
        if self._is_significant(change.tally, self._alpha) or is_large or any(each.is_whole_test for each in lost):
            verdict.blocks.append(REGRESSION + _drop(change.tally))
        return change

    def pooled_drop(self, tally: Tally) -> str | None:
        """Why all compared cases, taken together, block."""
        return REGRESSION + _drop(tally) if self._is_significant(tally, ALPHA_OF_POOL) else None

    def _is_significant(self, tally: Tally, alpha: float) -> bool:
        return not is_under(-tally.mean, self._min_drop) and chance_of_drop(tally) <= alpha


def holds_several_models(records: Sequence[Record]) -> bool:
    """After a partial update, one baseline has entries under an old name and a new one, but each test only once."""
    return any(count > 1 for count in Counter(record.id for record in records).values())


def _matched(old: Sequence[CaseRecord], new: Sequence[Judgement]) -> list[tuple[CaseRecord, Judgement]]:
    waiting: defaultdict[object, deque[CaseRecord]] = defaultdict(deque)
    for case in old:
        waiting[case.inputs, case.expected].append(case)
    return [(same.popleft(), each) for each in new if (same := waiting.get((tuple(each.inputs), each.expected)))]


def _move(before: CaseRecord, after: Judgement) -> int:
    if before.margin is not None and after.margin is not None and abs(before.margin - after.margin) <= 2 * TOLERANCE:
        return 0
    return (after.outcome == "pass") - (before.outcome == "pass")


def _drop(tally: Tally) -> str:
    lost, gained = ((tally.whole.squares + sign * tally.whole.total) // 2 for sign in (-1, 1))
    return (
        f"fell by {percent(abs(tally.mean))[:-1]} points since the baseline "
        f"({lost:,} of {tally.whole.count:,} cases lost, {gained:,} gained; p = {chance_of_drop(tally):.1g})"
    )


def _differences(then: dict[str, object], now: dict[str, object]) -> str:
    names = [name for name in then | now if then.get(name) != now.get(name)]
    return "; ".join(f"{name} was {then.get(name, 'unset')} and is {now.get(name, 'unset')}" for name in names)
