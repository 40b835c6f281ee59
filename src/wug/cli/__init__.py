"""The `wug` command. Each module here is one subcommand, whose function is named `command`."""

import importlib
import pkgutil
import sys

import typer

from wug.core.errors import Unsuitable, WugError
from wug.report.text import printable_lines


def build() -> typer.Typer:
    app = typer.Typer(
        help="Linguistic expectations about NLP models, as pytest tests.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(__path__):
        # A trailing underscore lets a command be named after a Python keyword.
        app.command(module.name.rstrip("_"))(importlib.import_module(f"{__name__}.{module.name}").command)
    return app


def main() -> None:
    # Printed cases are read back as UTF-8, whatever the locale.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        build()()
    except (WugError, Unsuitable, OSError) as error:
        sys.exit(printable_lines(f"wug: {error}"))
