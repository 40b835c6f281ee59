"""Word order."""

import re
from random import Random

from wug.language.perturbation import perturbation

SENTENCE = re.compile(r"(?P<words>.*?)(?P<end>[\s.!?…]*)", re.DOTALL)


@perturbation
def shuffle(text: str, rng: Random) -> str | None:
    """Put the words in a random order.

    Final punctuation stays at the end, and a capital that only marks the start stays at the start, so that neither
    gives the original away.
    """
    sentence = SENTENCE.fullmatch(text)
    assert sentence
    words = sentence["words"].split()
    if len(words) < 2:
        return None
    capitalised = words[0][0].isupper()
    if words[0].istitle() and words[0] != "I" and words[0] not in words[1:]:
        words[0] = words[0].lower()
    shuffled = rng.sample(words, len(words))
    if shuffled == words:
        return None
    if capitalised:
        shuffled[0] = shuffled[0][0].upper() + shuffled[0][1:]
    return " ".join(shuffled) + sentence["end"]
