"""Letter case, punctuation, white space and accents: the words stay the same."""

import re
import unicodedata
from collections.abc import Callable
from random import Random

from wug.language.editing import splice
from wug.language.perturbation import perturbation

FINAL_MARKS = ".!…。！"
CLAUSE_MARKS = ".,;:!?…"
SPACES = ("  ", "\t", "\n", "\u00a0")
ACCENTED = {"a": "áàâä", "e": "éèêë", "i": "íìîï", "o": "óòôö", "u": "úùûü", "n": "ñ", "c": "ç"}


@perturbation
def lowercase(text: str, rng: Random) -> str | None:
    """Write everything in lower case."""
    return _recase(text, str.lower)


@perturbation
def uppercase(text: str, rng: Random) -> str | None:
    """Write everything in capitals."""
    return _recase(text, str.upper)


@perturbation
def titlecase(text: str, rng: Random) -> str | None:
    """Start each word with a capital."""
    return _recase(text, lambda word: word[0].title() + word[1:])


@perturbation
def random_case(text: str, rng: Random) -> str | None:
    """Write each word in lower case, in capitals or capitalised."""
    return _recase(text, lambda word: rng.choice((str.lower, str.upper, str.capitalize))(word))


@perturbation
def punctuation(text: str, rng: Random) -> str | None:
    """Take away a final full stop or exclamation mark, or add a full stop. A question stays a question."""
    body = text.rstrip()
    if body[-1:].isalnum():
        return splice(text, len(body), len(body), ".")
    return splice(text, len(body.rstrip(FINAL_MARKS)), len(body), "")


@perturbation
def strip_punctuation(text: str, rng: Random) -> str | None:
    """Take away the punctuation that ends words, and leave that within them, as in *3.5*."""
    return re.sub(r"\S+", lambda word: word[0].rstrip(CLAUSE_MARKS) or word[0], text)


@perturbation
def whitespace(text: str, rng: Random) -> str | None:
    """Make one space a double space, a tab, a line break or a no-break space, or add a space at either end."""
    gaps = [gap.span() for gap in re.finditer(r"\s+", text)]
    start, end = rng.choice([*gaps, (0, 0), (len(text), len(text))])
    return splice(text, start, end, rng.choice(SPACES) if start < end else " ")


@perturbation
def strip_accents(text: str, rng: Random) -> str | None:
    """Take the accents off Latin letters. In other scripts such marks make another letter, so they stay."""
    return re.sub(r"(?<=[A-Za-z])[\u0300-\u036f]+", "", "".join(map(_base_letter, text)))


@perturbation
def add_accent(text: str, rng: Random) -> str | None:
    """Put an accent on one letter."""
    if not (places := [at for at, letter in enumerate(text) if letter in ACCENTED]):
        return None
    at = rng.choice(places)
    return splice(text, at, at + 1, rng.choice(ACCENTED[text[at]]))


def _recase(text: str, change: Callable[[str], str]) -> str:
    def recased(word: re.Match[str]) -> str:
        # Turkish dotless ı would come back from a capital as another letter.
        changed = change(word[0])
        return changed if changed.casefold() == word[0].casefold() else word[0]

    return re.sub(r"\S+", recased, text)


def _base_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return parts[0] if len(parts) > 1 and parts[0].isascii() and parts[0].isalpha() else letter
