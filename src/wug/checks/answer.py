"""The generated or extracted answer matches."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement
from wug.core.errors import WugError
from wug.core.keys import Count, Many
from wug.models.abilities import Completion, Prompt, Unscorable
from wug.models.model import Model
from wug.models.task_abilities import Extract, extracts_for

Match = Literal["start", "exact", "contains", "regex", "verbatim"]

WORD = re.compile(r"(?<!\w)-?\d+(?:[.,]\d+)*(?!\w)|\w+(?:['’]\w+)*")
ARTICLES = {"a", "an", "the"}


@kind(
    ("prompt", "answer", "wrong?"),
    ("question", "context", "answer", "wrong?"),
    types={"answer": Many[str], "wrong": Many[str]},
)
def answer(
    model: Model, cases: Sequence[Case], *, match: Match | None = None, max_tokens: Count = 16, chat: bool = True
) -> Iterator[Judgement]:
    """The greedy reply, or the extracted span, matches one of the answers and holds nothing that is `wrong`."""
    inputs = [
        tuple(case.fields[name] for name in ("prompt", "question", "context") if name in case.fields) for case in cases
    ]
    prompts = [Prompt(each[0], max_tokens, chat) for each in inputs if len(each) == 1]
    questions = [each for each in inputs if len(each) == 2]
    replies, extracts = (
        model.complete(prompts) if prompts else iter(()),
        extracts_for(model, questions) if questions else iter(()),
    )
    for case, given in zip(cases, inputs, strict=True):
        reply: Completion | Extract | Unscorable = next(replies) if len(given) == 1 else next(extracts)
        expected = " or ".join(case.fields["answer"])
        if isinstance(reply, Unscorable):
            yield Judgement(case, given, "unscorable", expected=expected, reason=reply.reason)
            continue
        if isinstance(reply, Extract) and match in (None, "exact"):
            right = answer_words(reply.text) in map(answer_words, case.fields["answer"])
        else:
            right = any(matches(reply.text, each, match or "start") for each in case.fields["answer"])
        wrong = any(matches(reply.text, each, "contains") for each in case.fields.get("wrong", ()) if each.strip())
        yield Judgement(case, given, "pass" if right and not wrong else "fail", predicted=reply.text, expected=expected)


def matches(reply: str, answer: str, match: Match) -> bool:
    """Words are compared whole, without case or punctuation, so `1` matches neither `12` nor `1.5`."""
    if not answer.strip():
        raise WugError("an empty answer would match anything")
    if match == "verbatim":
        return reply.strip() == answer.strip()
    if match == "regex":
        try:
            return re.search(answer, reply) is not None
        except re.error as error:
            raise WugError(f"{answer!r} is not a regular expression: {error}") from None
    wanted = words_of(answer)
    given = words_of(reply) if WORD.search(answer) else re.findall(r"\S", reply)
    if match == "exact":
        return given == wanted
    starts = range(len(given)) if match == "contains" else [0]
    return any(given[start : start + len(wanted)] == wanted for start in starts)


def words_of(text: str) -> list[str]:
    """A text without words, such as an emoji, is taken by its characters."""
    return WORD.findall(text.casefold()) or re.findall(r"\S", text)


def answer_words(text: str) -> list[str]:
    """As in SQuAD's exact match, articles do not count."""
    words = words_of(text)
    return [word for word in words if word not in ARTICLES] or words
