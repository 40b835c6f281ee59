"""A row of `cases`."""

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
