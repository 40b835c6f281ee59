"""`wug init`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

SWITCH = 'pytest_plugins = ["wug.plugin"]\n'
FOLDERS = ("modeltests", "specs")


def starter() -> Path:
    """Where the suite that comes with wug lies: in the wheel, or at the top of a checkout."""
    package = Path(__file__).parents[1]
    return package / "starter" if (package / "starter").is_dir() else package.parents[1]


def command(folder: Annotated[Path, typer.Argument(help="The top of your repository.")] = Path()) -> None:
    """Write conftest.py, modeltests/ and specs/. Nothing that exists is overwritten."""
    files = [path for name in FOLDERS for path in sorted((starter() / name).rglob("*")) if path.is_file()]
    targets = {folder / path.relative_to(starter()): path for path in files if "__pycache__" not in path.parts}
    new = {target: path for target, path in targets.items() if not (target.exists() or target.is_symlink())}
    for target, path in new.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    kept = f", and left {len(targets) - len(new)} that exist as they are" if len(new) < len(targets) else ""
    typer.echo(f"Wrote {len(new)} files in modeltests/ and specs/{kept}.")
    conftest = folder / "conftest.py"
    if not (conftest.exists() or conftest.is_symlink()):
        conftest.write_text(SWITCH)
    elif b"wug.plugin" not in conftest.read_bytes():
        typer.echo(f"Add this line to {conftest}, or the name to its pytest_plugins:\n\n    {SWITCH}")
    typer.echo("Next: pytest modeltests/ --model=distilbert/distilgpt2")
