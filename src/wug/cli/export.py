"""`wug export`."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wug.core.errors import Unsuitable, WugError
from wug.core.files import replacing
from wug.report.text import printable


def command(
    paths: Annotated[list[Path], Argument(help="Specs, or folders of them.")],
    out: Annotated[
        Path | None, Option(help="A folder for train.jsonl and test.jsonl. Default: print the rows.")
    ] = None,
    hold_out_words: Annotated[
        list[str] | None, Option(help="A word list, part of which is kept from training.")
    ] = None,
    hold_out_test: Annotated[list[str] | None, Option(help="A test, by name or glob, kept from training.")] = None,
    share: Annotated[float, Option(min=0.01, max=0.99, help="How much of each list to hold out.")] = 0.2,
    per_test: Annotated[int | None, Option(min=1, max=100_000, help="Draw this many cases of each test.")] = None,
    non_entailment: Annotated[
        Literal["neutral", "contradiction"] | None, Option(help="The three-way label to write for non-entailment.")
    ] = None,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Write cases as JSONL to train on, holding out some words and tests to check the result with."""
    from wug.specs.export import cases_of, divide, row_of
    from wug.specs.files import load_spec, spec_files

    if bool(out) != bool(hold_out_words or hold_out_test):
        raise WugError("--out goes with --hold-out-words or --hold-out-test; without any of them, the rows are printed")
    drawn = []
    for test in (test for path in spec_files(paths) for test in load_spec(path)):
        try:
            drawn.append((test, cases_of(test, per_test, seed)))
        except Unsuitable as reason:
            print(printable(f"{test.location}: left out: {test.title} {reason}"), file=sys.stderr)
    if not any(cases for _, cases in drawn):
        raise WugError("these specs have no case to export")
    lines = defaultdict(list)
    for test, case, why in divide(drawn, hold_out_words or (), hold_out_test or (), share, seed):
        row = row_of(test, case, non_entailment) | ({"held_out": why} if why else {})
        lines["test" if why else "train"].append(json.dumps(row, ensure_ascii=False, default=str) + "\n")
    if not out:
        sys.stdout.writelines(lines["train"])
        print("Nothing is held out: a model trained on these rows has seen the tests.", file=sys.stderr)
        return
    for name in ("train", "test"):
        with replacing(path := out / f"{name}.jsonl") as file:
            file.write("".join(lines[name]).encode())
        print(f"Wrote {len(lines[name]):,} rows to {path}")
