"""Files of rows, in each format that `cases` may name."""

import json
import re
from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from typing import Any, Literal

from wug.core.errors import Location, WugError
from wug.core.files import read_text
from wug.core.keys import Keys, loosely, matching_files
from wug.reading.rows import Row, as_text
from wug.reading.tables import read_delimited, read_workbook

SUFFIXES = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx"}
TWO_LINES = re.compile(r"\s*\{.*\}[ \t]*\n\s*\{")
LABEL_FIELDS = ("gold_label", "label")
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


class FileKeys(Keys):
    format: Literal["jsonl", "json", "csv", "tsv", "xlsx", "clams", "lines"] | None = None
    encoding: str = "utf-8-sig"
    quotes: bool | None = None
    sheet: str | None = None


def read_rows(pattern: Path, keys: FileKeys, wanted: Set[str]) -> list[Row]:
    """The rows of every matching file. Each has the field `file`, its file's name without the suffix."""
    rows = []
    for path in matching_files(pattern):
        if path.name.startswith("~$"):  # Excel's lock on an open workbook.
            continue
        if not (found := list(_read_file(path, keys, wanted))):
            raise WugError("this file has no cases", Location(path))
        for row in found:
            row.fields.setdefault("file", path.stem)
        rows += found
    return rows


def read_labelled(pattern: Path, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each row's text, from the first of these fields that it has, and its label."""
    for row in read_rows(pattern, FileKeys(), {*texts, *LABEL_FIELDS}):
        fields = {loosely(name): value for name, value in row.fields.items() if isinstance(value, str) and value}
        text, label = (next(filter(None, map(fields.get, names)), None) for names in (texts, LABEL_FIELDS))
        if text is None or label is None:
            raise WugError(f"a row needs a `{texts[0]}` and a `label`", row.location)
        yield text, label


def _read_file(path: Path, keys: FileKeys, wanted: Set[str]) -> Iterator[Row] | list[Row]:
    form = keys.format or SUFFIXES.get(path.suffix.lower())
    if form is None:
        remedy = f"end its name in one of {', '.join(SUFFIXES)}, or in a spec add `format:`, such as tsv"
        raise WugError(f"the suffix does not tell this file's format; {remedy}", Location(path))
    if form == "xlsx":
        return read_workbook(path, wanted, keys.sheet)
    text = read_text(path, keys.encoding, hint="save it as UTF-8, or name its `encoding:`, such as cp1252 or utf-16")
    if form in ("csv", "tsv"):
        return read_delimited(text, path, wanted, "," if form == "csv" else "\t", keys.quotes)
    # Tools write either layout of JSON under either suffix.
    if (form == "json" and not TWO_LINES.match(text)) or (form == "jsonl" and text.lstrip().startswith("[")):
        return _json_rows(text, path)
    lines = ((number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip())
    if form == "clams":
        return _alternating_rows(lines, path)
    if form == "lines":
        return (Row({"text": line.strip()}, path, number, True) for number, line in lines)
    return (_json_row(_decode(line, path, number), path, number) for number, line in lines)


def _decode(text: str, path: Path, first_line: int) -> Any:
    try:
        value = as_text(DECODER.decode(text))
        if "\\ud" in text.lower():
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg} (at {text[error.pos : error.pos + 20]!r})"
        raise WugError(cause, Location(path, first_line + error.lineno - 1)) from None
    except RecursionError:
        raise WugError("this JSON nests too deeply", Location(path, first_line)) from None
    except UnicodeEncodeError:
        raise WugError("a \\u escape here is half of a surrogate pair", Location(path, first_line)) from None
    return value


def _json_rows(text: str, path: Path) -> Iterator[Row]:
    data = _decode(text, path, 1)
    lists = [each for each in data.values() if isinstance(each, list)] if isinstance(data, dict) else [data]
    if len(lists) != 1 or not isinstance(lists[0], list):
        raise WugError("a JSON file of cases holds one list of objects", Location(path))
    lines = _item_lines(text, depth=1 + isinstance(data, dict))
    return (_json_row(item, path, next(lines)) for item in lists[0])


def _item_lines(text: str, depth: int) -> Iterator[int]:
    """The line on which each item starts, in the list that lies this deep in valid JSON."""
    brackets, line, item_is_next = [], 1, False
    for token in map(re.Match.group, re.finditer(r'"(?:[^"\\]|\\.)*"|[^\s",\[\]{}]+|\S|\n', text)):
        if token == "\n":
            line += 1
            continue
        if item_is_next:
            yield line
        if token in "[{":
            brackets.append(token)
        elif token in "]}":
            brackets.pop()
        item_is_next = token in "[," and brackets[depth - 1 :] == ["["]


def _json_row(item: Any, path: Path, line: int) -> Row:
    if not isinstance(item, dict):
        raise WugError(f"a case is an object with named fields, not {item!r:.40}", Location(path, line))
    return Row(item, path, line, True)


def _alternating_rows(lines: Iterator[tuple[int, str]], path: Path) -> list[Row]:
    """CLAMS: `True`, a tab and the good sentence; then `False` and each bad one."""
    rows: list[Row] = []
    for number, line in lines:
        match line.split(maxsplit=1):
            case [flag, sentence] if flag.lower() == "true":
                rows.append(Row({"good": sentence.strip(), "bad": []}, path, number, True))
            case [flag, sentence] if flag.lower() == "false" and rows:
                rows[-1].fields["bad"].append(sentence.strip())
            case _:
                raise WugError("expected True and a sentence, then False and a sentence", Location(path, number))
    for row in rows:
        if not row.fields["bad"]:
            raise WugError("no False sentence follows this one", row.location)
        if len(row.fields["bad"]) == 1:
            [row.fields["bad"]] = row.fields["bad"]
    return rows
