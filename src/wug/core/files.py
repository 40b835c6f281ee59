"""Reading and writing the user's files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wug.core.errors import Location, WugError


def read_text(path: Path, encoding: str = "utf-8-sig", *, hint: str = "save it as UTF-8") -> str:
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = error.object[: error.start].count(b"\n") + 1 if isinstance(error, UnicodeDecodeError) else None
        raise WugError(f"this is not {encoding.removesuffix('-sig')} text; {hint}", Location(path, line)) from None
    except LookupError:
        raise WugError(f"unknown encoding {encoding!r}") from None
    except OSError as error:
        raise WugError(f"cannot read this file: {error.strerror}", Location(path)) from None
    if "\0" in text:
        raise WugError(f"this file has NUL bytes, as UTF-16 text does; {hint}", Location(path))
    return text


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file so that, whenever the process dies, it holds all of its old content or all of the new."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise WugError(f"cannot write this file: {error.strerror}", Location(path)) from None
