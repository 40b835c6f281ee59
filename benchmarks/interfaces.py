"""Whole commands through each interface: `python -m benchmarks.interfaces [kinds|many|scale|cached ...]`."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.machine import description, matmul_rate, timed

GPT2, SST2 = "openai-community/gpt2", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
NOUNS = [
    "pilot",
    "tailor",
    "judge",
    "singer",
    "doctor",
    "farmer",
    "dancer",
    "clerk",
    "guard",
    "poet",
    "author",
    "nurse",
]
VERBS = ["smile", "wait", "laugh", "travel", "complain", "agree", "listen", "leave", "sing", "work"]
KINDS = {
    "pairs": (GPT2, {"good": "{start} {verb}s.", "bad": "{start} {verb}."}),
    "surprisal": (
        GPT2,
        {
            "conditions": {"a": {"x": "{start}", "y": "{verb}s"}, "b": {"x": "{start}", "y": "{verb}"}},
            "expect": "a.y < b.y",
        },
    ),
    "sensitivity": (GPT2, {"text": "{start} {verb}s.", "perturb": "shuffle"}),
    "answer": (GPT2, {"prompt": "{start}", "answer": "{verb}s", "max_tokens": 2}),
    "label": (SST2, {"text": "{start} {verb}s.", "label": "positive"}),
    "invariance": (SST2, {"text": "{start} {verb}s.", "perturbed": "{start} often {verb}s."}),
}
FIXTURE = {
    "pairs": 'model.logprobs(f"{row[\'start\']} {row[\'verb\']}{end}" for row in ROWS for end in ("s.", "."))',
    "label": "model.classify_all(f\"{row['start']} {row['verb']}s.\" for row in ROWS)",
}
PREAMBLE = "import json, pathlib, wug\nROWS = json.loads(pathlib.Path('rows.json').read_text())\n"

Work = tuple[str, str, dict[str, str], list[str]]


def rows(count: int) -> list[dict[str, Any]]:
    starts = [f"The {one} {near} the {other}s" for one in NOUNS for other in NOUNS for near in ("near", "behind")]
    drawn = Random(0).sample([(start, verb) for start in starts for verb in VERBS], count)
    return [{"start": start, "verb": verb, "group": index // 4} for index, (start, verb) in enumerate(drawn)]


def project(interface: str, kind: str, count: int, **more: Any) -> dict[str, str]:
    keys, files = KINDS[kind][1] | {"pass_rate": 0} | more, {"rows.json": json.dumps(rows(count))}
    if interface == "YAML":
        return files | {"spec.yaml": json.dumps({"tests": [{"name": "t", "kind": kind, "cases": "rows.json", **keys}]})}
    if interface == "decorator":
        return files | {"test_it.py": f"{PREAMBLE}@wug.{kind}(**{keys!r})\ndef test():\n    yield from ROWS"}
    return files | {"test_it.py": f"{PREAMBLE}def test(model):\n    assert {FIXTURE[kind]}"}


def kinds() -> Iterator[Work]:
    for kind, (model, _) in KINDS.items():
        for interface in ("YAML", "decorator", "fixture") if kind in FIXTURE else ("YAML",):
            for count in (10, 1000) if interface == "YAML" and kind in FIXTURE else (1000,):
                yield f"`{kind}`, {interface}, {count:,} cases", model, project(interface, kind, count), ["off"]


def many() -> Iterator[Work]:
    for interface in ("YAML", "decorator"):
        yield f"`pairs`, {interface}, one test of 2,000", GPT2, project(interface, "pairs", 2000), ["off"]
        yield (
            f"`pairs`, {interface}, 500 tests of 4",
            GPT2,
            project(interface, "pairs", 2000, split_by="group"),
            ["off"],
        )


def cached() -> Iterator[Work]:
    yield "`pairs`, YAML, 1,000 cases, all cached", GPT2, project("YAML", "pairs", 1000), ["cache", "cache"]


def scale() -> Iterator[Work]:
    """The last word is never an input, so the network has little to do and wug's own growth shows."""
    for count in (100_000, 1_000_000):
        words = {"noun": NOUNS[:10], "year": {"range": [1, count // 2500]}, "n": {"range": [1, 250]}}
        sides = {"good": "The {noun} in room {year} is {n}", "bad": "The {noun} in room {year} are {n}"}
        spec = {"tests": [{"name": "t", "kind": "pairs", "words": words, "sample": "all", "pass_rate": 0, **sides}]}
        yield f"`pairs`, YAML, {count:,} cases", GPT2, {"spec.yaml": json.dumps(spec)}, ["off"]


def measure(model: str, files: dict[str, str], caches: list[str]) -> tuple[float, dict[str, float]]:
    """Run once for each cache setting, and report the last."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_text(content)
        for cache in caches:
            command = [sys.executable, "-m", "pytest", "-p", "wug.plugin", "-p", "benchmarks.probe", "-q", [*files][-1]]
            command += [f"--model={model}", f"--score-cache={cache}", "--results=results.json"]
            seconds, done = timed(lambda c=command: subprocess.run(c, cwd=folder, env=environment, capture_output=True))
            if done.returncode:
                sys.exit(done.stdout.decode() + done.stderr.decode())
        return seconds, json.loads(Path(folder, "probe.json").read_text())


def main(names: list[str]) -> None:
    groups, rate = {each.__name__: each for each in (kinds, many, cached, scale)}, matmul_rate()
    print(description(), end="\n\n")
    print("| Work | Command | Scoring | Outside the network and loading | Peak memory | Share of matmul rate |")
    print("|---|--:|--:|--:|--:|--:|")
    for label, *work in (work for name in names or groups for work in groups[name]()):
        seconds, found = measure(*work)
        loading, network = found.get("loading", 0), found.get("network", 0)
        scoring, share = found["tests"] - loading, found.get("operations", 0) / rate
        cells = [
            f"{seconds:.1f} s",
            f"{scoring:.1f} s",
            f"{seconds - loading - network:.1f} s",
            f"{found['bytes'] / 1e9:.2f} GB",
        ]
        print(f"| {label} | {' | '.join(cells)} | {f'{share / scoring:.0%}' if share else ''} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
