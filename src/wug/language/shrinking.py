"""Making a counterexample smaller, in batches, in ways that Hypothesis cannot see.

Hypothesis shrinks choices, such as "the seventh letter", which mean something else in a shorter text. Here the words
that the edits made are kept, and what surrounds them shrinks.
"""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from random import Random
from typing import Any, NamedTuple

from wug.language.perturbation import Perturb

MAX_ROUNDS = 100
BATCH = 64
MAX_CANDIDATES = 512
"""For one way of shrinking, in one round."""
MAX_SOURCES = 16
ATTEMPTS = 1000
"""To make the same edit again. They cost no call to the model."""


class Trial(NamedTuple):
    source: Any
    """Whatever else belongs with the text, such as its case."""
    original: str
    changed: str
    edits: int = 0

    @property
    def size(self) -> tuple[int, int]:
        return self.edits, len(self.original)


def shrink(
    failing: Trial,
    fail: Callable[[Sequence[Trial]], Sequence[bool]],
    sources: Sequence[Trial],
    perturb: Perturb | None,
    *,
    drop_words: bool,
) -> Trial:
    """The smallest failing trial that can be reached from this one. `sources` are unedited, and shortest first."""
    for _ in range(MAX_ROUNDS):
        ways = [_edited_again(failing, sources, perturb), _with_fewer_words(failing) if drop_words else iter(())]
        smaller = next(filter(None, (_smallest_failing(way, failing, fail) for way in ways)), None)
        if smaller is None:
            break
        failing = smaller
    return failing


def _smallest_failing(
    candidates: Iterator[Trial], best: Trial, fail: Callable[[Sequence[Trial]], Sequence[bool]]
) -> Trial | None:
    smaller = itertools.islice((each for each in candidates if each.size < best.size), MAX_CANDIDATES)
    ranked = sorted(smaller, key=lambda each: each.size)
    for start in range(0, len(ranked), BATCH):
        batch = ranked[start : start + BATCH]
        if found := next(itertools.compress(batch, fail(batch)), None):
            return found
    return None


def _edited_again(failing: Trial, sources: Sequence[Trial], perturb: Perturb | None) -> Iterator[Trial]:
    """This text and shorter ones, with no more edits, and only such as make the same words."""
    own = failing._replace(changed=failing.original, edits=0)
    yield own
    if not (perturb and failing.edits):
        yield from sources
        return
    old, new = _words(failing.original), _words(failing.changed)
    lost, made = old - new, new - old
    alike = (each for each in sources if each.size < own.size and (not lost or lost & _words(each.original)))
    for source in [own, *itertools.islice(alike, MAX_SOURCES)]:
        allowed, reached = made | _words(source.original), [source.original]
        for edits in range(1, failing.edits + 1):
            rng = Random(edits)
            attempts = (perturb.apply(text, rng) for text in reached for _ in range(ATTEMPTS))
            kept = (text for text in dict.fromkeys(attempts) if text and _words(text) <= allowed)
            reached = [text for text in kept if text != source.original][:MAX_SOURCES]
            yield from (source._replace(changed=text, edits=edits) for text in reached)


def _with_fewer_words(failing: Trial) -> Iterator[Trial]:
    """Without a run of words that no edit touched: long runs first."""
    old, new = (re.findall(r"\s*\S+|\s+", text) for text in (failing.original, failing.changed))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    lengths = {block.size for block in blocks} | {2**power for power in range(len(old).bit_length())}
    for length in sorted(lengths - {0}, reverse=True):
        for at, new_at, size in blocks:
            for offset in range(0, size - length + 1, length):
                original, changed = _without(old, at + offset, length), _without(new, new_at + offset, length)
                if original.strip() and (original != changed) == bool(failing.edits):
                    yield failing._replace(original=original, changed=changed)


def _without(words: list[str], start: int, length: int) -> str:
    rest = "".join(words[:start] + words[start + length :])
    return rest if start else rest.removeprefix(" ")


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
