"""`wug import`: a saved CheckList suite becomes specs."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import typer
import yaml

from wug.core.errors import Location, WugError, located
from wug.core.files import replacing


def command(
    suite: Annotated[Path, typer.Argument(help="A file written by CheckList's `save`.")],
    out: Annotated[Path, typer.Option(help="The folder for the specs.")] = Path("specs/checklist"),
    labels: Annotated[str, typer.Option(help="Class names in index order, comma-separated.")] = "",
    task: Annotated[str, typer.Option(help="The specs' task. With `qa`, a pair is a context and a question.")] = "",
    force: Annotated[bool, typer.Option(help="Replace files that exist.")] = False,
) -> None:
    """Translate a saved CheckList suite into specs, without running any of its code."""
    from wug.specs.checklist.saved import Untranslatable, saved_tests
    from wug.specs.checklist.translate import translate

    names = [name.strip() for name in labels.split(",")] if labels else []
    files: dict[Path, str] = {}
    capabilities: dict[str, list[dict[str, Any]]] = defaultdict(list)
    with located(Location(suite)):
        tests = saved_tests(suite)
        for test in tests:
            try:
                keys, rows = translate(test, names, questions=task == "qa")
            except Untranslatable as reason:
                typer.echo(f"not translated: {test.name!r}: {reason}", err=True)
                continue
            cases = _unused(Path("cases"), test.name, ".jsonl", files)
            files[cases] = "".join(json.dumps(row) + "\n" for row in rows)
            capabilities[test.capability].append({"name": test.name, **keys, "cases": cases.as_posix()})
        if not files:
            raise WugError("no test could be translated")

    for capability, entries in capabilities.items():
        spec = {"capability": capability, "source": suite.name, **({"task": task} if task else {}), "tests": entries}
        files[_unused(Path(), capability, ".yaml", files)] = yaml.safe_dump(spec, sort_keys=False, allow_unicode=True)
    for path in files:
        if (out / path).exists() and not force:
            raise WugError("this file exists; pass --force to replace it", Location(out / path))
    for path, text in files.items():
        with replacing(out / path) as file:
            file.write(text.encode())
    typer.echo(f"translated {sum(map(len, capabilities.values()))} of {len(tests)} tests into {out}")


def _unused(folder: Path, name: str, suffix: str, taken: dict[Path, str]) -> Path:
    stem = re.sub(r"[^a-z0-9]+", "_", name.lower())[:60].strip("_") or "test"
    path = folder / f"{stem}{suffix}"
    return folder / f"{stem}-{len(taken)}{suffix}" if path in taken else path
