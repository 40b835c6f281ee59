"""McCoy, Pavlick & Linzen (2019): the authors' BERT replayed, and our HANS beside theirs."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import wug
from replication.specs import rate, run, spearman, suite_tests
from replication.table import Row, reference_data

CELLS = {
    ("lexical_overlap", "entailment"): 0.9464,
    ("lexical_overlap", "non-entailment"): 0.1640,
    ("subsequence", "entailment"): 0.9932,
    ("subsequence", "non-entailment"): 0.0386,
    ("constituent", "entailment"): 0.9844,
    ("constituent", "non-entailment"): 0.1612,
}
MODELS = ("cross-encoder/nli-MiniLM2-L6-H768", "cross-encoder/nli-deberta-v3-xsmall")
SAMPLE = 100


def rows() -> Iterator[Row]:
    yield from replayed()
    yield from map(correlation, MODELS)


def replayed() -> Iterator[Row]:
    with (reference_data() / "hans/bert_preds.txt").open() as file:
        by_id = {row["pairID"]: row["gold_label"] for row in csv.DictReader(file)}
    with _public()["cases"].open() as file:
        by_text = {
            (row["sentence1"], row["sentence2"]): by_id[row["pairID"]] for row in csv.DictReader(file, delimiter="\t")
        }

    def bert(premise: str, hypothesis: str) -> str:
        return by_text[premise, hypothesis]

    cells = defaultdict(list)
    model = wug.wrap(bert, task="nli", labels=["entailment", "neutral", "contradiction"])
    for each in run(model, **_public())[None].judgements:
        cells[each.case.slots["heuristic"], each.case.slots["gold_label"]].append(each)
    for cell, published in CELLS.items():
        found = rate(cells[cell])
        yield Row(
            "McCoy et al. 2019, BERT replayed",
            ", ".join(cell),
            f"{published:.4f}",
            f"{found:.4f}",
            round(found, 4) == published,
        )


def correlation(name: str) -> Row:
    model = wug.load_model(name)
    ours = {test.name: rate(test.run(model).judgements) for test in suite_tests("inference/hans.yaml").values()}
    public = run(model, **_public(), split_by="subcase", sample=SAMPLE)
    rho = spearman(ours, {str(subcase): rate(found.judgements) for subcase, found in public.items()})
    measure = f"Spearman with real HANS over 30 subcases, {SAMPLE} items of each"
    return Row(f"Our HANS, {name.partition('/')[2]}", measure, "goal: 0.85", f"{rho:.2f}", rho >= 0.85)


def _public() -> dict[str, Any]:
    return {
        "kind": "label",
        "cases": reference_data() / "hans/heuristics_evaluation_set.txt",
        "format": "tsv",
        "premise": "{sentence1}",
        "hypothesis": "{sentence2}",
        "label": "{gold_label}",
    }
