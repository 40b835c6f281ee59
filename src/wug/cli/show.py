"""`wug show`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from wug.core.errors import Unsuitable
from wug.report.text import printable


def command(
    specs: Annotated[list[Path], typer.Argument(help="Spec files, or folders of them.")],
    name: Annotated[str, typer.Option("-k", help="Only the tests whose id holds this text.")] = "",
    limit: Annotated[int | None, typer.Option(min=0, help="At most this many cases of each, evenly spread.")] = None,
    seed: Annotated[int, typer.Option("--seed", "--spec-seed")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object to a line.")] = False,
) -> None:
    """Print the cases of a spec, without a model."""
    from wug.specs.files import load_spec, spec_files

    for test in (test for path in spec_files(specs) for test in load_spec(path.absolute())):
        if name.casefold() not in test.id.casefold():
            continue
        try:
            cases, notes = test.cases(seed)
        except Unsuitable as reason:
            typer.echo(printable(f"{test.location}: {test.id}: skipped: {reason}"), err=as_json)
            continue
        count = len(cases) if limit is None else min(limit, len(cases))
        shown = [cases[index * len(cases) // count] for index in range(count)]
        if as_json:
            lines = [json.dumps({"test": test.id, **case.fields}, ensure_ascii=False, default=str) for case in shown]
        else:
            heading = f"{test.location}: {test.id} ({test.kind.name}, {len(cases):,} case{'s' * (len(cases) != 1)})"
            body = [*(f"note: {note.text}" for note in notes), *(_flat(case.fields) for case in shown)]
            lines = [printable(heading), *(f"  {printable(line)}" for line in body), ""]
        typer.echo("".join(f"{line}\n" for line in lines), nl=False)


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return "  |  ".join(f"{key}: {_flat(each)}" for key, each in value.items())
    return " / ".join(map(_flat, value)) if isinstance(value, list | tuple) else str(value)
