"""What a study reports, and where it finds public data."""

import os
from pathlib import Path
from typing import NamedTuple

from wug.core.errors import Unsuitable


class Row(NamedTuple):
    study: str
    measure: str
    published: str
    measured: str
    holds: bool


def reference_data() -> Path:
    if folder := os.environ.get("WUG_REFERENCE_DATA"):
        return Path(folder).resolve()
    raise Unsuitable("needs public data: set WUG_REFERENCE_DATA")
