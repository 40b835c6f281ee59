"""Recording a run in a baseline, without losing what the run did not cover."""

import itertools
import tempfile
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import xxhash
from filelock import FileLock

from wug.gate.baseline import holds_several_models
from wug.gate.results import Record, read_results, write_results


def update_baseline(
    path: Path, records: Sequence[Record], gone: Collection[str], with_cases: Callable[[Record], Record]
) -> None:
    """An error replaces nothing. The tests that are `gone` from their files are dropped."""
    # Runs that share a baseline take turns, so that neither writes back a stale copy of the other's entries.
    with FileLock(Path(tempfile.gettempdir(), f"wug-{xxhash.xxh3_64_hexdigest(bytes(path.resolve()))}.lock")):
        old = read_results(path).tests if path.exists() else []
        by_model = holds_several_models(old) or holds_several_models(records)

        def key(record: Record) -> tuple[str, str]:
            return record.id, record.model if by_model else ""

        fresh = {key(record): record for record in records if record.outcome != "error"}
        kept = {key(record): record for record in old if record.id not in gone and not record.quick}
        names = dict.fromkeys(itertools.chain(kept, fresh))
        write_results(path, (with_cases(fresh[name]) if name in fresh else kept[name] for name in names))
