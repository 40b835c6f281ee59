"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

terminal: TextIO | None = None
"""Where bars go in place of stderr, which pytest captures."""


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with each amount of work done."""
    stream = terminal or sys.stderr
    if not stream.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, file=stream, delay=2, leave=False, unit="", position=1) as bar:
        yield bar.update
