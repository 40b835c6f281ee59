"""Whole commands through each interface: `python -m benchmarks.interfaces [kinds|many|cached|suite|scale ...]`."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.machine import description, matmul_rate, timed

GPT2, SST2 = "openai-community/gpt2", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
NER, QA = "dslim/bert-base-NER", "distilbert/distilbert-base-cased-distilled-squad"
BERT, ENCODER = "distilbert/distilbert-base-uncased", "sentence-transformers/all-MiniLM-L6-v2"
ROOT = Path(__file__).parents[1]
NOUNS = ["pilot", "tailor", "judge", "singer", "doctor", "farmer", "dancer", "clerk", "guard", "poet", "cook", "nurse"]
VERBS = ["smile", "wait", "laugh", "travel", "complain", "agree", "listen", "leave", "sing", "work"]
GOOD, BAD, OFTEN = "{start} {verb}s.", "{start} {verb}.", "{start} often {verb}s."
CONDITIONS = {"a": {"x": "{start}", "y": "{verb}s"}, "b": {"x": "{start}", "y": "{verb}"}}
KINDS = {
    "pairs": (GPT2, {"good": GOOD, "bad": BAD}),
    "pairs, masked": (BERT, {"good": GOOD, "bad": BAD, "method": "target"}),
    "surprisal": (GPT2, {"conditions": CONDITIONS, "expect": "a.y < b.y"}),
    "sensitivity": (GPT2, {"text": GOOD, "perturb": "shuffle"}),
    "cloze": (GPT2, {"text": "{start} ___.", "answer": "{verb}s", "choices": ["{verb}s", "{verb}"]}),
    "counting": (GPT2, {"context": "{start} {verb}s:", "count": "1", "open": " a", "close": " b", "end": "."}),
    "answer": (GPT2, {"prompt": "{start}", "answer": "{verb}s", "max_tokens": 2}),
    "answer, extracted": (QA, {"question": "Who {verb}s?", "context": GOOD, "answer": "{start}"}),
    "label": (SST2, {"text": GOOD, "label": "positive"}),
    "invariance": (SST2, {"text": GOOD, "perturbed": OFTEN}),
    "direction": (SST2, {"text": GOOD, "perturbed": OFTEN, "expect": "after.positive == before.positive"}),
    "entities": (NER, {"text": "{start} {verb}s with Ann.", "entities": {"PER": "Ann"}}),
    "similarity": (ENCODER, {"text": GOOD, "closer": OFTEN, "farther": "{start} never {verb}s."}),
}
SENTENCES = "(f\"{row['start']} {row['verb']}s.\" for row in ROWS)"
FIXTURE = {
    "pairs": 'model.logprobs(f"{row[\'start\']} {row[\'verb\']}{end}" for row in ROWS for end in ("s.", "."))',
    "label": f"model.classify_all({SENTENCES})",
}
HEADER = ["Work", "Command", "Scoring", "wug's own work", "Peak memory", "Share of matmul rate"]
PREAMBLE = "import json, pathlib, wug\nROWS = json.loads(pathlib.Path('rows.json').read_text())\n"


class Cost(NamedTuple):
    seconds: float
    scoring: float
    own: float
    """The command, less loading the libraries and the model, the network's batches, and an empty run of pytest."""
    memory: int
    operations: int

    def cells(self) -> list[str]:
        share = f"{self.operations / matmul_rate() / self.scoring:.0%}" if self.operations else ""
        own = f"{self.own:.1f} s ({self.own / self.seconds:.0%})"
        return [f"{self.seconds:.1f} s", f"{self.scoring:.1f} s", own, f"{self.memory / 1e9:.2f} GB", share]


def rows(count: int) -> list[dict[str, Any]]:
    starts = [f"The {one} {near} the {other}s" for one in NOUNS for other in NOUNS for near in ("near", "behind")]
    drawn = Random(0).sample([(start, verb) for start in starts for verb in VERBS], count)
    return [{"start": start, "verb": verb, "group": index // 4} for index, (start, verb) in enumerate(drawn)]


def project(interface: str, name: str, count: int, **more: Any) -> dict[str, str]:
    kind, keys = name.partition(",")[0], KINDS[name][1] | {"pass_rate": 0} | more
    files = {"rows.json": json.dumps(rows(count))}
    if interface == "YAML":
        return files | {"spec.yaml": json.dumps({"tests": [{"name": "t", "kind": kind, "cases": "rows.json", **keys}]})}
    if interface == "decorator":
        return files | {"test_it.py": f"{PREAMBLE}@wug.{kind}(**{keys!r})\ndef test():\n    yield from ROWS"}
    return files | {"test_it.py": f"{PREAMBLE}def test(model):\n    assert {FIXTURE[kind]}"}


def kinds() -> Iterator[list[str]]:
    yield ["Kind", "10 cases", "Decorator", "Fixture", "YAML", *HEADER[2:]]
    for name, (model, _) in KINDS.items():
        others = [("YAML", 10), ("decorator", 1000), *[("fixture", 1000)] * (name in FIXTURE)]
        seconds = [f"{measure(model, project(way, name, count)).seconds:.1f} s" for way, count in others]
        shown = re.sub(r"^\w+", r"`\g<0>`", name)
        yield [shown, *[*seconds, ""][:3], *measure(model, project("YAML", name, 1000)).cells()]


def many() -> Iterator[list[str]]:
    yield HEADER
    for way in ("YAML", "decorator"):
        for label, more in {"one test of 2,000": {}, "500 tests of 4": {"split_by": "group"}}.items():
            yield [f"`pairs`, {way}, {label}", *measure(GPT2, project(way, "pairs", 2000, **more)).cells()]


def cached() -> Iterator[list[str]]:
    yield HEADER
    yield ["`pairs`, 1,000 cases, all cached", *measure(GPT2, project("YAML", "pairs", 1000), ("c", "c")).cells()]


def suite() -> Iterator[list[str]]:
    yield HEADER
    paths = [*ROOT.glob("specs/**/*.*"), *ROOT.glob("modeltests/*.py")]
    files = {str(path.relative_to(ROOT)): path.read_text() for path in paths}
    yield ["The default suite", *measure(GPT2, files, target="modeltests").cells()]


def scale() -> Iterator[list[str]]:
    """The last word is never an input, so the network has little to do and wug's own growth shows."""
    yield HEADER
    for count in (100_000, 1_000_000):
        words = {"noun": NOUNS[:10], "year": {"range": [1, count // 2500]}, "n": {"range": [1, 250]}}
        sides = {"good": "The {noun} in room {year} is {n}", "bad": "The {noun} in room {year} are {n}"}
        spec = {"tests": [{"name": "t", "kind": "pairs", "words": words, "sample": "all", "pass_rate": 0, **sides}]}
        yield [f"`pairs`, {count:,} cases", *measure(GPT2, {"spec.yaml": json.dumps(spec)}).cells()]


def run_pytest(folder: str, *arguments: str) -> tuple[float, "subprocess.CompletedProcess[str]"]:
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return timed(lambda: subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True))


@cache
def empty_pytest() -> float:
    with tempfile.TemporaryDirectory() as folder:
        return min(run_pytest(folder)[0] for _ in range(3))


def measure(model: str, files: dict[str, str], caches: Sequence[str] = ("off",), target: str = "") -> Cost:
    """Run once for each cache setting, and report the last."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(content)
        for setting in caches:
            options = [f"--model={model}", f"--score-cache={setting}", "--results=results.json", target or [*files][-1]]
            seconds, done = run_pytest(folder, "-p", "wug.plugin", "-p", "benchmarks.probe", *options)
            if done.returncode > 1 or b'"outcome":"error"' in Path(folder, "results.json").read_bytes():
                sys.exit(done.stdout + done.stderr)
        found = Counter(json.loads(Path(folder, "probe.json").read_text()))
    own = seconds - found["loading"] - found["network"] - empty_pytest()
    return Cost(seconds, found["tests"] - found["loading"], own, found["bytes"], found["operations"])


def main(names: list[str]) -> None:
    groups = {each.__name__: each for each in (kinds, many, cached, suite, scale)}
    print(description())
    for name in names or groups:
        header = next(table := groups[name]())
        print("\n|", " | ".join(header), "|\n|---|" + "--:|" * (len(header) - 1))
        for cells in table:
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
