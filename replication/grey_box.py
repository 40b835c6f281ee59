"""Jumelet & Zuidema (2023): Integrated Hessians on LSTMs whose true dependencies are known."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from replication.networks import trained
from replication.specs import run
from replication.table import Row
from wug.lab.storage import save

STUDY = "Jumelet 2023"
TRAINING = {"objective": "acceptor", "max_length": 16, "examples": 10_000, "hidden": 64, "steps": 8000}
LENGTHS = (4, 8, 12, 16, 24)


def rows() -> Iterator[Row]:
    for language in ("palindrome", "dyck2"):
        model, retrained = (trained("lstm", language, seed, **TRAINING) for seed in (0, 1))
        with tempfile.TemporaryDirectory() as folder:
            save(retrained.backend.module, Path(folder))
            keys = {"language": language, "lengths": LENGTHS, "strings": 8, "other": folder}
            found = run(model, kind="interactions", expect="match > chance", **keys)[None].measures

        def row(measure: str, published: str, name: str, holds: bool, language=language, found=found) -> Row:
            shown = ", ".join(f"{found[f'{name}.{length}']:.1%}" for length in LENGTHS)
            return Row(STUDY, f"lstm on {language}, lengths {LENGTHS}: {measure}", published, shown, holds)

        yield row("accuracy", "near perfect", "accuracy", min(found[f"accuracy.{n}"] for n in LENGTHS[:-1]) > 0.9)
        yield row("strings that converge", "fewer when long", "converged", found["converged.24"] < found["converged.4"])
        yield row("median residual", "under 1% when short", "residual", found["residual.4"] < 0.01)
        control = max(found["chance"], found["neighbour"])
        measure = f"strongest interaction is the true partner (mean {found['match']:.0%}, control {control:.0%})"
        yield row(measure, "hoped for: above the control", "match", found["match"] > control)
        yield row("the same after retraining", "it changes", "agreement", found["agreement"] < 0.8)
