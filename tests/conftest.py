import json
import os
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests import tiny


@pytest.fixture(scope="session")
def reference_data():
    if not (folder := os.environ.get("WUG_REFERENCE_DATA")):
        pytest.skip("needs public data: set WUG_REFERENCE_DATA")
    return Path(folder).resolve()


@pytest.fixture(scope="session", autouse=True)
def _own_caches(tmp_path_factory):
    """Scores never come from the user's cache. Downloads do, also where pytester moves the home folder."""
    with pytest.MonkeyPatch.context() as patch:
        cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(cache / "huggingface")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tiny_causal(tmp_path_factory):
    """The folder of a random two-layer GPT-2 with a byte-level tokenizer."""
    return tiny.save(tiny.causal(), tiny.byte_tokenizer(), tmp_path_factory.mktemp("causal"))


@pytest.fixture(scope="session")
def tiny_masked(tmp_path_factory):
    return tiny.save(tiny.bert("ForMaskedLM"), tiny.wordpiece_tokenizer(), tmp_path_factory.mktemp("masked"))


@pytest.fixture(scope="session")
def tiny_classifier(tmp_path_factory):
    module = tiny.bert("ForSequenceClassification", id2label={0: "NEGATIVE", 1: "POSITIVE"})
    return tiny.save(module, tiny.wordpiece_tokenizer(), tmp_path_factory.mktemp("classifier"))


@pytest.fixture
def write(tmp_path):
    """Write a file under tmp_path, and return its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    return write


@dataclass
class WugRun:
    result: pytest.RunResult
    results: dict | None

    @property
    def ret(self):
        return self.result.ret

    @property
    def output(self):
        return "\n".join([*self.result.outlines, *self.result.errlines])

    @property
    def tests(self):
        return {test["id"]: test for test in self.results["tests"]}

    @property
    def test(self):
        [only] = self.results["tests"]
        return only


@pytest.fixture
def run_wug(pytester, monkeypatch):
    """Run pytest with the plugin in `pytester.path`. `spec` is written there as spec.yaml, and named."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)

    def run(*arguments, spec=None, subprocess=False):
        if spec is not None:
            (pytester.path / "spec.yaml").write_text(textwrap.dedent(spec).lstrip("\n"))
            arguments = ("spec.yaml", *arguments)
        results = pytester.path / "last-results.json"
        results.unlink(missing_ok=True)
        runner = pytester.runpytest_subprocess if subprocess else pytester.runpytest_inprocess
        quiet = "-Wignore::pytest.PytestAssertRewriteWarning"
        result = runner("-p", "wug.plugin", quiet, f"--wug-results={results}", *map(str, arguments))
        return WugRun(result, json.loads(results.read_text()) if results.exists() else None)

    return run


@pytest.fixture(scope="session", autouse=True)
def _libraries_stay_imported():
    """pytester forgets the modules that a run imports, but torch and numpy cannot be imported twice."""
    # This backport replaces the finder of package metadata when it is imported, and pytester would remove its own.
    with suppress(ImportError):
        import importlib_metadata  # noqa: F401
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pytest.Pytester, "_Pytester__take_sys_modules_snapshot", _forget_only_the_project)
        yield


def _forget_only_the_project(pytester):
    class Snapshot:
        def restore(self):
            for name, module in list(sys.modules.items()):
                if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(pytester.path)):
                    del sys.modules[name]

    return Snapshot()
