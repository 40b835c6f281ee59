"""Ways to damage the distant part of a context (Khandelwal et al. 2018)."""

import re
import string
from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple

from wug.language.treebank import Sentence

Ablation = Literal["truncate", "shuffle", "reverse", "replace", "drop", "drop_target", "replace_target"]


class Unit(NamedTuple):
    """A stretch of text between spaces."""

    text: str
    tags: frozenset[str] = frozenset()
    """The parts of speech of the words in it, where a treebank gives them."""

    @property
    def word(self) -> str:
        return self.text.strip(string.punctuation + "“”‘’«»…").lower()


def units_of_text(text: str) -> list[Unit]:
    return list(map(Unit, text.split()))


def units_of_treebank(sentences: Iterable[Sentence]) -> list[Unit]:
    """The sentences in file order, as one running text."""
    return [
        Unit(match[0], frozenset(word.upos for word in sentence.words if match.start() <= word.span[0] < match.end()))
        for sentence in sentences
        for match in re.finditer(r"\S+", sentence.text)
    ]


def ablated(
    far: Sequence[Unit], how: Ablation, rng: Random, *, target: Unit, drop: Collection[str], others: Sequence[Unit]
) -> list[Unit]:
    """`drop` names words or parts of speech to remove. Replacements are drawn from `others`."""
    match how:
        case "truncate":
            return []
        case "shuffle":
            return rng.sample(far, len(far))
        case "reverse":
            return list(reversed(far))
        case "replace":
            return rng.choices(others, k=len(far))
        case "drop":
            return [unit for unit in far if unit.word not in drop and unit.tags.isdisjoint(drop)]
        case "drop_target":
            return [unit for unit in far if unit.word != target.word]
        case "replace_target":
            unlike = [unit for unit in others if unit.word != target.word] or [Unit("…")]
            return [rng.choice(unlike) if unit.word == target.word else unit for unit in far]


def thinned(far: Sequence[Unit], length: int, rng: Random) -> list[Unit]:
    """The control for dropping: as many words are left, in order, but chosen at random."""
    return [far[place] for place in sorted(rng.sample(range(len(far)), length))]
