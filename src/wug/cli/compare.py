"""`wug compare`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wug.core.errors import Location, WugError

if TYPE_CHECKING:
    from wug.report.tables import Runs

PLOT_FORMATS = ("png", "svg", "pdf")


def command(
    files: Annotated[list[Path], typer.Argument(help="Results files; for training checkpoints, in their order.")],
    as_markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown, for a pull request.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Also draw rates and intervals in this .png, .svg or .pdf.")] = None,
) -> None:
    """Show results side by side."""
    from wug.report import tables
    from wug.report.text import markdown, printable

    runs, remarks = _read(files)
    table = tables.side_by_side(runs)
    lines = tables.as_markdown(table) if as_markdown else tables.as_text(table)
    remarks = [f"{table.title}.", *remarks, *_unlike(runs)]
    typer.echo(
        "\n".join([*lines, "", *(f"- {markdown(each)}" if as_markdown else printable(each) for each in remarks)])
    )
    if plot:
        from wug.core.files import replacing
        from wug.report.plots import draw_stacked, rendered

        if (form := plot.suffix.lower()[1:]) not in PLOT_FORMATS:
            raise WugError(f"a plot is one of {', '.join(PLOT_FORMATS)}", Location(plot))
        if not (curves := tables.curves(runs)):
            raise WugError("no test has a rate to plot")
        with replacing(plot) as file:
            file.write(rendered(draw_stacked(curves), form))


def _read(files: list[Path]) -> tuple["Runs", list[str]]:
    from wug.gate.baseline import holds_several_models
    from wug.gate.results import read_results
    from wug.report.tables import by_model

    columns, remarks = [], []
    for path in dict.fromkeys(files):
        results = read_results(path)
        if not results.tests:
            raise WugError("this results file holds no test", Location(path))
        models = by_model(results.tests)
        models = models if holds_several_models(results.tests) else {" + ".join(models): results.tests}
        columns += [(path, model, records) for model, records in models.items()]
        remarks += [f"{path} is from a run that was stopped early."] * (not results.complete)
        remarks += [f"{path}, all cases pooled: {results.gate}"] * bool(results.gate)
    uses = Counter(model for _, model, _ in columns)
    return {model if uses[model] == 1 else f"{model} ({path})": records for path, model, records in columns}, remarks


def _unlike(runs: "Runs") -> Iterator[str]:
    """The tests whose columns do not measure the same thing."""
    from wug.report.tables import by_test

    for name, records in by_test(runs).items():
        ran = [record for record in records if record.rate is not None]
        if any((each.kind, each.options) != (ran[0].kind, ran[0].options) for each in ran):
            yield f"{name}: the scoring options differ between the runs."
        elif len({each.digest for each in ran if not each.quick}) > 1:
            yield f"{name}: the cases differ between the runs."
