"""Hu et al. (2020): GPT-2 on the SyntaxGym suites, item by item."""

import csv
from collections.abc import Iterator

import wug
from replication.specs import run
from replication.table import Row, reference_data
from wug.language.syntaxgym import read_suite


def rows() -> Iterator[Row]:
    folder = reference_data() / "syntaxgym"
    with (folder / "gpt2-results.csv").open() as file:
        published = {(row["suite"], int(row["item"])): row["correct"] == "True" for row in csv.DictReader(file)}
    found = run(wug.load_model("openai-community/gpt2"), kind="surprisal", suite=folder / "json/*.json", bos=False)
    # Where a suite has two predictions, the published results do not say which they scored.
    suites = [suite.name for suite in map(read_suite, folder.glob("json/*.json")) if len(suite.predictions) == 1]
    matches = [
        each.outcome != "unscorable" and (each.outcome == "pass") == published[name, item]
        for name in suites
        for item, each in enumerate(found[name].judgements)
    ]
    yield Row("Hu et al. 2020, GPT-2", "SyntaxGym verdicts that match", "538", str(sum(matches)), sum(matches) == 538)
