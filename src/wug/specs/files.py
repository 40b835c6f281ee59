"""Spec files: the keys that their tests share, and the word lists that they include."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from wug.checks.expectation import Expectation, Rules
from wug.core.errors import Location, WugError, located
from wug.core.keys import KeyPath, Keys, Many, listed, resolve, validate
from wug.reading.document import Document
from wug.specs.compiler import compile_test
from wug.specs.words import Words, read_words

SUFFIXES = (".yaml", ".yml")


class WordFile(Keys):
    about: str = ""
    source: str = ""
    words: Any = None
    include: Many[str] | None = None


class SpecFile(WordFile, Rules):
    """Every rule given here is the default for the file's tests."""

    capability: str | None = None
    sample: Any = None
    tests: Many[dict[str, Any]]


def load_spec(path: Path) -> list[Expectation]:
    """The tests of one file. A file of word lists has none."""
    document = Document(path)
    if not isinstance(document.data, dict) or not document.data:
        raise WugError("a spec is a mapping with `tests`, or a file of `words`", Location(path, 1))
    if "words" in document.data and document.data.keys() <= WordFile.model_fields.keys():
        _words(document, ())
        return []
    spec = validate(SpecFile, document.data, document.locate)
    shared = {name: value for name, value in document.data.items() if name in (*Rules.model_fields, "sample")}
    words, tests = _words(document, ()), []
    for index, own in enumerate(spec.tests):
        marks = [*(spec.marks or ()), *listed(own.get("marks", []))]
        given = own | ({"marks": marks} if marks else {})
        locate = partial(_locate_in_test, document, index)
        tests += compile_test(given, locate, capability=spec.capability or path.stem, words=words, defaults=shared)
    refuse_duplicates((test.id, test.location) for test in tests)
    return tests


def spec_files(paths: Iterable[Path]) -> Iterator[Path]:
    """The named files, and the specs in the named folders."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        found = (each for each in path.rglob("*") if each.suffix.lower() in SUFFIXES and each.is_file())
        yield from sorted(each for each in found if not any(part[0] == "." for part in each.relative_to(path).parts))


def refuse_duplicates(tests: Iterable[tuple[str, Location]]) -> None:
    seen: dict[str, Location] = {}
    for name, location in tests:
        if name in seen:
            raise WugError(f"the test {name!r} is already defined at {seen[name]}; rename one", location)
        seen[name] = location


def _locate_in_test(document: Document, index: int, keys: KeyPath) -> Location:
    return document.locate(("tests", index, *keys))


def _words(document: Document, including: tuple[Path, ...]) -> Words:
    words: Words = {}
    origins: dict[str, Path] = {}
    own = read_words(document.data.get("words", {}), lambda keys: document.locate(("words", *keys)))
    with located(document.locate(("include",))):
        for name in listed(document.data.get("include", [])):
            path = resolve(name, document.path.parent).resolve()
            if not path.is_file() or path in including:
                raise WugError(f"{name} includes itself" if path in including else f"there is no file {Location(path)}")
            other = Document(path)
            if not isinstance(other.data, dict) or "words" not in other.data:
                raise WugError(f"{name} has no `words` to include")
            for word, entries in _words(other, (*including, path)).items():
                if word not in own and words.setdefault(word, entries) != entries:
                    raise WugError(f"both {origins[word].name} and {path.name} define the words {word!r}")
                origins[word] = path
    return words | own
