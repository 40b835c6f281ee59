"""Running ordinary specs from a study, so that it checks the same code that users run."""

import json
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wug.checks.expectation import Expectation, Findings
from wug.core.cases import Judgement
from wug.models.model import Model
from wug.specs.files import load_spec

SUITE = Path(__file__).parents[1] / "specs"


def compiled(**keys: Any) -> list[Expectation]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "study.yaml")
        path.write_text(json.dumps({"tests": [{"name": "study", **keys}]}, default=str, ensure_ascii=False), "utf-8")
        return load_spec(path)


def run(model: Model, **keys: Any) -> dict[str | None, Findings]:
    """The findings of one test with these keys, by split."""
    return {test.split: test.run(model) for test in compiled(**keys)}


def clams_sentences(files: Path, sample: int) -> list[dict[str, Any]]:
    """Some of the published pairs, written as sentences: with a capital, a full stop, and no space after l'."""

    def written(text: str) -> str:
        return text[0].upper() + text[1:].replace("' ", "'") + "."

    [test] = compiled(kind="pairs", cases=files, format="clams", sample=sample)
    return [{"good": written(c.fields["good"]), "bad": list(map(written, c.fields["bad"]))} for c in test.cases()[0]]


def suite_tests(*files: str) -> dict[str, Expectation]:
    return {test.id: test for file in files for test in load_spec(SUITE / file)}


def rate(judgements: Iterable[Judgement]) -> float:
    outcomes = [each.outcome for each in judgements if each.outcome != "unscorable"]
    return outcomes.count("pass") / len(outcomes)


def spearman(ours: Mapping[str, float], public: Mapping[str, float]) -> float:
    from scipy.stats import spearmanr

    return float(spearmanr([ours[name] for name in public], list(public.values())).statistic)
