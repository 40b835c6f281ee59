"""`wug train`."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wug.lab.config import MAX_LAYERS, MAX_WIDTH

if TYPE_CHECKING:
    from wug.lab.config import Record

SECONDS_BETWEEN_LINES = 3


def command(
    cell: Annotated[str, Argument(metavar="CELL", help="srn, irnn, gru, lstm or transformer; cnn for a classifier.")],
    task: Annotated[
        str,
        Option(
            help="A language (anbn, dyck2, tomita3, regex:PATTERN, FILE.yaml, ...), a corpus (FILE.txt),"
            " a task on --data (text, classification, number, grammaticality, autoencoder),"
            " or one on digits (copy, reverse, sort, interleave)."
        ),
    ],
    out: Annotated[Path, Option(help="The folder to write, for --model.")],
    seed: Annotated[int, Option(min=0, max=2**32)] = 0,
    data: Annotated[Path | None, Option(help="The file or glob that the task learns from.")] = None,
    objective: Annotated[
        str | None, Option("--as", help="acceptor or lm. Default: acceptor for a regular language, else lm.")
    ] = None,
    max_length: Annotated[int | None, Option(min=1, max=1000, help="The most symbols or words in an example.")] = None,
    examples: Annotated[int | None, Option(min=1, max=1_000_000, help="How many examples to draw.")] = None,
    hidden: Annotated[int | None, Option(min=1, max=MAX_WIDTH, help="Units in each layer.")] = None,
    layers: Annotated[int, Option(min=1, max=MAX_LAYERS)] = 1,
    steps: Annotated[int | None, Option(min=1, help="Stop after this many steps, converged or not.")] = None,
) -> None:
    """Train a small network, and save it for `pytest --model=OUT`."""
    from wug.lab.lesson import Request
    from wug.lab.storage import refuse_to_overwrite, save
    from wug.lab.training import train

    refuse_to_overwrite(out)
    started = shown = time.monotonic()

    def show(record: "Record", most_steps: int) -> None:
        nonlocal shown
        if shown == started or time.monotonic() - shown > SECONDS_BETWEEN_LINES:
            shown = time.monotonic()
            print(f"step {record.steps:,} of at most {most_steps:,}: {_standing(record)}", file=sys.stderr, flush=True)

    network = train(Request(cell, task, seed, data, objective, max_length, examples, hidden, layers, steps), show)
    save(network, out)
    record = network.config.training
    assert record
    ending = "converged" if record.converged else "did not converge"
    print(
        f"{cell} on {task} {ending} in {record.steps:,} steps ({time.monotonic() - started:.0f} s): {_standing(record)}"
    )
    print(f"Saved to {out}. Its longest training example had {record.longest} tokens.")
    if not record.converged:
        print("A failing test may only reflect that. Try more --steps, more --hidden units or another --seed.")


def _standing(record: "Record") -> str:
    return f"validation loss {record.loss:.2g}, accuracy {int(record.accuracy * 1000) / 1000:.1%}"
