"""The plugin's options. Each is also spelt `--wug-NAME`, for projects that have an option of that name themselves."""

import argparse
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from wug.core.errors import WugError

if TYPE_CHECKING:
    from wug.gate.baseline import Baseline

MODEL_OPTIONS = {
    "model": "a Hub name, a folder, module:factory or a server's URL; repeat it to test several",
    "model-revision": "the Hub revision (default: main)",
    "model-device": "cpu, cuda, cuda:N, mps, or auto to spread over several GPUs (default: the best present)",
    "model-dtype": "float32 (default), float64, bfloat16 or float16",
    "model-task": "causal, masked, classification, ... (default: what the checkpoint states)",
    "model-labels": "class names in index order, comma-separated",
    "model-prompt": "makes a generative model a classifier; it holds {text}, or {premise} and {hypothesis}",
}
MODEL_FLAGS = {
    "model-trust-remote-code": "run code that comes with the checkpoint",
    "model-allow-pickle": "load pickled weights, which can run code",
}
RUN_OPTIONS: dict[str, dict[str, Any]] = {
    "results": {"metavar": "FILE", "help": "write the results file"},
    "baseline": {"metavar": "FILE", "help": "block only what got worse since this results file"},
    "baseline-model": {"metavar": "NAME", "help": "the model to compare with, if the baseline holds several"},
    "min-drop": {
        "metavar": "SHARE",
        "type": float,
        "default": 0.0,
        "help": "the smallest significant drop that blocks",
    },
    "update-baseline": {"action": "store_true", "help": "record this run in the baseline; exit 0 unless a test errors"},
    "score-cache": {"metavar": "DIR|off", "help": "where scores are kept between runs"},
    "spec-seed": {"metavar": "N", "type": int, "default": 0, "help": "the seed for sampling and perturbation"},
    "quick": {"action": "store_true", "help": "stop each test once its verdict is settled"},
    "screen": {"action": "store_true", "help": "score in bfloat16, and close calls again in float32"},
    "cluster": {"metavar": "ADDRESS", "help": "score on this Dask scheduler's workers"},
    "explain": {"action": "store_true", "help": "attach attributions to a failing test's worst cases"},
}


@dataclass(frozen=True)
class Choice:
    """One `--model`, with its settings."""

    name: str
    source: str
    settings: dict[str, Any] = field(default_factory=dict)


class Options:
    def __init__(self, config: pytest.Config) -> None:
        given, folder = config.option, config.invocation_params.dir
        self.models = _choices(given.wug_models or [], config.getini("model"))
        self.results: Path | None = given.wug_results and folder / Path(given.wug_results).expanduser()
        self.baseline_path: Path | None = given.wug_baseline and folder / Path(given.wug_baseline).expanduser()
        self.update_baseline: bool = given.wug_update_baseline
        self.score_cache: str | None = given.wug_score_cache
        self.seed: int = given.wug_spec_seed
        self.quick: bool = given.wug_quick
        self.screen: bool = given.wug_screen
        self.cluster: str | None = given.wug_cluster
        self.explain: bool = given.wug_explain
        self.allure: Path | None = (allure := getattr(given, "allure_report_dir", None)) and folder / allure
        self._given = given
        self._check()

    @cached_property
    def baseline(self) -> "Baseline | None":
        """The one to gate against."""
        if not self.baseline_path or self.update_baseline:
            return None
        from wug.gate.baseline import Baseline

        if not self.baseline_path.exists():
            raise WugError(f"there is no baseline {self._given.wug_baseline}; record one with --update-baseline")
        names = [choice.name for choice in self.models]
        return Baseline(self.baseline_path, names, self._given.wug_baseline_model, self._given.wug_min_drop)

    def _check(self) -> None:
        given = self._given
        if "" in (given.wug_baseline, given.wug_results, given.wug_cluster, *(each.source for each in self.models)):
            raise WugError("an option of wug's is empty; is a variable unset?")
        if not self.baseline_path and (self.update_baseline or given.wug_baseline_model or given.wug_min_drop):
            raise WugError("--update-baseline, --baseline-model and --min-drop need --baseline=FILE")
        if self.update_baseline and self.quick:
            raise WugError("a --quick run judges only some cases, so it cannot be a baseline")
        if self.results and self.baseline_path and self.results.resolve() == self.baseline_path.resolve():
            raise WugError("--results would overwrite the baseline; use --update-baseline")
        if not 0 <= given.wug_min_drop < 1:
            raise WugError("--min-drop is a share: write 0.02 for two points")
        if self.explain and not self.allure:
            raise WugError("--explain draws in the Allure report, so it needs --alluredir")
        if self.baseline is None and self.baseline_path and self.baseline_path.exists():
            from wug.gate.results import read_results

            read_results(self.baseline_path)


OPTIONS = pytest.StashKey[Options]()


def options_of(config: pytest.Config) -> Options:
    if OPTIONS not in config.stash:
        try:
            config.stash[OPTIONS] = Options(config)
        except WugError as error:
            raise pytest.UsageError(str(error)) from None
    return config.stash[OPTIONS]


class InOrder(argparse.Action):
    """Keeps models and their settings in the order given, because a setting belongs to the model before it."""

    def __call__(self, parser: object, namespace: argparse.Namespace, value: object, option: str | None = None) -> None:
        entry = [self.const, True if self.nargs == 0 else value]
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest, None) or []), entry])


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("wug", "linguistic tests of a model")
    options = {
        name: {"action": InOrder, "dest": "wug_models", "const": name, "help": text, "metavar": "VALUE"}
        | ({"nargs": 0} if name in MODEL_FLAGS else {})
        for name, text in (MODEL_OPTIONS | MODEL_FLAGS).items()
    }
    options |= {name: {"dest": "wug_" + name.replace("-", "_"), **keys} for name, keys in RUN_OPTIONS.items()}
    for name, keys in options.items():
        try:
            group.addoption(f"--{name}", f"--wug-{name}", **keys)
        except (argparse.ArgumentError, ValueError):
            group.addoption(f"--wug-{name}", **keys)
    # A conftest that is loaded later may want one of the short names too, and gets it.
    for container in (parser.optparser, *parser.optparser._action_groups):
        container.conflict_handler = "resolve"
    parser.addini("model", "the models to test when there is no --model, one to a line", type="linelist")


def _choices(given: list[list[Any]], from_ini: list[str]) -> list[Choice]:
    """Settings before the first model apply to all; the others, to the model before them."""
    common: dict[str, Any] = {}
    models: list[tuple[str, dict[str, Any]]] = []
    for name, value in given:
        if name == "model":
            models.append((value, {}))
        else:
            (models[-1][1] if models else common)[name.removeprefix("model-").replace("-", "_")] = value
    models = models or [(source, {}) for source in from_ini]
    choices = {}
    for source, own in models:
        if re.match(r"https?://([^/]*@|.*\?)", source, re.IGNORECASE):
            raise WugError("a model's URL appears in reports, so it may hold no password or query")
        repeated = [other for other, _ in models].count(source) > 1
        name = f"{source} ({', '.join(map(str, own.values()))})" if repeated and own else source
        if name in choices:
            raise WugError(f"the model {name} is named twice")
        choices[name] = Choice(name, source, common | own)
    return list(choices.values())
