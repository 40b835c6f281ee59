"""CheckList (Ribeiro et al. 2020): the same suite gets the same verdict on every case from it and from wug."""

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import platformdirs

import wug
from replication.table import Row
from wug.core.errors import Unsuitable
from wug.specs.files import load_spec, spec_files

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SUITE = Path(__file__).parent / "checklist_env" / "suite.py"
# CheckList installs only in this order, and brings packages that must stay out of wug's environment.
INSTALLS = [
    ["-U", "pip", "wheel", "setuptools<81", "notebook<7", "jupyter", "ipython<9"],
    ["--no-build-isolation", "--no-deps", "checklist==0.0.11"],
    ["spacy", "munch", "dill", "iso-639", "patternfork-nosql"],
]

Verdicts = dict[str, list[bool | None]]


def rows() -> Iterator[Row]:
    python = _checklist_python()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(SUITE, folder / "test_suite.py")
        _run([python, "test_suite.py"], folder)
        stated = json.loads((folder / "verdicts.json").read_text())
        theirs = {test: [passed for _, passed in cases] for test, cases in stated.items()}
        yield _row("live", theirs, _live(python, folder, stated))
        del theirs["its own expectation"]
        unchanged = [(test, at) for test, cases in stated.items() for at, (case, _) in enumerate(cases) if _idle(case)]
        yield _row("imported", theirs, _imported(folder, theirs), unchanged)


def _live(python: Path, folder: Path, stated: dict[str, list]) -> Verdicts:
    options = ["-p", "wug.plugin", f"--model={MODEL}", "--results=live.json"]
    _run([python, "-m", "pytest", "test_suite.py", *options], folder, allowed=(0, 1))
    verdicts = {}
    for test in json.loads((folder / "live.json").read_text())["tests"]:
        name = test["id"].partition("[")[2].removesuffix("]")
        outcomes = {tuple(case["inputs"]): case["outcome"] == "pass" for case in test["cases"]}
        verdicts[name] = [outcomes.get((case,) if isinstance(case, str) else tuple(case)) for case, _ in stated[name]]
    return verdicts


def _imported(folder: Path, theirs: Verdicts) -> Verdicts:
    """This runs in wug's environment, without CheckList. One of its cases passes if all its rows do."""
    _run(
        [sys.executable, "-c", "import wug.cli; wug.cli.main()", "import", "suite.pkl", "--labels=negative,positive"],
        folder,
    )
    model, verdicts = wug.load_model(MODEL), {}
    for test in (test for path in spec_files([folder / "specs"]) for test in load_spec(path)):
        cases = verdicts[test.name] = [None] * len(theirs[test.name])
        for judgement in test.run(model).judgements:
            index = int(judgement.case.slots["case"])
            cases[index] = cases[index] is not False and judgement.outcome == "pass"
    return verdicts


def _idle(case: str | list[str]) -> bool:
    """A perturbation that changed nothing passes in CheckList, and is no case in a spec."""
    return isinstance(case, list) and len(set(case)) == 1


def _row(way: str, theirs: Verdicts, ours: Verdicts, unchanged: Sequence[tuple[str, int]] = ()) -> Row:
    stated = [verdict for verdicts in theirs.values() for verdict in verdicts]
    same = sum(one is other for name in theirs for one, other in zip(theirs[name], ours[name], strict=True))
    dropped = sum(theirs[name][at] is True and ours[name][at] is None for name, at in unchanged)
    counts = f"{stated.count(True)} pass, {stated.count(False)} fail, {stated.count(None)} left out"
    measured = f"{same} of {len(stated)} the same" + f"; {dropped} with an unchanged text is no case" * bool(dropped)
    return Row("CheckList", f"verdicts in {len(theirs)} tests, {way}", counts, measured, same + dropped == len(stated))


def _checklist_python() -> Path:
    """An environment with CheckList in it, which finds wug and torch in this one."""
    home = Path(os.environ.get("WUG_CHECKLIST_VENV") or platformdirs.user_cache_path("wug") / "checklist-venv")
    python, ready = home / "bin" / "python", home / "ready"
    if not ready.exists():
        try:
            _run([sys.executable, "-m", "venv", home], Path())
            for arguments in INSTALLS:
                _run([python, "-m", "pip", "install", *arguments], Path())
        except RuntimeError as error:
            raise Unsuitable(f"CheckList did not install: {str(error).splitlines()[-1]}") from None
        ready.touch()
    [packages] = home.glob("lib/python*/site-packages")
    (packages / "wug.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})\n")
    return python


def _run(command: list, folder: Path, allowed: tuple[int, ...] = (0,)) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in allowed:
        raise RuntimeError(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
