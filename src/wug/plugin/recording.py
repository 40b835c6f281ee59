"""Turning what happened to an item into its record. The record travels on the report, and its cases go to disk."""

import os
import uuid
from collections.abc import Generator
from pathlib import Path
from typing import Any, NoReturn

import msgspec
import pytest

from wug.checks.expectation import Findings
from wug.core.cases import Case, Judgement
from wug.core.errors import Unloadable, Unsuitable, WugError
from wug.gate.baseline import REGRESSION, Change
from wug.gate.results import CaseRecord, Record, encode
from wug.gate.statistics import Tally
from wug.gate.verdict import Verdict, blank_record
from wug.models.model import Model
from wug.plugin.fixtures import choice_of
from wug.plugin.items import is_declared, model_name, test_of
from wug.plugin.options import options_of
from wug.plugin.running import DECISION, decide
from wug.plugin.selection import GoneTest
from wug.report.text import printable, printable_lines

SPOOL = pytest.StashKey[Path]()
"""Where cases wait for the results file, if one is wanted."""


class Parcel(msgspec.Struct):
    """What a report carries to the process that writes the summary."""

    record: Record
    changes: Tally | None = None
    spooled: str | None = None
    gone: bool = False


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None]:
    __tracebackhide__ = True
    try:
        return (yield)
    except Unsuitable as reason:
        _skip(item, reason)
    finally:
        if options_of(item.config).allure and (test := test_of(item)) and _is_model_test(item):
            from wug.report.allure import label

            label(test, model_name(item))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    __tracebackhide__ = True
    model = (getattr(item, "funcargs", None) or {}).get("model")
    is_plain = isinstance(model, Model) and test_of(item) and not is_declared(item)
    try:
        yield
    except Unsuitable as reason:
        _skip(item, reason)
    except pytest.xfail.Exception:
        raise
    except (AssertionError, pytest.fail.Exception):
        if is_plain and isinstance(model, Model):
            record = _decide_plain(item, model, passed=False)
            if record.outcome == "xfailed" or options_of(item.config).update_baseline:
                pytest.xfail("known failure: it fails in the baseline too")
        raise
    if is_plain and isinstance(model, Model):
        _decide_plain(item, model, passed=True)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    report: pytest.TestReport = yield
    error = call.excinfo.value if call.excinfo else None
    if isinstance(error, WugError) and report.failed and not item.config.option.fulltrace:
        report.longrepr = printable_lines(str(error))
    if isinstance(error, Unloadable) and len(options_of(item.config).models) < 2 and choice_of(item):
        item.session.shouldfail = "the model cannot be used"
    if isinstance(item, GoneTest) and report.when == "call":
        _send(report, Parcel(Record(item.earlier.id, item.earlier.model, "error"), gone=True))
    elif _is_model_test(item) and (report.when == "call" or (report.when == "setup" and not report.passed)):
        _send(report, _parcel(item, report, error))
    return report


def _skip(item: pytest.Item, reason: Unsuitable) -> NoReturn:
    """Only a test of the `model` can be unsuitable for it. Anywhere else, a skip would hide a fault."""
    if test_of(item) is None:
        raise reason
    pytest.skip(printable(str(reason)))


def _is_model_test(item: pytest.Item) -> bool:
    """Another project's `model` fixture is none of wug's business."""
    model = (getattr(item, "funcargs", None) or {}).get("model")
    if (test := test_of(item)) is None:
        return False
    baseline = options_of(item.config).baseline
    known = baseline and baseline.earlier(test.id, model_name(item))
    return bool(is_declared(item) or choice_of(item) or isinstance(model, Model) or known)


def _decide_plain(item: pytest.Item, model: Model, *, passed: bool) -> Record:
    judgement = Judgement(Case({}), (), "pass" if passed else "fail")
    return decide(item, Findings([judgement]), model)[0].record


def _parcel(item: pytest.Item, report: pytest.TestReport, error: BaseException | None) -> Parcel:
    test, options = test_of(item), options_of(item.config)
    assert test
    verdict, change = item.stash.get(DECISION, (None, Change()))
    if verdict:
        del item.stash[DECISION]
    if verdict and (error is None or isinstance(error, AssertionError | pytest.fail.Exception)):
        parcel = Parcel(verdict.record, change.tally if change.compared else None, _spool(item, verdict))
        if hasattr(report, "wasxfail") and report.skipped and not options.update_baseline:
            if verdict.blocks and options.baseline:
                _block(report, f"{test.location}: {test.title}: {'; '.join(verdict.blocks)}")
            else:
                verdict.record.outcome = "xfailed"
        _add_properties(item, verdict.record)
    else:
        record = blank_record(test, model_name(item), options.seed)
        parcel, cause = Parcel(record), str(error).partition("\n")[0]
        record.reasons, record.quick = [cause], options.quick
        if report.skipped and (not hasattr(report, "wasxfail") or isinstance(error, pytest.xfail.Exception)):
            record.outcome = "skipped"
            report.longrepr = (str(test.location.path), test.location.line or 1, f"Skipped: {cause}")
        if report.skipped and options.baseline and options.baseline.earlier(record.id, record.model):
            record.outcome, record.reasons = "failed", [f"{REGRESSION}it ran in the baseline, but not now: {cause}"]
            _block(report, f"{test.location}: {test.title}: {record.reasons[0]}")
    parcel.record.file = Path(os.path.relpath(item.path, item.config.rootpath)).as_posix()
    return parcel


def _block(report: pytest.TestReport, message: str) -> None:
    """Neither a skip nor an xfail mark gets a test past the gate."""
    report.outcome, report.longrepr = "failed", printable(message)
    vars(report).pop("wasxfail", None)


def _spool(item: pytest.Item, verdict: Verdict) -> str | None:
    if SPOOL not in item.config.stash:
        return None
    path = item.config.stash[SPOOL] / uuid.uuid4().hex
    try:
        path.write_bytes(encode([CaseRecord.of(judgement) for judgement in verdict.findings.judgements]))
    except OSError as error:
        pytest.exit(f"cannot keep the results in {path.parent}: {error.strerror}", pytest.ExitCode.INTERNAL_ERROR)
    return path.name


def _add_properties(item: pytest.Item, record: Record) -> None:
    low, high = record.interval or (None, None)
    own = {"id": record.id, "model": record.model, "rate": record.rate, "low": low, "high": high}
    own |= {str(outcome): count for outcome, count in record.counts.items()}
    values = {f"wug_{name}": value for name, value in own.items() if value is not None} | record.measures
    item.user_properties += [(name, printable(str(value))) for name, value in values.items()]


def _send(report: pytest.TestReport, parcel: Parcel) -> None:
    report.wug = encode(parcel).decode()  # type: ignore[attr-defined]
