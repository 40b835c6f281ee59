"""Weiss, Goldberg & Yahav (2018): LSTMs and ReLU networks count, and GRUs and tanh networks do not."""

from collections.abc import Iterator

from replication.networks import judgements, trained
from replication.table import Row
from wug.models.model import Model

STUDY = "Weiss 2018, counting"
TRAINED_TO, TESTED_TO = 30, 400
COUNTS = {"lstm": True, "irnn": True, "gru": False, "srn": False}
PUBLISHED = {
    ("lstm", "anbn"): "counts; right to about n=256",
    ("lstm", "anbncn"): "counts; right to about n=100",
    ("gru", "anbn"): "does not count; fails from n=38",
    ("gru", "anbncn"): "does not count; fails from n=8",
}


def rows() -> Iterator[Row]:
    """A cell counts if most seeds are right to twice the training length."""
    for task in ("anbn", "anbncn"):
        for cell, counts in COUNTS.items():
            seeds = range(5 if task == "anbn" and cell in ("lstm", "gru") else 3)
            models = [trained(cell, task, seed) for seed in seeds]
            firsts = [first_failure(model, task) for model in models]
            marks = ["" if model.backend.facts["converged"] == "yes" else "†" for model in models]
            yield Row(
                STUDY,
                f"{cell} on {task}: first n that fails, by seed (trained to {TRAINED_TO}; † did not converge)",
                PUBLISHED.get((cell, task), "can count" if counts else "cannot count"),
                ", ".join(f"{n}{x}" if n <= TESTED_TO else f">{TESTED_TO}" for n, x in zip(firsts, marks, strict=True)),
                (2 * sum(n > 2 * TRAINED_TO for n in firsts) > len(firsts)) == counts,
            )


def first_failure(model: Model, task: str) -> int:
    for start in range(1, TESTED_TO, 50):
        for each in judgements("membership", model, language=task, sizes=(start, start + 49), per_size=1):
            if each.outcome != "pass":
                return int(each.case.slots["n"])
    return TESTED_TO + 1
