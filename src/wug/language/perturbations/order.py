"""Word order.

Final punctuation stays at the end, and a capital that only marks the start stays at the start, so that neither gives
the original away.
"""

from collections.abc import Callable
from random import Random

from wug.core.keys import Count
from wug.language.lexicons import lexicon
from wug.language.perturbation import perturbation

SENTENCE_END = " \t\r\n.!?…"


@perturbation
def shuffle(text: str, rng: Random) -> str | None:
    """Put the words in a random order."""
    return _reorder(text, lambda words: rng.sample(words, len(words)))


@perturbation
def shuffle_locally(text: str, rng: Random, *, window: Count = 3) -> str | None:
    """Shuffle the words within each run of `window` words."""
    return _reorder(text, lambda words: [word for run in _runs(words, window) for word in rng.sample(run, len(run))])


@perturbation
def shuffle_ngrams(text: str, rng: Random, *, n: Count = 2) -> str | None:
    """Shuffle runs of `n` words, keeping the order within each."""

    def arrange(words: list[str]) -> list[str]:
        runs = _runs(words, n)
        return [word for run in rng.sample(runs, len(runs)) for word in run]

    return _reorder(text, arrange)


@perturbation
def swap_words(text: str, rng: Random) -> str | None:
    """Exchange two neighbouring words."""

    def arrange(words: list[str]) -> list[str]:
        at = rng.randrange(len(words) - 1)
        return [*words[:at], words[at + 1], words[at], *words[at + 2 :]]

    return _reorder(text, arrange)


@perturbation
def reverse(text: str, rng: Random) -> str | None:
    """Put the words in reverse order."""
    return _reorder(text, lambda words: words[::-1])


def _runs(words: list[str], length: int) -> list[list[str]]:
    return [words[start : start + length] for start in range(0, len(words), length)]


def _reorder(text: str, arrange: Callable[[list[str]], list[str]]) -> str | None:
    body = text.rstrip(SENTENCE_END)
    words = body.split()
    if len(words) < 2:
        return None
    first = words[0]
    if first.istitle() and first not in ("I", *words[1:], *lexicon("first_names")):
        words[0] = _with_initial(first, str.lower)
    arranged = arrange(words)
    if arranged == words:
        return None
    if first[0].isupper():
        arranged[0] = _with_initial(arranged[0], str.upper)
    return " ".join(arranged) + text[len(body) :]


def _with_initial(word: str, recase: Callable[[str], str]) -> str:
    changed = recase(word[0]) + word[1:]
    return changed if changed.casefold() == word.casefold() else word
