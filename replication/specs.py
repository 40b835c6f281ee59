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


def run(model: Model, **keys: Any) -> dict[str | None, Findings]:
    """The findings of one test with these keys, by split."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "study.yaml")
        path.write_text(json.dumps({"tests": [{"name": "study", **keys}]}, default=str, ensure_ascii=False), "utf-8")
        return {test.split: test.run(model) for test in load_spec(path)}


def suite_tests(*files: str) -> dict[str, Expectation]:
    return {test.id: test for file in files for test in load_spec(SUITE / file)}


def rate(judgements: Iterable[Judgement]) -> float:
    outcomes = [each.outcome for each in judgements if each.outcome != "unscorable"]
    return outcomes.count("pass") / len(outcomes)


def spearman(ours: Mapping[str, float], public: Mapping[str, float]) -> float:
    from scipy.stats import spearmanr

    return float(spearmanr([ours[name] for name in public], list(public.values())).statistic)
