"""Names, places, numbers and gender. Every mention of one changes alike."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

from wug.language.editing import LETTER, WORD, any_of, cased_like, replace_words
from wug.language.lexicons import lexicon, read
from wug.language.perturbation import perturbation
from wug.language.tagger import parse

LONGEST_LIST = 100_000
WHOLE_NUMBER = re.compile(rf"(?<!{LETTER})(?<![@#/])(?<!\d[.,:-])[1-9][0-9]{{0,14}}(?!{LETTER}|[.,:/-]\d)")


@perturbation
def names(text: str, rng: Random) -> str | None:
    """Change first names to others of the same gender, and surnames to other surnames."""
    shift = rng.randrange(LONGEST_LIST)
    first = _rotated(lexicon("female_names"), shift) | _rotated(lexicon("male_names"), shift)
    return _rename(text, first | _rotated(lexicon("last_names"), shift))


@perturbation
def places(text: str, rng: Random) -> str | None:
    """Change cities to other cities, and countries to other countries."""
    shift = rng.randrange(LONGEST_LIST)
    table = _rotated(lexicon("cities"), shift) | _rotated(lexicon("countries"), shift)
    return replace_words(text, any_of(tuple(table), re.NOFLAG).finditer(text), table.__getitem__)


@perturbation
def nationalities(text: str, rng: Random) -> str | None:
    """Change adjectives of nationality to others."""
    return _rename(text, _rotated(lexicon("nationalities"), rng.randrange(LONGEST_LIST)))


@perturbation
def numbers(text: str, rng: Random) -> str | None:
    """Raise whole numbers by up to about a fifth, keeping their order. Decimals, times, dates, 0 and 1 stay."""
    percent = rng.randint(1, 20)

    def raised(digits: str) -> str:
        # "1 day" would need a plural.
        return digits if digits == "1" else str(int(digits) + 1 + int(digits) * percent // 100)

    return replace_words(text, WHOLE_NUMBER.finditer(text), raised)


@perturbation
def gender(text: str, rng: Random) -> str | None:
    """Exchange masculine and feminine words and first names. *His* and *her* need the tagger."""
    shift = rng.randrange(LONGEST_LIST)
    counterparts = _counterparts()
    words = [match for match in WORD.finditer(text) if match[0].lower() in (*counterparts, "his", "her")]
    opposites = iter([cased_like(word[0], counterparts.get(word[0].lower()) or _pronoun(word)) for word in words])
    swapped = replace_words(text, words, lambda word: next(opposites))

    female, male = lexicon("female_names"), lexicon("male_names")
    pairs = ((female, male), (male, female))
    table = {name: other[(at + shift) % len(other)] for own, other in pairs for at, name in enumerate(own)}
    return _rename(swapped, table)


def _rotated(words: Sequence[str], shift: int) -> dict[str, str]:
    """Each word's stand-in. No word keeps its place and no two get the same one."""
    shift = 1 + shift % (len(words) - 1)
    return dict(zip(words, [*words[shift:], *words[:shift]], strict=True))


def _rename(text: str, table: Mapping[str, str]) -> str:
    """Places are skipped whole, because of San Diego and New Orleans."""
    within = [place.span() for place in any_of(lexicon("cities") + lexicon("countries"), re.NOFLAG).finditer(text)]
    found = (word for word in WORD.finditer(text) if word[0] in table)
    alone = (word for word in found if not any(start <= word.start() < end for start, end in within))
    return replace_words(text, alone, table.__getitem__)


@cache
def _counterparts() -> dict[str, str]:
    feminine: dict[str, str] = read("relations")["masculine_to_feminine"]
    return feminine | {hers: his for his, hers in feminine.items()} | {"him": "her", "hers": "his", "mrs": "mr"}


def _pronoun(word: re.Match[str]) -> str:
    tokens = parse(word.string).char_span(*word.span(), alignment_mode="expand")
    possessive = bool(tokens) and tokens[0].dep_ == "poss"
    if word[0].lower() == "his":
        return "her" if possessive else "hers"
    return "his" if possessive else "him"
