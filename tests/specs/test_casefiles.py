"""A file as people really save it gives the clean file's cases, or a message that names the cause."""

import json

import openpyxl
import pytest

from wug import Unsuitable, WugError
from wug.specs.files import load_spec

ROWS = [["Les élèves rient.", "Les élèves rit."], ["None", "NA"], ["007", "1.10"]]
CLEAN = "good,bad\n" + "".join(f"{good},{bad}\n" for good, bad in ROWS)
JSON_ROWS = [{"good": good, "bad": bad} for good, bad in ROWS]


@pytest.fixture
def read(write):
    def read(name, content=None, keys=""):
        if content is not None:
            write(name, content.encode() if isinstance(content, str) else content)
        [test] = load_spec(write("s.yaml", f'tests: [{{name: t, kind: pairs, cases: "{name}", {keys}}}]'))
        return [[case.fields["good"], *case.fields["bad"]] for case in test.cases()[0]]

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.csv", CLEAN),
        ("c.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("c.csv", CLEAN.replace("\n", "\r")),
        ("c.csv", CLEAN.replace(",", ";")),
        ("c.csv", "sep=;\n" + CLEAN.replace(",", ";")),
        ("c.csv", CLEAN.replace(",", ", ")),
        ("c.csv", CLEAN.replace("good,bad", " Good ,BAD")),
        ("c.csv", CLEAN.replace("\n", "\n,\n\n")),
        ("c.csv", CLEAN.replace("\n", ",,\n")),
        ("c.csv", "Agreement, draft 2\n\n" + CLEAN),
        ("c.csv", CLEAN.replace("None", "good,bad\nNone")),
        ("c.tsv", CLEAN.replace(",", "\t")),
        ("c.tsv", "".join('"' + line.replace(",", '"\t"') + '"\n' for line in CLEAN.splitlines())),
        ("c.jsonl", "\ufeff" + "\r\n\r\n".join(map(json.dumps, JSON_ROWS)).replace('"1.10"', "1.10")),
        ("c.json", json.dumps(JSON_ROWS)),
        ("c.json", "\n".join(map(json.dumps, JSON_ROWS))),
        ("c.jsonl", json.dumps(JSON_ROWS, indent=2)),
        ("c.json", json.dumps({"title": "x", "rows": JSON_ROWS})),
    ],
)
def test_forms_of_the_same_file(read, name, content):
    assert read(name, content) == ROWS


def test_a_workbook_with_a_title_and_a_second_sheet(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    sheet = book.create_sheet("pairs")
    for row in [["Agreement"], [], [None, "Good", "Bad "], *([None, *row] for row in ROWS)]:
        sheet.append(row)
    book.save(tmp_path / "c.xlsx")
    assert read("c.xlsx") == ROWS
    book.copy_worksheet(sheet)
    book.save(tmp_path / "c.xlsx")
    with pytest.raises(WugError, match="choose with `sheet:`"):
        read("c.xlsx")
    assert read("c.xlsx", keys="sheet: pairs") == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(read, encoding):
    with pytest.raises(WugError, match="`encoding:`"):
        read("c.csv", CLEAN.encode(encoding))
    assert read("c.csv", keys=f"encoding: {encoding}") == ROWS


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('"Go," she said.\tx', [['"Go," she said.', "x"]]),
        ('"Go\tx\ny\tz', [['"Go', "x"], ["y", "z"]]),
        ('a 5" nail\t"x"', [['a 5" nail', '"x"']]),
        ('"She said ""go""."\tx', [['She said "go".', "x"]]),
        ('"two\nlines"\tx', [["two\nlines", "x"]]),
    ],
)
def test_quotation_marks_in_a_tsv(read, rows, expected):
    assert read("c.tsv", f"good\tbad\n{rows}\n") == expected


@pytest.mark.parametrize("rows", ['"Go"\tx', '"Go\tx\non"\ty'])
def test_quotation_marks_that_could_be_either_are_asked_about(read, rows):
    with pytest.raises(WugError, match=r"c\.tsv:2: .*`quotes: true`"):
        read("c.tsv", f"good\tbad\n{rows}\n")
    assert read("c.tsv", keys="quotes: false")[0][0].startswith('"Go')
    assert read("c.tsv", keys="quotes: true")[0][0].startswith("Go")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.csv", "good,bad\nWell, yes,no\n", r"c\.csv:2: this row has 3 cells"),
        ("c.csv", "good,bad\na,b\nc,\n", r"c\.csv:3: this row leaves 'bad' empty"),
        ("c.csv", "good,Good,bad\na,b,c\n", "two columns are named 'good'"),
        ("c.csv", "good,worse\na,b\n", "no 'bad' template"),
        ("c.csv", "Title\nright,wrong\na,b\n", "no field of that name among right, wrong"),
        ("c.csv", "good,bad\n", "no cases"),
        ("c.tsv", 'a\tb\n"c\t"\td\n', "quotation marks here may wrap"),
        ("c.jsonl", '{"good": "a", "bad": "b"}\n{"good": \n', r"c\.jsonl:2: this is not valid JSON"),
        ("c.json", '[{"good": "[,", "bad": ["b", "c"]},\n\n {"good": "", "bad": "b"}]', r"c\.json:3: this row leaves"),
        ("c.json", '{"a": {"b": [1]}, "rows": [\n{"good": "a", "bad": "b"},\n7]}', r"c\.json:3: a case is an object"),
        ("c.json", "```json\n[]", r"c\.json:1: this is not valid JSON: Expecting value \(at '```json"),
        ("c.jsonl", '{"good": "a", "bad": null}\n', r"c\.jsonl:1: 'bad' is null"),
        ("c.jsonl", '{"good": "a", "bad": ["b", ""]}\n', r"c\.jsonl:1: this row leaves 'bad' empty"),
        ("c.txt", CLEAN, "add `format:`"),
        ("c.xlsx", CLEAN, "cannot read this as an .xlsx"),
        ("missing*.csv", None, "no file matches"),
    ],
)
def test_faults_are_located(read, name, content, message):
    with pytest.raises(WugError, match=message):
        read(name, content)


def test_the_alternating_format(read):
    assert read("c.txt", "True\ta b\nFalse\ta c\nFalse\ta d\n", "format: clams") == [["a b", "a c", "a d"]]
    with pytest.raises(WugError, match=r"c\.txt:1: no False"):
        read("c.txt", "True\ta\nTrue\tb\nFalse\tc\n", "format: clams")


def test_files_are_used_whole_and_in_order(read):
    rows = [[f"g{n}", "b"] for n in range(1500)]
    assert read("c.csv", "good,bad\n" + "\n".join(map(",".join, rows))) == rows


def test_an_unset_variable_skips(read):
    with pytest.raises(Unsuitable, match="set the environment variable WUG_NO_SUCH"):
        read("$WUG_NO_SUCH/c.csv")
