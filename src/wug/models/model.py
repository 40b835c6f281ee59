"""The object behind the `model` fixture: a backend's abilities, with each question asked once."""

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from wug.core.errors import Unsuitable, WugError
from wug.core.progress import progress
from wug.engine.cache import ScoreCache
from wug.engine.plan import even_parts
from wug.models.abilities import (
    Answer,
    Backend,
    Classifier,
    Completion,
    Description,
    Generator,
    Passage,
    Prediction,
    Prompt,
    Score,
    Scorer,
    Unscorable,
)
from wug.models.task_abilities import Entity, embeddings_of, entities_in, extracts_for

A = TypeVar("A", bound=Answer)
R = TypeVar("R", bound=Hashable)
P = TypeVar("P")

REQUESTS_IN_MEMORY = 65_536


class Model:
    """Made by `wug.load_model` and `wug.wrap`."""

    def __init__(self, name: str, backend: Backend, cache: ScoreCache | None = None) -> None:
        self.name = name
        self.backend = backend
        self._cache = cache
        self._memory: dict[tuple[type, Hashable], Any] | None = None
        self._prepared: dict[tuple[type, Hashable], Any] = {}

    def __repr__(self) -> str:
        return f"<{self.backend.task} model {self.name}>"

    def logprob(self, text: str, *, context: str = "", bos: bool = True, eos: bool = False) -> float:
        """The natural-log probability of `text`; for a masked model, its PLL-word-l2r."""
        return self.logprobs([text], context=context, bos=bos, eos=eos)[0]

    def logprobs(self, texts: Iterable[str], *, context: str = "", bos: bool = True, eos: bool = False) -> list[float]:
        passages = (Passage(text, context=context, bos=bos, eos=eos) for text in _many(texts))
        return [_required(score).total for score in self.score(passages)]

    def classify(self, text: str, second: str | None = None) -> Prediction:
        """The label of a text, or of a pair such as a premise and a hypothesis."""
        return self.classify_all([text if second is None else (text, second)])[0]

    def classify_all(self, texts: Iterable[str | tuple[str, str]]) -> list[Prediction]:
        inputs = ((text,) if isinstance(text, str) else tuple(text) for text in _many(texts))
        return [_required(prediction) for prediction in self.predict(inputs)]

    def generate(self, prompt: str, *, max_tokens: int = 32, chat: bool = True) -> str:
        """The greedy continuation of `prompt`; for a chat model, its reply."""
        return _required(next(self.complete([Prompt(prompt, max_tokens, chat)]))).text

    def entities(self, text: str) -> tuple[Entity, ...]:
        return _required(next(entities_in(self, [text]))).found

    def answer(self, question: str, context: str) -> str:
        return _required(next(extracts_for(self, [(question, context)]))).text

    def embed(self, text: str) -> tuple[float, ...]:
        return _required(next(embeddings_of(self, [text]))).vector

    def score(self, passages: Iterable[Passage]) -> Iterator[Score | Unscorable]:
        return self.ask(self.ability(Scorer).score, passages, Score, order=lambda each: (each.context, each.text))

    def predict(self, inputs: Iterable[tuple[str, ...]]) -> Iterator[Prediction | Unscorable]:
        return self.ask(self.ability(Classifier).predict, inputs, Prediction, order=lambda each: sum(map(len, each)))

    def complete(self, prompts: Iterable[Prompt]) -> Iterator[Completion | Unscorable]:
        return self.ask(self.ability(Generator).complete, prompts, Completion, order=lambda each: len(each.text))

    @cached_property
    def facts(self) -> dict[str, str]:
        """What the results file records about the model."""
        [learnt] = self.ask(lambda _: [Description(self.backend.describe())], [""], Description, order=len)
        return self.backend.facts | _required(learnt).facts

    def can(self, ability: Callable[..., object]) -> bool:
        return isinstance(self.backend, ability)  # type: ignore[arg-type]

    def ability(self, ability: Callable[..., P]) -> P:
        """The backend, seen through one protocol. A test that needs an ability which it lacks is skipped."""
        if not self.can(ability):
            raise Unsuitable(f"a {self.backend.task} model cannot {ability.__doc__}")
        return self.backend  # type: ignore[return-value]

    @contextmanager
    def remembering(self) -> Iterator[None]:
        """Keep answers in memory inside this block, for a search that asks again and again."""
        outer = self._memory
        self._memory = {} if outer is None else outer
        try:
            yield
        finally:
            self._memory = outer

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """Keep the answers given inside this block until the next such block."""
        self._prepared = {}
        with self.remembering():
            yield
            self._prepared = self._memory or {}

    @property
    def is_fixed(self) -> bool:
        """Whether a request is sure to get the same answer later. The user's own model may be trained meanwhile."""
        return self.backend.fingerprint is not None

    @cached_property
    def approximation(self) -> "Model | None":
        """The same model in low precision, if that is faster here."""
        double = self.backend.approximation()
        return Model(self.name, double, self._cache) if double else None

    def close(self) -> None:
        """Let go of the weights, even if a traceback still holds this object."""
        self.backend.close()
        self.backend = Backend()
        vars(self).pop("approximation", None)

    def ask(
        self,
        compute: Callable[[Sequence[R]], Sequence[A | Unscorable]],
        requests: Iterable[R],
        answer: type[A],
        *,
        order: Callable[[R], Any],
    ) -> Iterator[A | Unscorable]:
        """Answer a stream of requests in their own order. `order` brings together those that are cheap together."""
        stream = iter(requests)
        while block := list(itertools.islice(stream, REQUESTS_IN_MEMORY)):
            distinct = dict.fromkeys(block)
            answers = self._recall(list(distinct), answer)
            missing = sorted((request for request in distinct if request not in answers), key=order)
            with progress(self.name, len(missing)) as advance:
                for step, computed in self._computed(compute, missing):
                    fresh = dict(zip(step, map(_sound, computed), strict=True))
                    self._keep(fresh, answer)
                    answers |= fresh
                    advance(len(step))
            yield from map(answers.__getitem__, block)

    def _computed(self, compute: Callable[[Any], Any], requests: list[R]) -> Iterator[tuple[list[R], Any]]:
        return ((step, compute(step)) for step in even_parts(requests, self.backend.requests_per_step))

    def _namespace(self, answer: type) -> str | None:
        """Where in the cache this model's answers go, if they may be kept."""
        fingerprint = self.backend.fingerprint
        return fingerprint and f"{fingerprint}/{answer.__name__}"

    def _recall(self, requests: list[R], answer: type[A]) -> dict[R, A | Unscorable]:
        known: dict[R, A | Unscorable] = {}
        for memory in filter(None, (self._prepared, self._memory)):
            known |= {request: memory[answer, request] for request in requests if (answer, request) in memory}
        wanted = [request for request in requests if request not in known]
        if wanted and self._cache and (namespace := self._namespace(answer)):
            stored = self._cache.get(namespace, wanted, answer | Unscorable)
            self._remember(stored, answer)
            known |= stored
        return known

    def _remember(self, answers: dict[R, A | Unscorable], answer: type[A]) -> None:
        if self._memory is not None:
            self._memory.update(((answer, request), given) for request, given in answers.items())

    def _keep(self, answers: dict[R, A | Unscorable], answer: type[A]) -> None:
        self._remember(answers, answer)
        if self._cache and (namespace := self._namespace(answer)):
            self._cache.put(namespace, answers)


def _sound(answer: A) -> A:
    """NaN compares as neither better nor worse, so it must never reach a verdict."""
    if isinstance(answer, Score) and not answer.total < math.inf:
        raise WugError(f"the model gave a log-probability of {answer.total}")
    if isinstance(answer, Prediction) and not math.isfinite(total := sum(answer.probabilities.values())):
        raise WugError(f"the model gave a probability of {total}")
    return answer


def _required(answer: A | Unscorable) -> A:
    if isinstance(answer, Unscorable):
        raise WugError(f"the model cannot take this text: {answer.reason}")
    return answer


def _many(texts: Iterable[P]) -> Iterable[P]:
    if isinstance(texts, str):
        raise WugError("expected a list of texts, but got one text")
    return texts
