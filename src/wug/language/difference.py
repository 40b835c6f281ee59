"""Where texts differ, in whole words."""

import itertools
import re
from collections.abc import Sequence

WORD = re.compile(r"\w+(?:['’-]\w+)*|\S")
WORD_AND_PUNCTUATION = re.compile(r"\S+")


def differing_spans(texts: Sequence[str], *, with_punctuation: bool = False) -> list[tuple[int, int]]:
    """In each text, the characters from the first word that differs to the last.

    Where one text merely lacks words, the span takes in the next word too, so that each has something to score.
    """
    found = [list((WORD_AND_PUNCTUATION if with_punctuation else WORD).finditer(text)) for text in texts]
    words = [[match[0] for match in matches] for matches in found]
    shortest = min(map(len, words))
    if not shortest:
        return [(0, len(text)) for text in texts]
    start = min(_alike(words), shortest - 1)
    after = min(_alike([each[::-1] for each in words]), shortest - start - 1)
    return [(matches[start].start(), matches[-1 - after].end()) for matches in found]


def bracketed(one: str, other: str, sign: str) -> str:
    """`The keys [are] < [is] here.`"""
    (start, stop), (other_start, other_stop) = differing_spans([one, other])
    end = one[stop:]
    contrast = f"[{one[start:stop]}] {sign} [{other[other_start:other_stop]}]"
    alike = one[:start] == other[:other_start] and end == other[other_stop:]
    return one[:start] + contrast + end if alike else f"[{one}] {sign} [{other}]"


def _alike(words: Sequence[Sequence[str]]) -> int:
    columns = zip(*words, strict=False)
    return sum(1 for _ in itertools.takewhile(lambda column: len(set(column)) == 1, columns))
