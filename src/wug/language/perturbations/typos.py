"""Slips of the finger and of the scanner. Each makes one slip, in letters only."""

import re
import unicodedata
from random import Random

from wug.language.editing import splice
from wug.language.perturbation import perturbation

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# Each row sits half a key to the right of the one above.
NEIGHBOURING_KEYS = {
    key: [
        KEYBOARD[row + down][column + right]
        for down, right in ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0))
        if 0 <= row + down < len(KEYBOARD) and 0 <= column + right < len(KEYBOARD[row + down])
    ]
    for row, keys in enumerate(KEYBOARD)
    for column, key in enumerate(keys)
}
LOOKALIKES = {
    "rn": "m", "cl": "d", "m": "rn", "d": "cl", "w": "vv", "l": "1", "i": "l", "o": "0", "e": "c", "c": "e", "h": "b",
    "u": "v", "g": "9", "s": "5", "O": "0", "I": "l", "S": "5", "B": "8", "Z": "2", "G": "6",
}  # fmt: skip
MISREADABLE = re.compile("|".join(LOOKALIKES))


@perturbation
def typo(text: str, rng: Random) -> str | None:
    """Swap, mistype, drop or double a letter."""
    return rng.choice((swap_letters, keyboard_typo, drop_letter, double_letter))(text, rng)


@perturbation
def swap_letters(text: str, rng: Random) -> str | None:
    """Exchange two neighbouring letters."""
    if not (places := [at for at in _followed_by_a_letter(text) if text[at] != text[at + 1]]):
        return None
    at = rng.choice(places)
    return splice(text, at, at + 2, text[at + 1] + text[at])


@perturbation
def keyboard_typo(text: str, rng: Random) -> str | None:
    """Replace a letter with its neighbour on a QWERTY keyboard."""
    if not (places := [at for at in _letters(text) if text[at].isascii()]):
        return None
    at = rng.choice(places)
    key = rng.choice(NEIGHBOURING_KEYS[text[at].lower()])
    return splice(text, at, at + 1, key.upper() if text[at].isupper() else key)


@perturbation
def drop_letter(text: str, rng: Random) -> str | None:
    """Leave out a letter, though never the first of a word."""
    if not (places := _followed_by_a_letter(text)):
        return None
    at = rng.choice(places) + 1
    return splice(text, at, at + 1, "")


@perturbation
def double_letter(text: str, rng: Random) -> str | None:
    """Type a letter twice."""
    if not (places := _letters(text)):
        return None
    at = rng.choice(places)
    return splice(text, at, at, text[at])


@perturbation
def ocr_error(text: str, rng: Random) -> str | None:
    """Misread a letter as one that looks like it: *rn* as *m*, *l* as *1*."""
    letters = set(_letters(text))
    if not (matches := [match for match in MISREADABLE.finditer(text) if match.end() - 1 in letters]):
        return None
    match = rng.choice(matches)
    return splice(text, *match.span(), LOOKALIKES[match[0]])


def _letters(text: str) -> list[int]:
    """Where the letters are that carry no combining mark, which an edit would pass to another letter."""
    following = f"{text[1:]} "
    return [at for at, letter in enumerate(text) if letter.isalpha() and unicodedata.category(following[at])[0] != "M"]


def _followed_by_a_letter(text: str) -> list[int]:
    letters = _letters(text)
    return sorted(set(letters) & {at - 1 for at in letters})
