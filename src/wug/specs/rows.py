"""A row of `cases`, and how its fields are named."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from wug.core.errors import Location


class Row(NamedTuple):
    fields: dict[str, Any]
    path: Path
    line: int | None
    from_file: bool = False

    @property
    def location(self) -> Location:
        return Location(self.path, self.line)


def loosely(name: str) -> str:
    """A header as anyone might type it: `Good Sentence ` is `good_sentence`."""
    return re.sub(r"[\s_-]+", "_", name.strip()).casefold()
