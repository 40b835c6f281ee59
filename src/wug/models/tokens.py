"""Tokenising a whole string once, and finding its parts by character offsets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wug.core.errors import Unloadable
from wug.models.abilities import UNKNOWN_TOKEN, Passage


class Selection(NamedTuple):
    indices: list[int]
    """The tokens to score."""
    starts: tuple[int, ...]
    """Where each starts in the passage's text."""


def encode(tokenizer: Any, texts: Sequence[Any], *, framed: bool, markup: bool = False) -> list[Any]:
    """Encode texts or pairs, whole and unpadded.

    `framed` adds the tokenizer's special tokens around each. Unless it is `markup`, text that spells a special token
    stays text.
    """
    if not tokenizer.is_fast:
        raise Unloadable(f"{type(tokenizer).__name__} gives no character offsets; use a fast tokenizer")
    backend = tokenizer.backend_tokenizer
    backend.no_padding()
    backend.no_truncation()
    backend.encode_special_tokens = not markup
    return list(backend.encode_batch(texts, add_special_tokens=framed))


def select(encoding: Any, passage: Passage, context: str) -> Selection:
    """The tokens of `context + passage.text` that overlap the text, or its span.

    White space belongs to the word after it. A token that straddles an edge is scored, so none ever counts as zero.
    """
    whole, shift = context + passage.text, len(context)
    low, high = (shift + edge for edge in passage.span or (0, len(passage.text) + 1))
    indices, starts = [], []
    for index, ((start, end), added) in enumerate(zip(encoding.offsets, encoding.special_tokens_mask, strict=True)):
        while whole[start : start + 1].isspace():
            start += 1
        if not added and start < high and (end > low or start >= low):
            indices.append(index)
            starts.append(start - shift if start > shift else 0)
    return Selection(indices, tuple(starts))


def known(ids: Sequence[int], unknown_id: int | None) -> tuple[int, ...]:
    return tuple(UNKNOWN_TOKEN if each == unknown_id else each for each in ids) if unknown_id in ids else tuple(ids)
