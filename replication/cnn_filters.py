"""Jacovi et al. (2018): the filters of a text CNN, here one that tells two groups of web genres apart.

The paper's tasks have two classes, and its purity of 0.6 suits only that.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from replication.specs import run
from replication.table import Row, reference_data
from wug.lab.lesson import Request
from wug.lab.training import train
from wug.language.treebank import read_treebank
from wug.models.model import Model

STUDY = "Jacovi 2018"


def rows() -> Iterator[Row]:
    sentences = read_treebank(reference_data() / "ud-english-ewt")
    genres = {each.text: str(each.id.startswith(("reviews", "answers"))) for each in sentences if len(each.words) >= 5}
    lines = [json.dumps({"text": text, "label": genre}) for text, genre in genres.items()]
    with tempfile.TemporaryDirectory() as folder:
        learned, studied = Path(folder, "learned.jsonl"), Path(folder, "studied.jsonl")
        learned.write_text("\n".join(line for place, line in enumerate(lines) if place % 3))
        studied.write_text("\n".join(lines[::3]))
        model = Model("cnn", train(Request("cnn", "classification", data=learned)).backend())
        found = run(model, kind="filters", cases=studied, expect="coverage > random.coverage")[None].measures
    coverage, control = found["coverage"], found["random.coverage"]
    measure = "share of activations above the threshold, against random filters"
    yield Row(STUDY, measure, "control: above", f"{coverage:.1%}, {control:.1%}", coverage > control)
    whole, kept = found["accuracy"], found["thresholded_accuracy"]
    yield Row(STUDY, "accuracy, and with the others zeroed", "no loss", f"{whole:.1%}, {kept:.1%}", kept > whole - 0.02)
    measure = "best n-gram in the texts, as a share of the best word by slot"
    yield Row(STUDY, measure, "5.56-7.31 of 7.78-10.28", f"{found['reach']:.0%}", found["reach"] < 0.9)
    shown = f"{found['families']:.1f}, {found['negative_ngrams']:.0f}"
    holds = found["families"] > 1 and found["negative_ngrams"] > 0
    yield Row(STUDY, "families of n-grams in a filter; negative n-grams in all", "several; some", shown, holds)
