"""Run the named studies, or all, and print one Markdown table of published beside measured."""

import importlib
import pkgutil
import sys

import replication
from wug.core.errors import Unsuitable, unknown


def main(names: list[str]) -> None:
    modules = {each.name: f"replication.{each.name}" for each in pkgutil.iter_modules(replication.__path__)}
    del modules["__main__"]
    for name in names:
        if name not in modules:
            sys.exit(str(unknown("study", name, modules)))
    print("| Study | Measure | Published | Measured | Replicates |\n|---|---|---|---|---|")
    for name in names or modules:
        try:
            for row in getattr(importlib.import_module(modules[name]), "rows", list)():
                print("|", " | ".join(row[:-1]), "|", "yes" if row.holds else "**no**", "|", flush=True)
        except Unsuitable as reason:
            print(f"| {name} | not run: {reason} | | | |", flush=True)


main(sys.argv[1:])
