"""Running one compiled test: its cases, its verdict, and what the reports show of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import pytest

from wug.checks.expectation import Expectation, Findings
from wug.core.cases import Case
from wug.core.errors import WugError, located
from wug.core.figures import Figure
from wug.gate.baseline import Change
from wug.gate.causes import first_failing, groups, in_order
from wug.gate.quick import judge_quickly
from wug.gate.screening import judge_screened
from wug.gate.verdict import Verdict, assess
from wug.models.model import Model
from wug.plugin.items import test_of
from wug.plugin.options import Options, options_of
from wug.plugin.prefetch import cases_of
from wug.report.failure import failure_message, rate_line, unscorable_notes, worst_first

WORST_PICTURED = 4
DECISION = pytest.StashKey[tuple[Verdict, Change]]()


def run(item: pytest.Item, model: object, draw: Callable[..., Any] | None = None) -> None:
    """`draw` stands in for the test's own, when its cases depend on fixtures."""
    test, options = test_of(item), options_of(item.config)
    assert test
    if not isinstance(model, Model):
        remedy = "return wug.wrap(...), or put `from wug.plugin.fixtures import model` in modeltests/conftest.py"
        raise WugError(f"the `model` fixture gave a {type(model).__name__}; {remedy}", test.location)
    test.check_task(model)
    cases, notes = replace(test, draw=draw).cases(options.seed) if draw else cases_of(item, model)
    findings = _judge(test, model, cases, options).add(notes)
    verdict, change = decide(item, findings, model)
    if options.allure:
        from wug.report.allure import attach_verdict

        attach_verdict(verdict, _pictures(verdict, model, options) if verdict.faults else ())
    if verdict.record.outcome == "xfailed":
        pytest.xfail(f"{verdict.record.reasons[0]}; {rate_line(verdict.record)}")
    if verdict.record.outcome == "failed":
        if options.update_baseline:
            pytest.xfail(f"known failure: recorded in the baseline; {rate_line(verdict.record)}")
        lost = change.lost if verdict.blocks else ()
        pytest.fail(failure_message(verdict, lost, every_case=item.config.get_verbosity() > 1), pytrace=False)


def decide(item: pytest.Item, findings: Findings, model: Model) -> tuple[Verdict, Change]:
    """Hold the findings against the test's rules, its expected failures and the baseline."""
    test, options = test_of(item), options_of(item.config)
    assert test
    with located(test.location):
        findings.notes += [*_first_failure(test, findings), *unscorable_notes(findings.judgements)]
        for slot in test.rules.group_by or ():
            groups(findings.judgements[:1000], slot)
    verdict = assess(test, findings, model.name, options.seed)
    record = verdict.record
    record.facts, record.quick = model.facts, options.quick
    change = options.baseline.compare(verdict) if options.baseline else Change()
    excuse = test.rules.excuse(model.name)
    if excuse is not None and not verdict.faults:
        record.notes.append(f"passed, though it is expected to fail: {excuse}")
    if excuse is None and change.compared:
        excuse = "no worse than the baseline"
    record.outcome, record.reasons = "failed" if verdict.faults else "passed", verdict.faults
    if excuse is not None and verdict.shortfalls and not verdict.blocks:
        record.outcome, record.reasons = "xfailed", [f"known failure: {excuse}", *verdict.faults]
    item.stash[DECISION] = verdict, change
    return verdict, change


def _judge(test: Expectation, model: Model, cases: list[Case], options: Options) -> Findings:
    # A sample would lose the power to see a drop, so a test that the baseline has is judged whole.
    if options.quick and not (options.baseline and options.baseline.earlier(test.id, model.name)):
        return judge_quickly(test, model, cases, options.seed)
    if options.screen:
        return judge_screened(test, model, cases, options.seed)
    return test.judge(model, cases, options.seed)


def _first_failure(test: Expectation, findings: Findings) -> Iterator[str]:
    if (slot := test.rules.ordered_by) and (ordered := in_order(findings.judgements, slot)):
        first = first_failing(ordered, test.rules.pass_rate)
        yield f"first fails at {slot}={first.value}" if first else f"holds up to {slot}={ordered[-1].value}"


def _pictures(verdict: Verdict, model: Model, options: Options) -> Iterator[Figure]:
    failing = [each for each in worst_first(verdict.findings.judgements) if each.outcome != "unscorable"]
    if worst := failing[:WORST_PICTURED]:
        yield from verdict.test.kind.pictures(model, worst, verdict.test.options)
        if options.explain:
            from wug.checks.explanation import explain

            yield from explain(model, worst)
