"""A row of a table, or of a test's `cases`."""

from collections.abc import Mapping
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


def as_text(value: Any) -> Any:
    """Python's values in the form that YAML's have: text, in lists and mappings."""
    if isinstance(value, str) or value is None:
        return value
    if isinstance(value, Mapping):
        return {str(key): as_text(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [as_text(each) for each in value]
    return str(value).lower() if isinstance(value, bool) else str(value)
