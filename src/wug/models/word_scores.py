"""Scores from a left-to-right model whose tokens are words or single symbols."""

from collections.abc import Sequence
from typing import NamedTuple

from wug.models.abilities import NOTHING_TO_SCORE, UNKNOWN_TOKEN, Passage, Score, Unscorable

MAX_TOKENS = 10_000
TOO_LONG = Unscorable(f"longer than {MAX_TOKENS:,} tokens")


class Token(NamedTuple):
    id: int
    start: int
    end: int
    known: bool = True


def score_of(
    passage: Passage, context: Sequence[Token], text: Sequence[Token], logprobs: Sequence[float]
) -> Score | Unscorable:
    """`logprobs` are those of the context's tokens, the text's, and the end."""
    first, last = passage.span or (0, len(passage.text))
    own = list(zip(text, logprobs[len(context) :], strict=False))[0 if passage.bos or context else 1 :]
    scored = [(logprob, token.start) for token, logprob in own if token.start < last and token.end > first]
    scored += [(logprobs[-1], len(passage.text))] * passage.eos
    if not scored:
        return NOTHING_TO_SCORE
    return Score(
        logprobs=tuple(logprob for logprob, _ in scored),
        starts=tuple(start for _, start in scored),
        tokens=tuple(token.id if token.known else UNKNOWN_TOKEN for token in (*context, *text)),
        open_ended=not (passage.eos or passage.whole_words),
    )
