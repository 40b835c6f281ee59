"""Minimal pairs: the good text must score higher than every bad one."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement, outcome_of
from wug.core.errors import Unsuitable, WugError
from wug.core.figures import Figure, ShadedText
from wug.core.keys import DataPath, Many
from wug.language.corpus import read_corpus
from wug.language.difference import bracketed, differing_spans
from wug.models.abilities import UNKNOWN_TOKEN, Passage, Score, Tokenizing, Unscorable
from wug.models.model import Model

Method = Literal["sentence", "target", "pll", "focus"]


def describe(judgement: Judgement) -> str:
    good, *bads = judgement.inputs[-len(judgement.case.fields["bad"]) - 1 :]
    rival = max(zip(judgement.scores[1:], bads, strict=False), default=(0, bads[0]))[1]
    context: str = judgement.case.fields.get("context", "")
    return context + bracketed(good, rival, {"pass": ">", "fail": "<", "tie": "="}.get(judgement.outcome, "?"))


def surprisal_picture(model: Model, worst: Sequence[Judgement], options: Any) -> Iterator[Figure]:
    lines = []
    for judgement in worst:
        passages = _passages(model, judgement.case, options.method, options.bos, options.eos, options.chat)
        for index, (passage, score) in enumerate(zip(passages, model.score(passages), strict=True)):
            if isinstance(score, Score):
                lines.append(("bad" if index else "good", _pieces(passage, score)))
    yield ShadedText("Surprisal of each token in the worst cases, in bits", lines)


@kind(
    ("good", "bad", "context?"),
    types={"bad": Many[str]},
    describe=describe,
    illustrate=surprisal_picture,
    screenable=True,
)
def pairs(
    model: Model,
    cases: Sequence[Case],
    *,
    method: Method = "sentence",
    normalize: Literal["sum", "mean", "slor"] = "sum",
    unigrams: DataPath | None = None,
    single_token: bool = False,
    bos: bool = True,
    eos: bool = False,
    chat: bool = False,
) -> Iterator[Judgement]:
    """The good text scores higher than every bad one."""
    if single_token and method != "target":
        raise WugError("`single_token` needs `method: target`")
    if (normalize == "slor") != (unigrams is not None):
        raise WugError("`normalize: slor` and `unigrams`, a text file to count tokens in, go together")
    if normalize == "slor" and method in ("target", "focus"):
        raise WugError(f"`normalize: slor` needs whole sentences, not `method: {method}`")
    if method == "pll" and model.backend.task != "masked":
        raise Unsuitable("`method: pll` is for masked models")
    value = _slor(model, unigrams) if unigrams else _mean if normalize == "mean" else _total
    sides = [_passages(model, case, method, bos, eos, chat) for case in cases]
    scores = model.score(passage for passages in sides for passage in passages)
    for case, passages in zip(cases, sides, strict=True):
        found = [next(scores) for _ in passages]
        if single_token and any(isinstance(score, Score) and len(score.logprobs) > 1 for score in found):
            found[0] = Unscorable("a candidate has several tokens")
        yield compare(case, passages, found, value)


def compare(
    case: Case,
    passages: Sequence[Passage],
    answers: Sequence[Score | Unscorable],
    value: Callable[[Passage, Score], float] | None = None,
) -> Judgement:
    """Judge that the first passage beats each of the others."""
    context = passages[0].context
    inputs = (*([context] if context else ()), *(passage.text for passage in passages))
    scores = [answer for answer in answers if isinstance(answer, Score)]
    reason = next((answer.reason for answer in answers if isinstance(answer, Unscorable)), None)
    for passage, score in zip(passages[1:], scores[1:], strict=False):
        reason = reason or _unfair(passages[0], scores[0], passage, score, summed=value in (None, _total))
    if reason:
        return Judgement(case, inputs, "unscorable", reason=reason)
    values = tuple(map(value or _total, passages, scores))
    rival = max(values[1:])
    margin = 0.0 if values[0] == rival else values[0] - rival
    return Judgement(case, inputs, outcome_of(margin), values, margin)


def _unfair(good: Passage, good_score: Score, bad: Passage, bad_score: Score, *, summed: bool) -> str | None:
    """Why the comparison would be decided by something other than the model's knowledge."""
    one: Sequence[object] = good_score.tokens or re.findall(r"\w+|\S", good.text)
    other: Sequence[object] = bad_score.tokens or re.findall(r"\w+|\S", bad.text)
    if good.text == bad.text or (good_score.tokens and one == other):
        return "both sides give the same tokens"
    if one.count(UNKNOWN_TOKEN) != other.count(UNKNOWN_TOKEN):
        return "a word that differs is not in the model's vocabulary"
    shorter, longer = sorted((one, other), key=len)
    if summed and len(shorter) < len(longer) and longer[: len(shorter)] == shorter:
        first, second = sorted((good.text.split(), bad.text.split()), key=len)
        ends_mid_text = good.whole_words and not good.eos and second[: len(first)] == first
        if good_score.open_ended or ends_mid_text:
            return "one side only continues the other, so the shorter always wins; end both, or set `eos: true`"
    return None


def _passages(model: Model, case: Case, method: Method, bos: bool, eos: bool, chat: bool) -> list[Passage]:
    texts, context = [case.fields["good"], *case.fields["bad"]], case.fields.get("context", "")
    if method == "focus":
        # The two published protocols for agreement: Goldberg's for masked models, Marvin and Linzen's for the rest.
        method = "target" if model.backend.task == "masked" and model.can(Tokenizing) else "sentence"
    if method != "target":
        return [Passage(text, None, context, bos, eos, mask_rest_of_word=method != "pll", chat=chat) for text in texts]
    # A causal model learns that a word has ended from the space after it, so punctuation stays with its word.
    causal = model.backend.task == "causal"
    spans = differing_spans(texts, with_punctuation=causal)
    return [Passage(text, span, context, bos, eos, causal, chat=chat) for text, span in zip(texts, spans, strict=True)]


def _total(passage: Passage, score: Score) -> float:
    return score.total


def _mean(passage: Passage, score: Score) -> float:
    if not score.tokens and len(score.logprobs) == 1:
        raise WugError("`normalize` needs the model's tokens, and this one gives only a total")
    return score.total / len(score.logprobs)


def _slor(model: Model, corpus: Path) -> Callable[[Passage, Score], float]:
    """Pauls & Klein (2012), with add-one unigrams over the model's own tokens."""
    tokenizer = model.ability(Tokenizing)
    counts = Counter(token for tokens in tokenizer.token_ids(read_corpus(corpus)) for token in tokens)
    mass = counts.total() + tokenizer.vocabulary_size()

    def slor(passage: Passage, score: Score) -> float:
        [tokens] = tokenizer.token_ids([passage.text])
        if len(tokens) != len(score.logprobs):
            raise WugError("`normalize: slor` needs each token of the text scored, and no other; drop `bos` and `eos`")
        return (score.total - sum(math.log((counts[token] + 1) / mass) for token in tokens)) / len(tokens)

    return slor


def _pieces(passage: Passage, score: Score) -> list[tuple[str, float]]:
    text = passage.text
    end = passage.span[1] if passage.span else len(text)
    stops = [*score.starts[1:], max(end, score.starts[-1])]
    scored = [
        (text[start:stop] or ("∎" if start == len(text) else "·"), -logprob / math.log(2))
        for start, stop, logprob in zip(score.starts, stops, score.logprobs, strict=True)
    ]
    return [piece for piece in [(text[: score.starts[0]], 0.0), *scored, (text[stops[-1] :], 0.0)] if piece[0]]
