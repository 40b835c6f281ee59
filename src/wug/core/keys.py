"""Keys of a spec: their types, and validation that speaks in the spec's own terms.

Every YAML scalar arrives as text, so that `no` and `007` stay words. These types turn text into numbers and flags.
"""

import glob
import inspect
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_type_hints

import pydantic
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from wug.core.errors import Location, Unsuitable, WugError, located, unknown

T = TypeVar("T")
K = TypeVar("K", bound=BaseModel)
KeyPath = tuple[str | int, ...]
Locate = Callable[[KeyPath], Location]


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


def listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def loosely(name: str) -> str:
    """A header as anyone might type it: `Good Sentence ` is `good_sentence`."""
    return re.sub(r"[\s_-]+", "_", name.strip()).casefold()


def resolve(path: Path | str, folder: Path) -> Path:
    """A path as a spec means it: relative to the spec, with `$NAME` taken from the environment."""
    for name in re.findall(r"\$\{?([A-Z_][A-Z0-9_]*)", str(path)):
        if not os.environ.get(name):
            raise Unsuitable(f"needs data: set the environment variable {name}")
    return folder / Path(os.path.expandvars(path)).expanduser()


def matching_files(pattern: Path) -> list[Path]:
    found = [pattern] if pattern.is_file() else sorted(map(Path, glob.glob(str(pattern), recursive=True)))  # noqa: PTH207
    if files := [path for path in found if path.is_file()]:
        return files
    raise WugError(f"no file matches {Location(pattern)}")


def _beside_the_spec(path: Path, info: ValidationInfo) -> Path:
    return resolve(path, (info.context or {}).get("folder", Path.cwd()))


Many = Annotated[list[T], BeforeValidator(listed), Field(min_length=1)]
"""One value or a list of them."""
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]
DataPath = Annotated[Path, AfterValidator(_beside_the_spec)]
"""A file or glob, for `matching_files`."""


def keys_of(function: Callable[..., object], *, without: tuple[str, ...] = ()) -> type[Keys]:
    """The keyword-only parameters of a function, as the keys that a spec may give it."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        name: (hints.get(name, Any), ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY and name not in without
    }
    return pydantic.create_model(function.__name__, __base__=Keys, **fields)


def validate(keys: type[K], given: Mapping[str, Any], locate: Locate | None = None) -> K:
    """Check `given`, raising one located error for its first fault."""
    folder = locate(()).path.parent if locate else Path.cwd()
    for name in given:
        if name not in keys.model_fields:
            raise unknown("key", name, keys.model_fields, locate((name,)) if locate else None)
    try:
        return keys.model_validate(given, context={"folder": folder})
    except WugError:
        # pydantic does not say whose validator raised it, so each key is tried alone.
        for name, value in given.items():
            with located(locate((name,)) if locate else None), suppress(pydantic.ValidationError):
                keys.model_validate({name: value}, context={"folder": folder})
        raise
    except pydantic.ValidationError as error:
        fault = max(error.errors(), key=lambda fault: fault["type"] == "extra_forbidden")
        location = locate(fault["loc"]) if locate else None
        name = ".".join(part for part in fault["loc"] if isinstance(part, str) and "[" not in part)
        if fault["type"] == "missing":
            raise WugError(f"the key {name!r} is missing", location) from None
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise WugError(f"{name}: {cause} (got {fault['input']!r:.80})", location) from None
