"""The message of a test that did not pass: the cause first, then the worst cases."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wug.core.cases import Judgement
from wug.gate.causes import causes, groups
from wug.gate.results import Record
from wug.gate.verdict import Verdict, needs, percent, percent_range
from wug.report.text import printable, shortened

CASES_SHOWN = 5
GROUPS_SHOWN = 12
LONGEST_CASE = 300


def failure_message(verdict: Verdict, lost: Sequence[Judgement] = (), *, every_case: bool = False) -> str:
    """`lost` are the cases that passed in the baseline; if there are any, they are the ones listed."""
    test = verdict.test
    lines = [*_causes(verdict), ""]
    cases = worst_first(lost or verdict.findings.judgements)
    lines += ["these passed in the baseline:"] if lost else []
    for judgement in cases if every_case else cases[:CASES_SHOWN]:
        described = test.kind.describe(judgement)
        lines.append(f"{_margin(judgement)}{described if every_case else shortened(described, LONGEST_CASE)}")
    if not every_case and len(cases) > CASES_SHOWN:
        lines.append(f"... {len(cases) - CASES_SHOWN:,} more: -vv lists them all")
    body = (f"  {printable(line)}".rstrip() for line in lines)
    return "\n".join([printable(f"{test.location}: {test.title}"), *body]).rstrip()


def rate_line(record: Record) -> str:
    if record.rate is None:
        return "no case was scored"
    details = [f"{record.counts['pass']:,} of {record.scorable:,}"]
    details += [f"{record.counts['tie']:,} tied"] if record.counts["tie"] else []
    details += [f"95% interval {percent_range(record.bounds)}%"] if record.bounds else []
    return f"{percent(record.rate)} passed ({'; '.join(details)})"


def worst_first(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The cases that did not pass."""
    others = (each for each in judgements if each.outcome != "pass")
    return sorted(others, key=lambda each: (each.outcome == "unscorable", each.margin or 0))


def unscorable_notes(judgements: Sequence[Judgement]) -> list[str]:
    reasons = Counter(each.reason for each in judgements if each.outcome == "unscorable")
    return [f"{count:,} unscorable: {reason}" for reason, count in reasons.most_common(5)]


def _causes(verdict: Verdict) -> Iterator[str]:
    rules, judgements = verdict.test.rules, verdict.findings.judgements
    need = needs(rules.pass_rate)
    yield rate_line(verdict.record) + (f", {need}" if need in verdict.faults else "")
    yield from (fault for fault in verdict.faults if fault != need)
    yield from verdict.record.notes
    if found := causes(judgements):
        yield "fails most when: " + ", ".join(f"{each.slot}={each.value} ({each.rate:.0%} passed)" for each in found)
    for slot in rules.group_by or ():
        shown = [f"{each.value} {each.rate:.0%}" for each in groups(judgements, slot)]
        yield f"by {slot}: {', '.join(shown[:GROUPS_SHOWN])}{', ...' if len(shown) > GROUPS_SHOWN else ''}"
    if rules.about:
        yield f"meaning: {' '.join(rules.about.split())}"


def _margin(judgement: Judgement) -> str:
    if judgement.outcome != "fail":
        return f"{judgement.outcome:>4}  "
    if judgement.margin is None:
        return ""
    return f"{judgement.margin:{'.1f' if abs(judgement.margin) >= 0.05 else '.1g'}}  ".rjust(6)
