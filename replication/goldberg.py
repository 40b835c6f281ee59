"""Goldberg (2019): BERT on Gulordava's agreement items, against his own logits."""

import ast
from collections.abc import Iterator

import wug
from replication.specs import run
from replication.table import Row, reference_data

STUDY = "Goldberg 2019, bert-base-uncased"
MASK = "***mask***"


def rows() -> Iterator[Row]:
    lines = (reference_data() / "goldberg/gulordava_results_base.txt").read_text("utf-8").splitlines()
    cases, published = [], []
    for _, _, good, good_logit, bad, bad_logit, sentence in (line.split("\t") for line in lines if MASK in line):
        text = ast.literal_eval(sentence).decode()
        cases.append({"good": text.replace(MASK, good), "bad": text.replace(MASK, bad)})
        published.append(float(good_logit) - float(bad_logit))
    model = wug.load_model("google-bert/bert-base-uncased")
    judgements = run(model, kind="pairs", cases=cases, method="target", single_token=True)[None].judgements
    errors = [abs(each.margin - margin) for each, margin in zip(judgements, published, strict=True) if each.scores]
    close, passed = sum(error <= 1e-3 for error in errors), sum(each.outcome == "pass" for each in judgements)
    yield Row(STUDY, "margins within 1e-3", "383", f"{close} (largest error {max(errors):.0e})", close == 383)
    yield Row(STUDY, "items passed", "319", str(passed), passed == 319)
