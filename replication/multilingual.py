"""Multilingual BERT on French and Russian CLAMS (Mueller et al. 2020) and on Basque (Ravfogel et al. 2018)."""

from collections.abc import Iterator

import wug
from replication.specs import rate, run
from replication.table import Row, reference_data
from wug.models.model import Model

MODEL = "google-bert/bert-base-multilingual-cased"
PAIRS, SENTENCES = 100, 60


def rows() -> Iterator[Row]:
    model = wug.load_model(MODEL)
    yield from clams(model)
    yield from basque(model)


def clams(model: Model) -> Iterator[Row]:
    for language, code in (("French", "fr"), ("Russian", "ru")):
        keys = {"cases": reference_data() / f"clams/{code}_evalset/*.txt", "format": "clams", "split_by": "file"}
        found = run(
            model,
            kind="pairs",
            **keys,
            good="{Good}.",
            bad="{Bad}.",
            rewrite={"' ": "'"},
            method="target",
            sample=PAIRS,
        )
        for condition, findings in found.items():
            accuracy = rate(findings.judgements)
            yield Row(
                f"CLAMS {language}, mBERT",
                f"{condition}, {PAIRS} pairs",
                "chance: 0.50",
                f"{accuracy:.2f}",
                accuracy > 0.5,
            )


def basque(model: Model) -> Iterator[Row]:
    keys = {"kind": "basque", "treebank": reference_data() / "ud-basque-bdt", "sample": SENTENCES}
    measures = run(model, **keys)[None].measures
    for name in ("ergative", "absolutive", "dative"):
        accuracy, majority, recall = (measures[f"{name}.{each}"] for each in ("accuracy", "majority", "recall"))
        measured = f"{accuracy:.2f} (recall {recall:.2f})"
        yield Row(
            "Basque, mBERT", f"{name}, {SENTENCES} verbs", f"majority: {majority:.2f}", measured, accuracy > majority
        )
    suffixes = run(model, **keys, hide="suffix")[None]
    accuracy, majority = rate(suffixes.judgements), suffixes.measures["majority"]
    yield Row(
        "Basque, mBERT",
        f"case suffix, {SENTENCES} words",
        f"majority: {majority:.2f}",
        f"{accuracy:.2f}",
        accuracy > majority,
    )
