"""Cases as rows to train on, with words and whole tests held out (McCoy, Pavlick & Linzen 2019)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from wug.checks.expectation import Expectation
from wug.checks.label import NON_ENTAILMENT
from wug.core.cases import Case
from wug.core.errors import WugError, unknown
from wug.language.holdout import held_out

Row = dict[str, Any]
Drawn = Sequence[tuple[Expectation, Sequence[Case]]]

FRUITLESS_DRAWS = 5


def cases_of(test: Expectation, count: int | None, seed: int) -> list[Case]:
    """The test's own cases; or `count` different ones, drawn with one seed after another, if it has so many."""
    if count is None:
        return test.cases(seed)[0]
    found: dict[str, Case] = {}
    fruitless = 0
    while len(found) < count and fruitless < FRUITLESS_DRAWS:
        fresh = {key: case for case in test.cases(seed)[0] if (key := repr(case.fields)) not in found}
        # A draw is ordered by template, so a part of it is spread over the whole.
        wanted, keys = min(len(fresh), count - len(found)), list(fresh)
        found |= {key: fresh[key] for key in (keys[place * len(keys) // wanted] for place in range(wanted))}
        seed, fruitless = seed + 1, 0 if fresh else fruitless + 1
    return list(found.values())


def row_of(test: Expectation, case: Case, non_entailment: str | None) -> Row:
    """The fields have the names that a spec reads, so an exported file serves as `cases` too."""
    row = dict(case.fields)
    if non_entailment and "label" in row:
        row["label"] = [non_entailment if label in NON_ENTAILMENT else label for label in row["label"]]
    row |= {name: value[0] for name, value in row.items() if isinstance(value, list | tuple) and len(value) == 1}
    return row | {"test": test.id}


def divide(
    drawn: Drawn, lists: Sequence[str], titles: Sequence[str], share: float, seed: int
) -> Iterator[tuple[Expectation, Case, str | None]]:
    """Each case, with why it is held out: `test`, `words`, or None if it may be trained on."""
    vocabulary: dict[str, set[str]] = defaultdict(set)
    for name, word in (each for _, cases in drawn for case in cases for each in _words(case)):
        vocabulary[name].add(word)
    for name in set(lists) - vocabulary.keys():
        raise unknown("word list", name, vocabulary)
    for pattern in titles:
        if not any(_matches(test, pattern) for test, _ in drawn):
            raise unknown("test", pattern, [test.title for test, _ in drawn])
    withheld = {(name, word) for name in lists for word in held_out(vocabulary[name], share, seed)}

    def reason(test: Expectation, case: Case) -> str | None:
        if any(_matches(test, pattern) for pattern in titles):
            return "test"
        return None if withheld.isdisjoint(_words(case)) else "words"

    divided = [(test, case, reason(test, case)) for test, cases in drawn for case in cases]
    kept_back = {repr(case.fields) for _, case, why in divided if why}
    # Two tests may make the same case.
    divided = [(test, case, why) for test, case, why in divided if why or repr(case.fields) not in kept_back]
    if all(why for *_, why in divided):
        raise WugError("every case is held out, so none is left to train on")
    yield from divided


def _words(case: Case) -> Iterator[tuple[str, str]]:
    """Each drawn word with the name of its list: `noun` for both `noun` and `noun2`."""
    return ((re.sub(r"\d+$", "", slot), case.slots[slot]) for slot in case.shared if slot in case.slots)


def _matches(test: Expectation, pattern: str) -> bool:
    return pattern in (test.title, test.id) or fnmatchcase(test.title, pattern)
