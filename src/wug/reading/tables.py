"""CSV, TSV and Excel tables, as people really save them."""

import csv
import io
import itertools
import re
import zipfile
from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from wug.core.errors import Location, WugError, unknown
from wug.core.keys import loosely
from wug.reading.rows import Row

HEADER_WITHIN = 30
MAX_WORKBOOK_BYTES = 500_000_000

Record = tuple[int, list[str]]
"""The line on which a record starts, and its cells."""


def read_delimited(text: str, path: Path, wanted: Set[str], usual: str, quotes: bool | None) -> list[Row]:
    """The separator and header are those that show the most of the `wanted` fields."""
    lines = list(io.StringIO(text))

    def fit(separator: str) -> tuple[int, int]:
        top = itertools.islice(_bare(lines, separator), HEADER_WITHIN)
        return max((_fit([cell.strip(' "') for cell in cells], wanted) for _, cells in top), default=(0, 0))

    separator = max([usual, *",;\t|"], key=fit)
    if quotes is None and separator == "\t" and '"' in text:
        return _either_way(lines, path, wanted)
    return _rows(_bare(lines, separator) if quotes is False else _quoted(lines, separator, path), path, wanted)


def read_workbook(path: Path, wanted: Set[str], sheet: str | None) -> list[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive, path.open("rb") as file:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_WORKBOOK_BYTES:,} bytes")
            pages = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            sheets = {page.title: list(_sheet_records(page)) for page in pages}
    except Exception as error:  # openpyxl raises whatever its parsers do.
        raise WugError(f"cannot read this as an .xlsx workbook: {error}", Location(path)) from None
    if sheet is not None and sheet not in sheets:
        raise unknown("sheet", sheet, sheets, Location(path))
    if sheet is None:
        fits = {
            name: max(_fit(cells, wanted)[0] for _, cells in each[:HEADER_WITHIN])
            for name, each in sheets.items()
            if each
        }
        best = [name for name, fit in fits.items() if fit == max(fits.values())]
        if len(best) > 1:
            raise WugError(f"the sheets {' and '.join(best)} could each be meant; choose with `sheet:`", Location(path))
        sheet = best[0] if best else ""
    records = sheets.get(sheet, [])
    width = max((len(cells) for _, cells in records), default=0)
    return _rows([(line, cells + [""] * (width - len(cells))) for line, cells in records], path, wanted)


def _sheet_records(page: object) -> Iterator[Record]:
    page.reset_dimensions()  # type: ignore[attr-defined]  # The size that a file states is often wrong.
    for line, values in enumerate(page.values, start=1):  # type: ignore[attr-defined]
        cells = [
            "" if value is None else str(value).lower() if isinstance(value, bool) else str(value) for value in values
        ]
        if any(map(str.strip, cells)):
            yield line, cells


def _either_way(lines: list[str], path: Path, wanted: Set[str]) -> list[Row]:
    """In a TSV, a quotation mark may be text, or may wrap a cell as in Excel."""
    readings, faults = {}, []
    for quotes in (False, True):
        try:
            readings[quotes] = _rows(_quoted(lines, "\t", path) if quotes else _bare(lines, "\t"), path, wanted)
        except WugError as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    if len(readings) == 1 or readings[False] == readings[True]:
        return next(iter(readings.values()))
    bare, quoted = readings[False], readings[True]
    cells = [cell for row in bare for cell in row.fields.values() if '"' in cell]
    if bare and quoted and bare[0].fields.keys() != quoted[0].fields.keys():
        return quoted
    if any('"' not in (cell[0], cell[-1]) or (cell[0] != '"' and '""' not in cell) for cell in cells) and len(
        bare
    ) == len(quoted):
        return bare
    if len(bare) == len(quoted) and any(re.fullmatch(r'".*"".*"', cell) for cell in cells):
        return quoted
    first = next((row for row, other in zip(bare, quoted, strict=False) if row != other), (bare or quoted)[-1])
    raise WugError(
        "the quotation marks here may wrap a cell or be part of its text; "
        "set `quotes: true` if they wrap it, as Excel's do, or `quotes: false`",
        first.location,
    )


def _bare(lines: list[str], separator: str) -> Iterator[Record]:
    records = ((number, line.rstrip("\n").split(separator)) for number, line in enumerate(lines, start=1))
    return (record for record in records if any(map(str.strip, record[1])))


def _quoted(lines: list[str], separator: str, path: Path) -> Iterator[Record]:
    reader, start = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        hint = "if quotation marks are plain text in this file, set `quotes: false`"
        raise WugError(f"cannot read this row: {error}; {hint}", Location(path, start)) from None


def _fit(cells: list[str], wanted: Set[str]) -> tuple[int, int]:
    named = len(wanted & set(map(loosely, cells)))
    return named, sum(map(bool, cells)) if named else 0


def _rows(records: Iterable[Record], path: Path, wanted: Set[str]) -> list[Row]:
    records = list(records)
    if not records:
        return []
    fits = [_fit(cells, wanted)[0] for _, cells in records[:HEADER_WITHIN]]
    # Where no row names a wanted field, the widest is taken, so that the error can list the real columns.
    fits = fits if any(fits) else [sum(map(bool, cells)) for _, cells in records[:HEADER_WITHIN]]
    first = fits.index(max(fits))
    line, header = records[first][0], [name.strip() for name in records[first][1]]
    names = [loosely(name) for name in header if name]
    for name in {name for name in names if names.count(name) > 1}:
        raise WugError(f"two columns are named {name!r}", Location(path, line))
    while header and not header[-1]:
        header.pop()
    rows = []
    for line, raw in records[first + 1 :]:
        cells = [cell.strip() for cell in raw]
        if len(cells) < len(header) or any(cells[len(header) :]):
            hint = "; text that holds the separator must be quoted" if len(cells) > len(header) else ""
            raise WugError(f"this row has {len(cells)} cells, and the header {len(header)}{hint}", Location(path, line))
        if cells[: len(header)] != header:
            rows.append(Row({name: cell for name, cell in zip(header, cells, strict=False) if name}, path, line, True))
    return rows
