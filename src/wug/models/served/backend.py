"""`--model=http://HOST:PORT/v1#NAME`: generation from any server, and scores from those that echo the prompt's."""

import itertools
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any, TypeVar

import httpx
import xxhash

from wug.core.errors import Unsuitable, WugError
from wug.models.abilities import NOTHING_TO_SCORE, Backend, Completion, Passage, Prompt, Score, Unscorable
from wug.models.served.client import Client, TooLong
from wug.models.served.replies import Listing, Logprobs, Reply
from wug.models.tokens import select

T = TypeVar("T")
R = TypeVar("R")

PROBE = "The keys are here."
FINISHED = {"stop", "eos", "length"}


class Served(Backend):
    task = "causal"
    requests_per_step = 256

    def __init__(self, address: str) -> None:
        base, _, self._name = address.partition("#")
        if "@" in base or "?" in base:
            raise WugError("reports show a server's address, so it may hold no password or query; set WUG_API_KEY")
        try:
            url = httpx.URL(base)
        except httpx.InvalidURL as error:
            raise WugError(f"cannot read the address {base!r}: {error}") from None
        if not url.host:
            raise WugError(f"the address {base!r} names no host")
        self._client = Client(url.copy_with(path=url.path.rstrip("/") or "/v1"))
        self._bos = os.getenv("WUG_SERVER_BOS", "")

    @property
    def tasks(self) -> frozenset[str]:
        return frozenset({"causal", "chat"})

    @property
    def fingerprint(self) -> str | None:
        """A server shows no weights, so answers are kept only when the user vouches for its version."""
        version = os.getenv("WUG_SERVER_VERSION")
        return (
            xxhash.xxh3_128_hexdigest(ascii((self._client.url, self._model, self._bos, version)).encode())
            if version
            else None
        )

    def complete(self, prompts: Sequence[Prompt]) -> list[Completion | Unscorable]:
        return self._each(self._complete, prompts)

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        if any(passage.eos or passage.whole_words or passage.chat for passage in passages):
            raise Unsuitable("a server cannot score the end of a text, a word's boundary or a chat reply")
        if not self._adds_bos and not self._bos and any(passage.bos for passage in passages):
            raise WugError(
                "this server adds no start token, so the first word would go unscored; "
                "set WUG_SERVER_BOS to the model's, such as '<|endoftext|>'"
            )
        return self._each(self._score, passages)

    def _each(self, ask: Callable[[R], T], requests: Sequence[R]) -> list[T | Unscorable]:
        def answer(request: R) -> T | Unscorable:
            try:
                return ask(request)
            except TooLong:
                return Unscorable("longer than the server's context")

        self._model  # noqa: B018  Looked up once, before the threads start.
        return self._client.each(answer, requests)

    @cached_property
    def _model(self) -> str:
        if self._name:
            return self._name
        names = [each.id for each in self._client.ask("models", Listing).data]
        if len(names) != 1:
            raise self._client.error("models", f"add #NAME to the address to choose one of {names}")
        return names[0]

    def _post(self, path: str, **body: Any) -> Reply:
        return self._client.ask(path, Reply, {"model": self._model, "temperature": 0, "stream": False, **body})

    def _complete(self, prompt: Prompt) -> Completion:
        path = "chat/completions" if prompt.chat else "completions"
        given = {"messages": [{"role": "user", "content": prompt.text}]} if prompt.chat else {"prompt": prompt.text}
        reply = self._post(path, max_tokens=prompt.max_tokens, **given)
        [choice] = reply.choices
        text = (choice.message.refusal or choice.message.content) if choice.message else choice.text
        written = reply.usage and reply.usage.completion_tokens
        if choice.finish_reason not in FINISHED:
            raise self._client.error(path, f"the reply is unfinished: its finish_reason is {choice.finish_reason!r}")
        if choice.finish_reason == "length" and written and written < prompt.max_tokens:
            raise self._client.error(path, f"the reply is cut off at {written} of {prompt.max_tokens} tokens")
        if text is None or (choice.finish_reason == "length" and not text):
            raise self._client.error(path, "the reply has no text; a model that reasons first needs more max_tokens")
        return Completion(text)

    @cached_property
    def _adds_bos(self) -> bool:
        """Many servers ignore `echo` without a word, so this also checks that the tokens cover the prompt."""
        tokens, _ = self._echo(PROBE) or ([], [])
        if not "".join(tokens).endswith(PROBE):
            raise Unsuitable("this server returns no log-probabilities for the prompt, so it cannot score text")
        return "".join(tokens[1:]).lstrip() == PROBE

    def _echo(self, text: str, **extra: Any) -> tuple[list[str], list[float]] | None:
        """The prompt's tokens, and the log-probability of each but the first."""
        reply = self._post("completions", prompt=text, echo=True, logprobs=1, max_tokens=1, **extra)
        given, usage = reply.choices[0].logprobs or Logprobs(), reply.usage
        tokens, values = given.tokens or [], given.token_logprobs or []
        count = (usage and usage.prompt_tokens) or len(tokens) - 1
        logprobs = [value for value in values[1:count] if value is not None]
        return (tokens[:count], logprobs) if len(tokens) == len(values) >= count == len(logprobs) + 1 else None

    def _score(self, passage: Passage) -> Score | Unscorable:
        whole = passage.context + passage.text
        if not passage.text:
            return NOTHING_TO_SCORE
        if passage.bos:
            echoed = self._echo(whole if self._adds_bos else self._bos + whole)
        else:
            echoed = self._echo(whole, **{"add_special_tokens": False} if self._adds_bos else {})
        if echoed is None:
            raise self._client.error("completions", "the reply's log-probabilities do not cover the prompt")
        tokens, logprobs = echoed[0][passage.bos :], echoed[1]
        if passage.bos and not self._adds_bos and echoed[0][0] not in (self._bos, ""):
            raise WugError(f"WUG_SERVER_BOS must be one token of the model's, and {self._bos!r} is not")
        # SentencePiece puts a space before the first word.
        if "".join(tokens) not in (whole, f" {whole}"):
            return Unscorable("the server's tokens do not spell the text")
        return _score_of(passage, tokens, logprobs)


def _score_of(passage: Passage, tokens: list[str], logprobs: list[float]) -> Score | Unscorable:
    """`tokens` spell the context and the text. Without a start token, the first has no log-probability."""
    length = len(passage.context + passage.text)
    edges = [max(edge, 0) for edge in itertools.accumulate(map(len, tokens), initial=length - sum(map(len, tokens)))]
    unscored = len(tokens) - len(logprobs)
    mask = [True] * unscored + [False] * len(logprobs)
    encoding = SimpleNamespace(offsets=list(itertools.pairwise(edges)), special_tokens_mask=mask)
    indices, starts = select(encoding, passage, passage.context)
    if not indices:
        return NOTHING_TO_SCORE
    ids = tuple(xxhash.xxh32_intdigest(token.encode()) for token in tokens)
    return Score(tuple(logprobs[index - unscored] for index in indices), starts, ids, open_ended=True)
