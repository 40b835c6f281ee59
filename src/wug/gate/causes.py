"""Where a test fails: the slot values that go with failure, and its rate by any slot."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wug.core.cases import Judgement
from wug.core.errors import WugError, unknown
from wug.core.keys import loosely
from wug.gate.statistics import chance_of_so_few
from wug.gate.verdict import is_under

ALPHA = 0.05
LEAST_GAP = 0.05
MOST_CAUSES = 3
MOST_VALUES = 1000


class Group(NamedTuple):
    slot: str
    value: str
    passes: int
    size: int

    @property
    def rate(self) -> float:
        return self.passes / self.size


def groups(judgements: Sequence[Judgement], slot: str) -> list[Group]:
    """The scorable cases by their value of a slot, in order of appearance."""
    if judgements and not any(slot in each.case.slots for each in judgements):
        names = {loosely(name): name for name in judgements[0].case.slots}
        if loosely(slot) not in names:
            raise unknown("slot", slot, names.values())
        slot = names[loosely(slot)]
    counts = Counter((each.case.slots.get(slot), each.outcome) for each in judgements if each.outcome != "unscorable")
    values = dict.fromkeys(value for value, _ in counts if value is not None)
    return [
        Group(slot, value, counts[value, "pass"], counts[value, "pass"] + counts[value, "fail"] + counts[value, "tie"])
        for value in values
    ]


def in_order(judgements: Sequence[Judgement], slot: str) -> list[Group]:
    try:
        return sorted(groups(judgements, slot), key=lambda group: float(group.value))
    except ValueError:
        raise WugError(f"`ordered_by` needs a slot that holds numbers, and {slot!r} does not") from None


def first_failing(ordered: Sequence[Group], pass_rate: float) -> Group | None:
    return next((group for group in ordered if is_under(group.rate, pass_rate)), None)


def causes(judgements: Sequence[Judgement]) -> list[Group]:
    """The values under which cases fail more than chance allows, after correcting for how many were looked at."""
    scorable = [each for each in judgements if each.outcome != "unscorable"]
    overall = sum(each.outcome == "pass" for each in scorable) / max(len(scorable), 1)
    slots = dict.fromkeys(slot for each in scorable for slot in each.case.slots)
    by_slot = (groups(scorable, slot) for slot in slots)
    candidates = [group for found in by_slot if 1 < len(found) <= MOST_VALUES for group in found]
    chances = {
        group: chance_of_so_few(group.passes, group.size, overall)
        for group in candidates
        if group.rate < overall - LEAST_GAP
    }
    supported = sorted(
        (group for group in chances if chances[group] * len(candidates) < ALPHA), key=chances.__getitem__
    )
    # Two slots may pick out the very same cases, as `n=sg` and `wrong=pl` do.
    distinct: defaultdict[tuple[int, ...], list[Group]] = defaultdict(list)
    for group in supported[: MOST_CAUSES * 5]:
        members = tuple(index for index, each in enumerate(scorable) if each.case.slots.get(group.slot) == group.value)
        distinct[members].append(group)
    return [same[0] for same in distinct.values()][:MOST_CAUSES]
