"""Word lists and look-up tables."""

from collections.abc import Mapping
from typing import Any

from wug.core.errors import WugError, located
from wug.core.keys import Locate
from wug.reading.rows import as_text

MAX_RANGE = 100_000

Words = dict[str, list[Any] | dict[str, Any]]
"""A list is drawn from; a mapping is looked up in."""


def read_words(given: Any, locate: Locate) -> Words:
    if not isinstance(given, Mapping):
        raise WugError("`words` maps each name to a list of words", locate(()))
    words: Words = {}
    for name, entries in given.items():
        with located(locate((name,))):
            words[name] = _entries(name, as_text(entries))
    return words


def _entries(name: str, given: Any) -> list[Any] | dict[str, Any]:
    if not given:
        raise WugError(f"the word list {name!r} is empty")
    match given:
        case {"range": bounds} if len(given) == 1:
            return _numbers(bounds)
        case {"lexicon": str(source)} if len(given) == 1:
            from wug.language.lexicons import lexicon

            return list(lexicon(source))
        case dict():
            return given
        case list():
            return list({repr(entry): entry for entry in given}.values())
    raise WugError(f"the word list {name!r} must be a list, as in [{given!s:.30}]")


def _numbers(bounds: Any) -> list[str]:
    try:
        first, last, step = map(int, [*bounds, 1] if len(bounds) == 2 else bounds)
        count = len(numbers := range(first, last + (1 if step > 0 else -1), step))
    except (OverflowError, TypeError, ValueError):
        count = 0
    if not (isinstance(bounds, list) and 0 < count <= MAX_RANGE):
        raise WugError(f"a range is [first, last] or [first, last, step], and holds 1 to {MAX_RANGE:,} whole numbers")
    return list(map(str, numbers))
