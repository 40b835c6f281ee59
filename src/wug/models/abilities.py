"""What can be asked of a model, and what it answers. A backend has whichever abilities suit it."""

from collections.abc import Iterable, Sequence
from typing import Protocol, runtime_checkable

from msgspec import Struct

UNKNOWN_TOKEN = -1


class Answer(Struct, frozen=True, tag=True, array_like=True, gc=False):
    """Answers are small and serialisable, because the cache keeps them."""


class Unscorable(Answer, frozen=True):
    reason: str


NOTHING_TO_SCORE = Unscorable("there is no token to score")


def first_refusal(answers: Iterable[object]) -> Unscorable | None:
    return next((each for each in answers if isinstance(each, Unscorable)), None)


class Passage(Struct, frozen=True, array_like=True, gc=False):
    """A text to score."""

    text: str
    span: tuple[int, int] | None = None
    """Score only the tokens that overlap these characters."""
    context: str = ""
    """Given, not scored: it precedes the text, or is an encoder-decoder's source."""
    bos: bool = True
    eos: bool = False
    whole_words: bool = False
    """Causal models: move the probability that a word ends from the next word on to the word itself."""
    mask_rest_of_word: bool = True
    """Masked models: PLL-word-l2r. False gives the original PLL."""
    chat: bool = False
    """Present the context as a user's message, and the text as the reply."""


class Score(Answer, frozen=True):
    logprobs: tuple[float, ...]
    """Natural logs, one for each scored token."""
    starts: tuple[int, ...]
    """Where each scored token starts in the text. White space goes with the word that follows it."""
    tokens: tuple[int, ...] = ()
    """The ids of the whole text, with UNKNOWN_TOKEN where the vocabulary has none. Empty if there is no tokenizer."""
    open_ended: bool = False
    """Whether nothing scored says that the text ends here, so that any continuation must score lower."""

    @property
    def total(self) -> float:
        return sum(self.logprobs)


class Prediction(Answer, frozen=True):
    label: str
    """The model's own label, in lower case."""
    probabilities: dict[str, float]
    """By label. Empty if the model gives none."""


class Prompt(Struct, frozen=True, array_like=True, gc=False):
    text: str
    max_tokens: int = 32
    chat: bool = True
    """Apply the model's chat template, if it has one."""


class Completion(Answer, frozen=True):
    text: str


class Description(Answer, frozen=True):
    facts: dict[str, str]


class Backend:
    """One family's way of answering. The base class has no ability, only a description."""

    task: str = "unknown"
    """`causal`, `masked`, `seq2seq`, `classification`, ..."""
    requests_per_step = 1024
    """How many requests to take at once. Progress is shown, and answers are cached, after each step."""

    @property
    def tasks(self) -> frozenset[str]:
        """Every value of a spec's `task` that this model takes."""
        return frozenset({self.task})

    @property
    def fingerprint(self) -> str | None:
        """A digest of all that decides the answers, or None if they must not be kept between runs."""
        return None

    @property
    def facts(self) -> dict[str, str]:
        """What the results file records about the model. It holds no secret."""
        return {"task": self.task}

    def describe(self) -> dict[str, str]:
        """More facts, which may take loading the model to learn. They are cached like any answer."""
        return {}

    def approximation(self) -> "Backend | None":
        """A faster double in low precision, for `--screen`."""
        return None

    def close(self) -> None:
        """Release connections and the like."""


@runtime_checkable
class Scorer(Protocol):
    """score text"""

    def score(self, passages: Sequence[Passage]) -> Sequence[Score | Unscorable]: ...


@runtime_checkable
class Classifier(Protocol):
    """classify text"""

    def labels(self) -> Sequence[str] | None:
        """Every label that it can give, in lower case, or None if that is not known."""

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> Sequence[Prediction | Unscorable]: ...


@runtime_checkable
class Generator(Protocol):
    """generate text"""

    def complete(self, prompts: Sequence[Prompt]) -> Sequence[Completion | Unscorable]: ...


@runtime_checkable
class Tokenizing(Protocol):
    """show its tokens"""

    def token_ids(self, texts: Sequence[str]) -> list[list[int]]: ...

    def vocabulary_size(self) -> int: ...
