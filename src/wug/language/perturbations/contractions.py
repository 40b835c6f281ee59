"""English contractions, both ways, wherever the result is grammatical and means the same."""

import re
from collections.abc import Mapping
from random import Random

from wug.language.editing import any_of, cased_like
from wug.language.perturbation import perturbation

REGULAR = "is are was were do does did has have had could should would must need"
NEGATIVES = {f"{verb} not": f"{verb}n't" for verb in REGULAR.split()} | {"cannot": "can't", "will not": "won't"}
CLITICS = {
    f"{subject} {verb}": f"{subject}'{clitic}"
    for verb, clitic, subjects in [
        ("am", "m", "I"),
        ("are", "re", "you we they"),
        ("is", "s", "he she it that there"),
        ("will", "ll", "I you he she it we they"),
        ("have", "ve", "I you we they"),
    ]
    for subject in subjects.split()
}
CONTRACTED = {long.lower(): short for long, short in (NEGATIVES | CLITICS).items()}
EXPANDED = {short.lower().replace("'", mark): long for long, short in (NEGATIVES | CLITICS).items() for mark in "'’"}

NEXT_WORD = re.compile(r" +(\w+)")
SUBJECTS = {"i", "you", "he", "she", "it", "we", "they", "there"}
# After these, 's is "is" and not "has"; and "have" is an auxiliary and not "own".
AFTER_IS = {"a", "an", "the", "my", "your", "his", "her", "our", "their", "very", "so", "too", "quite"}
AFTER_HAVE = {"been", "got", "had", "seen", "never", "already", "always", "ever"}
# In "both of you are" and "you and I are", the pronoun is not the whole subject.
WITHIN_A_PHRASE = re.compile(r"\b(of|for|to|with|in|on|about|like|from|and|or) \Z", re.IGNORECASE)


@perturbation
def contract(text: str, rng: Random) -> str | None:
    """*It is not* becomes *it's not*, and *do not* becomes *don't*."""

    def fits(match: re.Match[str]) -> bool:
        long, following = match[0].lower(), _next_word(match)
        if long in NEGATIVES:
            return following != "only"
        if not following or WITHIN_A_PHRASE.search(text[max(match.start() - 8, 0) : match.start()]):
            return False
        return following in AFTER_HAVE or not long.endswith(" have")

    return any_of(tuple(CONTRACTED)).sub(lambda match: _swap(match, CONTRACTED) if fits(match) else match[0], text)


@perturbation
def expand(text: str, rng: Random) -> str | None:
    """*Don't* becomes *do not*. An *'s* or *'d* that could stand for two verbs stays."""

    def fits(match: re.Match[str]) -> bool:
        short, following = match[0].lower(), _next_word(match)
        if short.endswith("t"):
            # "Don't you?" would become "Do not you?".
            return following not in SUBJECTS and not re.match(r"[^.!?]{0,200}\?", text[match.end() : match.end() + 201])
        return following in AFTER_IS or not short.endswith("s")

    return any_of(tuple(EXPANDED)).sub(lambda match: _swap(match, EXPANDED) if fits(match) else match[0], text)


def _next_word(match: re.Match[str]) -> str:
    following = NEXT_WORD.match(match.string, match.end())
    return following[1].lower() if following else ""


def _swap(match: re.Match[str], table: Mapping[str, str]) -> str:
    return cased_like(match[0], table[match[0].lower()]) if match[0].lower() in table else match[0]
