"""Results as tables: by capability, and models side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from wug.core.figures import Lines, Table
from wug.gate.results import Record, TestOutcome
from wug.gate.verdict import percent, percent_range
from wug.report.text import markdown, printable

Runs = Mapping[str, Sequence[Record]]
"""The records of each model, under the name of its column."""

VERDICTS: tuple[TestOutcome, ...] = ("passed", "failed", "xfailed", "skipped", "error")
TESTS_NAMED = 3


def by_model(records: Sequence[Record]) -> dict[str, list[Record]]:
    return {model: [each for each in records if each.model == model] for model in {each.model: 0 for each in records}}


def by_test(runs: Runs) -> dict[str, list[Record]]:
    tests = defaultdict(list)
    for record in (record for records in runs.values() for record in records if record.outcome != "skipped"):
        tests[record.id].append(record)
    return tests


def by_capability(model: str, records: Sequence[Record]) -> Table:
    verdicts = [verdict for verdict in VERDICTS if any(record.outcome == verdict for record in records)]
    rows = []
    for capability in dict.fromkeys(record.capability for record in records):
        own = [record for record in records if record.capability == capability]
        outcomes, cases = Counter(record.outcome for record in own), sum(record.scorable for record in own)
        rate = percent(sum(record.counts["pass"] for record in own) / cases) if cases else ""
        rows.append(
            [capability, *(str(outcomes[verdict] or "") for verdict in verdicts), f"{cases:,}" if cases else "", rate]
        )
    return Table(model, ["capability", *verdicts, "cases", "cases passed"], rows)


def notes(records: Sequence[Record], in_full: bool) -> Iterator[str]:
    """What the reader must know of the tests whose failure message does not already say it."""
    tests = defaultdict(list)
    for record in records:
        for note in record.notes if record.outcome != "failed" else ():
            tests[note].append(record.id)
    for note, names in tests.items():
        if len(names) > TESTS_NAMED and not in_full:
            names = [f"{names[0]} and {len(names) - 1:,} more"]
        yield from (printable(f"note: {name}: {note}") for name in names)


def side_by_side(runs: Runs) -> Table:
    columns = [{record.id: record for record in records} for records in runs.values()]
    rows = [[name, *(_cell(column.get(name)) for column in columns)] for name in by_test(runs)]
    return Table("Share of cases passed, with its 95% interval", ["test", *runs], rows)


def curves(runs: Runs) -> list[Lines]:
    """For each capability, each test's rate across the runs in their order."""
    nothing = float("nan")
    columns = [{record.id: record for record in records if record.rate is not None} for records in runs.values()]
    known = {name: record for column in columns for name, record in column.items()}
    figures = []
    for capability in dict.fromkeys(record.capability for record in known.values()):
        tests = {
            name.removeprefix(f"{capability}/"): [column.get(name) for column in columns]
            for name, record in known.items()
            if record.capability == capability
        }
        rates = {name: [each.rate or 0.0 if each else nothing for each in row] for name, row in tests.items()}
        bands = {name: [(each and each.bounds) or (nothing, nothing) for each in row] for name, row in tests.items()}
        figures.append(Lines(capability, "model", "share passed", list(runs), rates, bands))
    return figures


def as_text(table: Table) -> list[str]:
    from rich.cells import cell_len

    rows = [[printable(shown(cell)) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    gaps = [[" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows]
    return [
        "  ".join([row[0] + gap[0], *map(str.__add__, gap[1:], row[1:])]).rstrip()
        for row, gap in zip(rows, gaps, strict=True)
    ]


def as_markdown(table: Table) -> list[str]:
    header, *rows = (f"| {' | '.join(markdown(shown(cell)) for cell in row)} |" for row in (table.header, *table.rows))
    return [header, "|---|" + "--:|" * (len(table.header) - 1), *rows]


def shown(cell: str | float) -> str:
    return f"{cell:.4g}" if isinstance(cell, float) else str(cell)


def _cell(record: Record | None) -> str:
    if record is None or record.rate is None:
        return record.outcome if record else "not run"
    remarks = ("" if record.outcome == "passed" else f" {record.outcome}") + (" (quick)" if record.quick else "")
    return percent(record.rate) + (f" ({percent_range(record.bounds)})" if record.bounds else "") + remarks
