"""The generated answer matches."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement
from wug.core.errors import WugError
from wug.core.keys import Count, Many
from wug.models.abilities import Prompt, Unscorable
from wug.models.model import Model

Match = Literal["start", "exact", "contains", "regex"]

WORD = re.compile(r"(?<!\w)-?\d+(?:[.,]\d+)*(?!\w)|\w+(?:['’]\w+)*")


@kind(("prompt", "answer"), types={"answer": Many[str]})
def answer(
    model: Model, cases: Sequence[Case], *, match: Match = "start", max_tokens: Count = 16, chat: bool = True
) -> Iterator[Judgement]:
    """The model's greedy reply matches one of the answers."""
    replies = model.complete(Prompt(case.fields["prompt"], max_tokens, chat) for case in cases)
    for case, reply in zip(cases, replies, strict=True):
        inputs, expected = (case.fields["prompt"],), " or ".join(case.fields["answer"])
        if isinstance(reply, Unscorable):
            yield Judgement(case, inputs, "unscorable", expected=expected, reason=reply.reason)
        else:
            passes = any(matches(reply.text, each, match) for each in case.fields["answer"])
            yield Judgement(case, inputs, "pass" if passes else "fail", predicted=reply.text, expected=expected)


def matches(reply: str, answer: str, match: Match) -> bool:
    """Words are compared whole, without case or punctuation, so `1` matches neither `12` nor `1.5`."""
    if match == "regex":
        try:
            return re.search(answer, reply) is not None
        except re.error as error:
            raise WugError(f"{answer!r} is not a regular expression: {error}") from None
    if not answer.strip():
        raise WugError("an empty answer would match anything")
    words = WORD.findall if WORD.search(answer) else lambda text: re.findall(r"\S", text)
    given, wanted = words(reply.casefold()), words(answer.casefold())
    if match == "exact":
        return given == wanted
    starts = range(len(given)) if match == "contains" else [0]
    return any(given[start : start + len(wanted)] == wanted for start in starts)
