"""`wug perturb`: what a perturbation makes of a text."""

import inspect
import json
import sys
from typing import Annotated

import typer
import yaml

from wug.core.errors import WugError


def command(
    perturb: Annotated[str, typer.Argument(help="As in a spec: `typo`, or `[names, {append: Thanks.}]`.")] = "",
    texts: Annotated[list[str] | None, typer.Argument(help="Without any, each line of the standard input.")] = None,
    variants: Annotated[int, typer.Option(min=1, max=1000, help="The most variants of each text.")] = 3,
    seed: Annotated[int, typer.Option(help="As --spec-seed.")] = 0,
) -> None:
    """Preview a perturbation, or list them all."""
    from wug.language.perturbation import PERTURBATIONS, Perturb

    if not perturb:
        for name, function in PERTURBATIONS.all().items():
            typer.echo(f"{name:18} {(inspect.getdoc(function) or name).splitlines()[0]}")
        return
    try:
        parsed = Perturb.parse(yaml.load(perturb, yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError):
        raise WugError(f"cannot read {perturb!r:.80} as YAML") from None
    for text in texts or filter(None, (line.rstrip("\r\n") for line in sys.stdin)):
        typer.echo(_visible(text))
        for variant in [*map(_visible, parsed.variants(text, variants, seed))] or ["(does not apply)"]:
            typer.echo(f"  {variant}")


def _visible(text: str) -> str:
    return text if text.isprintable() and text == text.strip() else json.dumps(text)
