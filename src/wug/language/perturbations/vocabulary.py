"""One word for another: synonyms, antonyms, spellings, and your own table."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Annotated

from pydantic import Field

from wug.core.keys import Many
from wug.language.editing import WORD, any_of, cased_like, replace_words
from wug.language.lexicons import read
from wug.language.perturbation import perturbation

Phrase = Annotated[str, Field(min_length=1)]


@perturbation
def replace(text: str, rng: Random, *, words: Annotated[dict[Phrase, Many[str]], Field(min_length=1)]) -> str | None:
    """Replace one of `words`, in any letter case, with its value or one of its values."""
    return _replace_one(text, rng, {old.lower(): new for old, new in words.items()})


@perturbation
def synonym(text: str, rng: Random) -> str | None:
    """Replace one common adjective or adverb with one that means the same."""
    groups = read("relations")["synonyms"]
    return _replace_one(text, rng, {word: sorted(set(group) - {word}) for group in groups for word in group})


@perturbation
def antonym(text: str, rng: Random) -> str | None:
    """Replace one common adjective or adverb with its opposite."""
    pairs = read("relations")["antonyms"].items()
    return _replace_one(text, rng, {word: [opposite] for pair in pairs for word, opposite in (pair, pair[::-1])})


@perturbation
def british(text: str, rng: Random) -> str | None:
    """*Color* becomes *colour*, and *realize* becomes *realise*."""
    return _respell(text, _british_spellings())


@perturbation
def american(text: str, rng: Random) -> str | None:
    """*Colour* becomes *color*, and *realise* becomes *realize*."""
    return _respell(text, _american_spellings())


def _replace_one(text: str, rng: Random, table: Mapping[str, Sequence[str]]) -> str | None:
    if not (matches := [match for match in any_of(tuple(table)).finditer(text) if match[0].lower() in table]):
        return None
    return replace_words(text, [rng.choice(matches)], lambda old: cased_like(old, rng.choice(table[old.lower()])))


def _respell(text: str, table: Mapping[str, str]) -> str:
    matches = (word for word in WORD.finditer(text) if word[0].lower() in table)
    return replace_words(text, matches, lambda old: cased_like(old, table[old.lower()]))


@cache
def _british_spellings() -> dict[str, str]:
    return {
        american + ending: british + ending
        for family in read("relations")["spelling"]
        for american, british in family["stems"].items()
        for ending in family["endings"]
    }


@cache
def _american_spellings() -> dict[str, str]:
    same = read("relations")["same_in_america"]
    return {british: american for american, british in _british_spellings().items() if british not in same}
