"""Shallow models, to show what a test can be passed without: `--model=control:NAME` or `control:NAME=FILE`."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import xxhash

from wug.core.errors import Unsuitable, WugError, unknown
from wug.language.corpus import read_corpus
from wug.models.abilities import Backend, Passage, Prediction, Score, Unscorable
from wug.models.settings import Settings
from wug.models.word_scores import Token, score_of
from wug.reading.casefiles import read_labelled

PREFIX = "control:"
WORD = re.compile(r"\w+(?:['’-]\w+)*")
TOKEN = re.compile(rf"\s*(?:{WORD.pattern}|\S)")
START, END = "<s>", "</s>"

DETERMINERS = frozenset({"a", "an", "the", "this", "these", "those", "each", "every", "no", "few", "many", "most"})
IRREGULAR_PLURALS = frozenset({"children", "feet", "geese", "men", "mice", "people", "teeth", "women"})
SINGULAR_TARGETS = frozenset({"is", "himself", "herself", "itself"})


def _tokens(text: str) -> list[str]:
    return [token.strip().lower() for token in TOKEN.findall(text)]


def _numbered(text: str) -> list[Token]:
    found = zip(_tokens(text), TOKEN.finditer(text), strict=True)
    return [Token(xxhash.xxh32_intdigest(word.encode()), *match.span()) for word, match in found]


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


class WordModel(Backend):
    """A causal model over lower-cased words and punctuation."""

    task = "causal"

    def logprobs(self, words: Sequence[str]) -> Iterable[float]:
        """One for each word, given those before it."""
        raise NotImplementedError

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        return [self._score(passage) for passage in passages]

    def _score(self, passage: Passage) -> Score | Unscorable:
        logprobs = list(self.logprobs([*_tokens(passage.context), *_tokens(passage.text), END]))
        return score_of(passage, _numbered(passage.context), _numbered(passage.text), logprobs)


class NGram(WordModel):
    """Witten-Bell interpolation, down to a uniform distribution over the corpus's words and one unknown word."""

    def __init__(self, order: int, sentences: Iterable[str]) -> None:
        self._order = order
        self._after: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for histories, word in self._steps([*_tokens(sentence), END]):
                for history in histories:
                    self._after[history][word] += 1
        self._totals = {history: counts.total() for history, counts in self._after.items()}

    def logprobs(self, words: Sequence[str]) -> Iterator[float]:
        for histories, word in self._steps(words):
            probability = 1 / (len(self._after[()]) + 1)
            for history in histories:
                if seen := self._after.get(history):
                    probability = (seen[word] + len(seen) * probability) / (self._totals[history] + len(seen))
            yield math.log(probability)

    def _steps(self, words: Sequence[str]) -> Iterator[tuple[list[tuple[str, ...]], str]]:
        """Each word with its histories, shortest first."""
        padded = (*[START] * (self._order - 1), *words)
        for position in range(self._order - 1, len(padded)):
            yield [padded[position - length : position] for length in range(self._order)], padded[position]


class NumberRule(WordModel):
    """Expects every English verb and reflexive to have one number, chosen from those of the nouns so far.

    It takes the word after a determiner for a noun, and any other word for a possible verb. Its scores are
    penalties, not probabilities.
    """

    def __init__(self, expects_plural: Callable[[Sequence[bool]], bool]) -> None:
        self._expects_plural = expects_plural

    def logprobs(self, words: Sequence[str]) -> Iterator[float]:
        nouns: list[bool] = []
        for previous, word in zip([START, *words], words, strict=False):
            ends_in_s = word.endswith("s") and not word.endswith(("ss", "us", "selves"))
            if previous in DETERMINERS:
                nouns.append(ends_in_s or word in IRREGULAR_PLURALS)
                yield -1.0
            else:
                is_plural = not (ends_in_s or word in SINGULAR_TARGETS)
                yield -2.0 if nouns and is_plural != self._expects_plural(nouns) else -1.0


class InferenceModel(Backend):
    """A classifier of a premise and a hypothesis. It ignores letter case and punctuation."""

    task = "classification"

    @property
    def tasks(self) -> frozenset[str]:
        return frozenset({self.task, "nli"})

    def infer(self, premise: list[str], hypothesis: list[str]) -> Prediction:
        raise NotImplementedError

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction]:
        if any(len(texts) != 2 for texts in inputs):
            raise Unsuitable("this control model takes a premise and a hypothesis")
        return [self.infer(*map(_words, texts)) for texts in inputs]


class Heuristic(InferenceModel):
    """Answers `entailment` when a rule holds of the words, and `neutral` otherwise."""

    def __init__(self, entails: Callable[[list[str], list[str]], bool]) -> None:
        self._entails = entails

    def labels(self) -> Sequence[str]:
        return ("entailment", "neutral", "contradiction")

    def infer(self, premise: list[str], hypothesis: list[str]) -> Prediction:
        label = "entailment" if self._entails(premise, hypothesis) else "neutral"
        return Prediction(label, {each: float(each == label) for each in self.labels()})


class HypothesisOnly(InferenceModel):
    """Naive Bayes on the words of the hypothesis. It never sees the premise."""

    def __init__(self, examples: Iterable[tuple[str, str]]) -> None:
        self._examples: Counter[str] = Counter()
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        for hypothesis, label in examples:
            self._examples[label.lower()] += 1
            self._counts[label.lower()].update(_words(hypothesis))
        self._vocabulary = set().union(*self._counts.values())
        self._sizes = {label: counts.total() + len(self._vocabulary) for label, counts in self._counts.items()}

    def labels(self) -> Sequence[str]:
        return sorted(self._examples)

    def infer(self, premise: list[str], hypothesis: list[str]) -> Prediction:
        words = [word for word in hypothesis if word in self._vocabulary]
        joint = {
            label: math.log(self._examples[label])
            + sum(math.log((self._counts[label][word] + 1) / self._sizes[label]) for word in words)
            for label in self.labels()
        }
        best = max(joint, key=joint.__getitem__)
        odds = {label: math.exp(score - joint[best]) for label, score in joint.items()}
        return Prediction(best, {label: each / sum(odds.values()) for label, each in odds.items()})


def _is_subsequence(premise: list[str], hypothesis: list[str]) -> bool:
    return any(premise[start : start + len(hypothesis)] == hypothesis for start in range(len(premise)))


def _ngram(order: int, corpus: Path) -> Backend:
    return NGram(order, read_corpus(corpus))


RULES: dict[str, Callable[[], Backend]] = {
    "last-noun": lambda: NumberRule(lambda nouns: nouns[-1]),
    "first-noun": lambda: NumberRule(lambda nouns: nouns[0]),
    "singular": lambda: NumberRule(lambda nouns: False),
    "overlap": lambda: Heuristic(lambda premise, hypothesis: set(hypothesis) <= set(premise)),
    "subsequence": lambda: Heuristic(_is_subsequence),
}
TRAINED: dict[str, Callable[[Path], Backend]] = {
    "unigram": partial(_ngram, 1),
    "bigram": partial(_ngram, 2),
    "trigram": partial(_ngram, 3),
    "hypothesis-only": lambda path: HypothesisOnly(read_labelled(path, ["hypothesis", "sentence2"])),
}


def control(source: object, settings: Settings) -> Backend | None:
    """The adapter for names that start with `control:`."""
    if not (isinstance(source, str) and source.startswith(PREFIX)):
        return None
    name, _, file = source.removeprefix(PREFIX).partition("=")
    if name in RULES:
        if file:
            raise WugError(f"{PREFIX}{name} is a fixed rule, and takes no file")
        return RULES[name]()
    if name not in TRAINED:
        raise unknown("control model", name, [*RULES, *TRAINED])
    if not file:
        raise WugError(f"{PREFIX}{name} needs something to learn from: write {PREFIX}{name}=FILE")
    return TRAINED[name](Path(file).expanduser())
