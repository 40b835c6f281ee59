"""`--quick` beside the full run, as whole commands, on Marvin and Linzen's pairs: `python -m benchmarks.quick`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.machine import description, timed
from replication.table import reference_data

FORMS = {"As sentences": {"good": "{Good}.", "bad": "{Bad}."}, "As bare words": {}}
"""The published files have no capitals and no full stops."""
SEEDS = range(5)


class Run(NamedTuple):
    seconds: float
    cases: int
    unscorable: int
    verdicts: list[str]


def run(folder: Path, *options: str) -> Run:
    results = folder / "results.json"
    results.unlink(missing_ok=True)
    command = [sys.executable, "-m", "pytest", "-p", "wug.plugin", "spec.yaml", "--model=openai-community/gpt2"]
    command += ["--score-cache=off", f"--results={results}", *options]
    seconds, _ = timed(lambda: subprocess.run(command, cwd=folder, capture_output=True))
    tests = json.loads(results.read_bytes())["tests"]
    cases, unscorable = sum(len(test["cases"]) for test in tests), sum(test["counts"]["unscorable"] for test in tests)
    return Run(seconds, cases, unscorable, [test["outcome"] for test in tests])


def main() -> None:
    keys = {"kind": "pairs", "cases": f"{reference_data()}/marvin-linzen/*.txt", "format": "clams", "split_by": "file"}
    print(description(), end="\n\n")
    print("| Pairs | Seed | Full run | Unscorable | Tests passed | `--quick` | Cases | Ratio | Verdicts changed |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
    for form, templates in FORMS.items():
        with tempfile.TemporaryDirectory() as name:
            test = {"name": "Marvin and Linzen", "pass_rate": 0.8, **keys, **templates}
            Path(name, "spec.yaml").write_text(json.dumps({"tests": [test]}))
            full = run(Path(name))
            whole = f"{full.seconds:.0f} s | {full.unscorable:,} | {full.verdicts.count('passed')}"
            for seed in SEEDS:
                quick = run(Path(name), "--quick", f"--spec-seed={seed}")
                changed = sum(one != other for one, other in zip(full.verdicts, quick.verdicts, strict=True))
                part = f"{quick.seconds:.0f} s | {quick.cases:,} | {full.seconds / quick.seconds:.1f}x"
                print(f"| {form} | {seed} | {whole} | {part} | {changed} |", flush=True)


if __name__ == "__main__":
    main()
