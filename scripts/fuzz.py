"""Feed mutated files to each parser: `python -m scripts.fuzz COUNT [PARSER ...]`.

Each input must give a result or a WugError that names its file. Anything else is printed, and the exit is non-zero.
"""

import pickle
import pickletools
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np

from wug.core.errors import Location, Unsuitable, WugError, located
from wug.core.formula import Formula
from wug.gate.results import read_cases, read_results
from wug.language.formal.catalogue import language_from
from wug.language.syntaxgym import read_suite
from wug.language.treebank import read_treebank
from wug.reading.casefiles import FileKeys, read_rows
from wug.reading.document import Document
from wug.specs.checklist.saved import Untranslatable, saved_tests
from wug.specs.checklist.translate import translate
from wug.specs.files import load_spec
from wug.specs.template import Template

SLOWEST = 10
SPLINTERS = [
    *"{}[]().,:;\"'\\*&!#|<>=-+%$?~ \t\n\r\0",
    "\ufeff",
    "\\ud800",
    "é",
    "9" * 30,
    "1e999",
    "- ",
    ": ",
    "<<",
    "mean(",
    "_",
    "0",
]
SPEC = """capability: c
words:
  noun: &n [{sg: cat, pl: cats}, {sg: ox, pl: oxen}]
  was: {sg: was, pl: were}
  age: {range: [1, 3]}
tests:
  - name: t
    kind: pairs
    cases: [{n: sg}, {n: pl}]
    good: "{A:noun[n]} {was[n]} {age}."
    bad: ["The {noun2.sg}"]
    where: age > 1
    rewrite: {a: b}
    split_by: n
    sample: 5
"""
TREE = "#sent_id=1\n1-2 du _ _ _ _ _ _ _ _\n1 de de ADP _ A=B 2 case _ _\n2 le le DET _ _ 0 root _ _\n"
RESULTS = (
    '{"format":1,"tests":[{"id":"t","model":"m","outcome":"passed","counts":{"pass":1},"interval":[0,1],'
    '"cases":[{"inputs":["a"],"scores":[-1],"outcome":"pass"}]}]}'
)
SYNTAXGYM = (
    '{"meta":{"name":"s"},"predictions":[{"formula":"[(1;%a-b%) > (*;%c%)] & (1;%c%) = 1"}],'
    '"items":[{"conditions":[{"condition_name":"a-b","regions":[{"region_number":1,"content":"x"}]}]}]}'
)


def text_parser(parse: Callable[[str], object]) -> Callable[[Path], object]:
    def parse_file(path: Path) -> object:
        with located(Location(path)):
            return parse(path.read_text())

    return parse_file


def rows(form: str) -> Callable[[Path], object]:
    return lambda path: read_rows(path, FileKeys(format=form), {"good", "bad"})


VALUES = {"noun": {"sg": "ox", "g": "m"}, "n": "sg", "adj": {"m": {"sg": "big"}}}


def fill(text: str) -> object:
    template = Template(text)
    return template.fill({slot.name: "x" for slot in template.slots()} | VALUES, frozenset(), str)


def language(given: object) -> object:
    return language_from(given).prefix_membership("ab")


def saved_suite() -> bytes:
    """What CheckList saves of one test with the expectation `eq`, in look-alikes that need no import."""

    def call(module: str, name: str, *arguments: bytes) -> bytes:
        return f"c{module}\n{name}\n(".encode() + b"".join(arguments) + b"tR"

    def plain(value: object) -> bytes:
        return pickletools.optimize(pickle.dumps(value, 3))[2:-1]

    code = call("dill", "code", *map(plain, ["checklist/expect.py", ("val",), ()]))
    cells = b"(" + call("dill", "cell", plain(None)) + b"t"
    expect = call("dill", "function", code, *map(plain, [{}, "ret_fn", None]), cells)
    state = {"name": "t", "data": [["a", "b"], ["c"]], "labels": [np.int64(1), [0]], "agg_fn": "all"}
    return call("checklist.test_types", "MFT") + plain(state) + plain("expect") + expect + b"sb."


def imported(path: Path) -> object:
    with located(Location(path)):
        return [translate(test, ["neg", "pos"]) for test in saved_tests(path)]


PARSERS: dict[str, tuple[str | bytes, Callable[[Path], object]]] = {
    "spec": (SPEC, lambda path: [test.cases() for test in load_spec(path)]),
    "template": ("{{A}} {a:noun[n]} {adj[noun.g, n]} {noun.sg}", text_parser(fill)),
    "formula": (
        'not a.b * 2 < abs(c - 1) / 3 % 2 or mean(c) >= 0 and d != "x"',
        text_parser(lambda text: Formula(text).holds({"a.b": 1.0, "c": "2", "d": "x"}, cases=[{"c": 1.0}])),
    ),
    "csv": ('Title\ngood,bad\n"a, ""b""",c\n\nd,e\n', rows("csv")),
    "tsv": ('good\tbad\n"a" b\tc\n"d"\te\n', rows("tsv")),
    "jsonl": ('{"good": "a\\u00e9", "bad": ["b", 1.0]}\n{"good": null}\n', rows("jsonl")),
    "json": ('{"rows": [{"good": "a", "bad": [1, true]}], "n": 1}', rows("json")),
    "clams": ("True\ta b\nFalse\ta c\nTrue\td\nFalse\te\n", rows("clams")),
    "treebank": (TREE.replace(" ", "\t"), read_treebank),
    "results": (RESULTS, lambda path: [read_cases(record, path) for record in read_results(path).tests]),
    "regex": (r"(?:a|[b-c]\.)*a{1,2}b?(c|)+", text_parser(lambda text: language({"regex": text}))),
    "grammar": (
        'grammar:\n  S: [a S b, T T, ""]\n  T: [c, T S]\n',
        lambda path: text_parser(lambda _: language(Document(path).data))(path),
    ),
    "syntaxgym": (SYNTAXGYM, read_suite),
    "checklist": (saved_suite(), imported),
}


def mutated(text: str, rng: Random) -> str:
    for _ in range(rng.randint(1, 3)):
        start, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        insertion = rng.choice(["", rng.choice(SPLINTERS), text[other : other + rng.randint(1, 20)]])
        text = text[:start] + insertion * rng.choice([1, 1, 1, 1, 2, 200]) + text[start + rng.choice([0, 1, 2, 8]) :]
    return text


def faults(name: str, count: int) -> dict[str, str]:
    """One input for each distinct fault."""
    (sample, parse), rng, found = PARSERS[name], Random(0), {}
    # Bytes are mutated as the Latin-1 text that spells them.
    sample, encoding = (sample.decode("latin-1"), "latin-1") if isinstance(sample, bytes) else (sample, "utf-8")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_bytes(sample.encode(encoding))
        parse(path)
        for _ in range(count):
            path.unlink()
            path.write_bytes((text := mutated(sample, rng)).encode(encoding, "replace"))
            start = time.perf_counter()
            try:
                parse(path)
            except WugError as error:
                if error.location is None:
                    found[f"no location: {error.message[:30]}"] = text
            except (Unsuitable, Untranslatable):
                pass
            except Exception as error:
                found[repr(error)[:60]] = text
            if time.perf_counter() - start > SLOWEST:
                found["slow"] = text
    return found


if __name__ == "__main__":
    results = {name: faults(name, int(sys.argv[1])) for name in sys.argv[2:] or PARSERS}
    for name, found in results.items():
        print(name, len(found), "faults", *(f"\n  {fault}: {text!r:.700}" for fault, text in found.items()))
    sys.exit(any(results.values()))
