"""The run as a whole: the pooled verdict, the closing table, the results file and the exit code."""

import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Generator
from pathlib import Path
from typing import Any

import msgspec
import pytest

from wug.core import collector, progress
from wug.core.errors import WugError
from wug.gate.results import Record, write_results
from wug.gate.statistics import Tally
from wug.plugin.options import options_of
from wug.plugin.recording import SPOOL, Parcel
from wug.report import tables
from wug.report.text import printable


class PooledTest(pytest.Item):
    """All compared cases together, so that a small loss in every test is caught."""

    def __init__(self, *, drop: str | None, **keys: Any) -> None:
        super().__init__(**keys)
        self._drop = drop

    def runtest(self) -> None:
        if options_of(self.config).allure:
            import allure

            allure.dynamic.feature("Release gate")
        if self._drop:
            pytest.fail(f"{self.name}: {self._drop}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return options_of(self.config).baseline_path or self.path, 0, self.name


class Run:
    """Lives in the one process that sees every report."""

    def __init__(self, config: pytest.Config) -> None:
        self._config, self._options = config, options_of(config)
        self._parcels: dict[tuple[str, str], Parcel] = {}
        self._gone: set[str] = set()
        self._order: dict[str, int] = {}
        self._places: dict[tuple[str, str], int] = {}
        self._drops: list[str] = []
        self._faults: list[str] = []
        self._complete = False

    @property
    def _records(self) -> list[Record]:
        return [self._parcels[key].record for key in sorted(self._parcels, key=self._places.__getitem__)]

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["wug_spool"] = str(self._config.stash.get(SPOOL, ""))

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._order = {nodeid: index for index, nodeid in enumerate(ids)}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "wug"):
            parcel = msgspec.json.decode(report.wug, type=Parcel)
            key = parcel.record.id, parcel.record.model
            if key in self._parcels and (other := self._parcels[key].record.file) != parcel.record.file:
                self._faults.append(f"{other} and {parcel.record.file} both define {parcel.record.id!r}; rename one")
            if parcel.gone:
                self._gone.add(parcel.record.id)
            else:
                self._parcels[key], self._places[key] = parcel, self._order.get(report.nodeid, len(self._places))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        result = yield
        self._complete = True
        changes: dict[str, list[Tally]] = defaultdict(list)
        for parcel in self._parcels.values():
            changes[parcel.record.model] += [parcel.changes] if parcel.changes else []
        for model, tallies in changes.items():
            if len(tallies) > 1 and self._options.baseline:
                self._run_pooled(session, printable(model), self._options.baseline.pooled_drop(Tally.merged(tallies)))
        return result

    def _run_pooled(self, session: pytest.Session, model: str, drop: str | None) -> None:
        name = f"all cases pooled[{model}]"
        item = PooledTest.from_parent(session, name=name, nodeid=f"baseline::{name}", drop=drop)
        self._drops += [f"{model}: {drop}"] if drop else []
        session.testscollected += 1
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        options, records = self._options, self._records
        if self._config.option.collectonly:
            return
        for model, own in tables.by_model(records).items():
            if all(record.outcome == "skipped" for record in own):
                self._faults.append(f"every selected test was skipped, so nothing about {model} was tested")
        if options.baseline and self._complete and not (records or self._gone):
            self._faults.append("no selected test uses the model, so the baseline gated nothing")
        try:
            self._write(records)
        except WugError as error:
            self._faults.append(str(error))
        if self._faults and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _write(self, records: list[Record]) -> None:
        options = self._options
        if options.update_baseline and options.baseline_path and any(record.ran for record in records):
            from wug.gate.updating import update_baseline

            update_baseline(options.baseline_path, records, self._gone, self._with_cases)
        if options.results:
            gate = "; ".join(self._drops) or None
            write_results(options.results, map(self._with_cases, records), complete=self._complete, gate=gate)
        if options.allure and records:
            from wug.report.allure import write_categories

            write_categories(options.allure)

    def _with_cases(self, record: Record) -> Record:
        if name := self._parcels[record.id, record.model].spooled:
            return msgspec.structs.replace(record, cases=msgspec.Raw((self._config.stash[SPOOL] / name).read_bytes()))
        return record

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        runs = tables.by_model(self._records)
        for model, records in runs.items():
            terminalreporter.section(printable(f"wug: {model}"))
            lines = tables.as_text(tables.by_capability(model, records))
            terminalreporter.write_line("\n".join([*lines, *tables.notes(records, self._config.get_verbosity() > 0)]))
        if len(runs) > 1:
            terminalreporter.section("wug: side by side")
            terminalreporter.write_line("\n".join(tables.as_text(tables.side_by_side(runs))))
        for fault in self._faults:
            terminalreporter.write_line(printable(f"wug: {fault}"), red=True, bold=True)


def pytest_configure(config: pytest.Config) -> None:
    options, collector.may_freeze = options_of(config), True
    if worker := getattr(config, "workerinput", None):
        _take_share(worker["workerid"].removeprefix("gw"), worker["workercount"])
        if worker.get("wug_spool"):
            config.stash[SPOOL] = Path(worker["wug_spool"])
        return
    if options.results or options.update_baseline:
        config.stash[SPOOL] = spool = Path(tempfile.mkdtemp(prefix="wug-"))
        config.add_cleanup(lambda: shutil.rmtree(spool, ignore_errors=True))
    config.pluginmanager.register(Run(config), "wug-run")
    if sys.__stderr__ and os.isatty(2):
        # Capture is off just now, so this is the real terminal.
        progress.terminal = os.fdopen(os.dup(2), "w")


def _take_share(index: str, workers: int) -> None:
    """Each xdist worker gets its part of the cores, and its turn among the GPUs."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, cores // workers)))
    os.environ.setdefault("WUG_WORKER", index)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
