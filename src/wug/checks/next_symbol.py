"""`kind: next_symbol`: at every step of a string, does a language model know which symbols may come next?"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal

from wug.checks.kind import Finding, kind
from wug.checks.symbols import Draws, Reading, Sizes, Threshold, members_by_size
from wug.core.cases import TOLERANCE, Case, Judgement, outcome_of
from wug.core.errors import WugError
from wug.language.formal.catalogue import LanguageKey
from wug.language.formal.language import END
from wug.language.formal.strings import shown
from wug.models.abilities import Unscorable
from wug.models.model import Model
from wug.models.symbols import THRESHOLD

Step = tuple[float, str]
"""A margin, and what is wrong if it is negative."""


def members(
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    sizes: Sizes,
    by: str | None = None,
    per_size: Draws = 10,
    seed: int,
) -> Iterator[Case]:
    for member, _ in members_by_size(language, by, sizes, per_size, seed):
        yield Case({"member": member}, {name: str(size) for name, size in language.sizes(member).items()})


@kind(expand=members, describe=lambda judgement: judgement.reason or "")
def next_symbol(
    model: Model,
    cases: Sequence[Case],
    *,
    language: LanguageKey,
    method: Literal["threshold", "rank"] = "threshold",
    threshold: Threshold = THRESHOLD,
    among: str | None = None,
    prompt: str = "",
    end: str = ".",
) -> Iterator[Finding]:
    """A string passes only if every step is right.

    By `threshold`, just the legal symbols are likelier than that; by `rank`, each is likelier than any illegal one.
    `among` limits either to some symbols, such as the closing brackets.
    """
    if among is not None and not (among and set(among) <= set(language.alphabet)):
        raise WugError(f"`among` lists symbols of the alphabet {language.alphabet!r}, not {among!r}")
    columns = {symbol: n for n, symbol in enumerate((END, *language.alphabet)) if not among or symbol in set(among)}
    texts = [case.fields["member"] for case in cases]
    for case, text, rows in zip(cases, texts, Reading(model, language, prompt, end).next_logprobs(texts), strict=True):
        if isinstance(rows, Unscorable):
            yield Judgement(case, (text,), "unscorable", reason=rows.reason)
            continue
        steps = {}
        for length, (legal, row) in enumerate(zip(language.next_symbols(text), rows.tolist(), strict=True)):
            good = [(row[n], symbol) for symbol, n in columns.items() if symbol in legal]
            bad = [(row[n], symbol) for symbol, n in columns.items() if symbol not in legal]
            if method == "threshold":
                steps[length] = _by_threshold(good, bad, math.log(threshold))
            elif good and bad:
                steps[length] = min(good)[0] - max(bad)[0], f"puts {_name(max(bad)[1])} above {_name(min(good)[1])}"
        yield _judge(case, text, steps)


def _by_threshold(good: list[tuple[float, str]], bad: list[tuple[float, str]], line: float) -> Step:
    missed = [(logprob - line, f"rules out {_name(symbol)}") for logprob, symbol in good]
    return min(missed + [(line - logprob, f"allows {_name(symbol)}") for logprob, symbol in bad])


def _judge(case: Case, text: str, steps: dict[int, Step]) -> Judgement:
    if not steps:
        return Judgement(case, (text,), "unscorable", reason="no step has both a legal and an illegal symbol to rank")
    margin = min(steps.values())[0]
    faults = (f"after {shown(text[:length])} it {fault}" for length, (own, fault) in steps.items() if own <= TOLERANCE)
    return Judgement(case, (text,), outcome_of(margin), (margin,), margin, reason=next(faults, None))


def _name(symbol: str) -> str:
    return "the end" if symbol == END else repr(symbol)
