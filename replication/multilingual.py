"""Multilingual BERT on French and Russian CLAMS (Mueller et al. 2020) and on Basque (Ravfogel et al. 2018)."""

from collections.abc import Iterator

import wug
from replication.specs import clams_sentences, rate, run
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
        for path in sorted((reference_data() / f"clams/{code}_evalset").glob("*.txt")):
            found = run(model, kind="pairs", cases=clams_sentences(path, PAIRS), method="target")[None]
            accuracy, measure = rate(found.judgements), f"{path.stem}, {PAIRS} pairs"
            yield Row(f"CLAMS {language}, mBERT", measure, "chance: 0.50", f"{accuracy:.2f}", accuracy > 0.5)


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
