"""What a sentence vector retains: its length, its words and their order (Adi et al. 2017)."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wug.analysis.splits import Array, Split
from wug.core.errors import WugError

LENGTH_BINS = 8
DRAWS_PER_SENTENCE = 4

Sentences = Sequence[Sequence[str]]


class Question(NamedTuple):
    sentence: int
    words: tuple[str, ...]
    answer: int


def length(sentences: Sentences, part: Array, rng: random.Random) -> list[Question]:
    """Which of eight bins, about equally full, holds the sentence's length?"""
    lengths = np.array([len(words) for words in sentences])
    edges = np.quantile(lengths, np.arange(1, LENGTH_BINS) / LENGTH_BINS)
    return [Question(index, (), int(np.searchsorted(edges, lengths[index]))) for index in part]


def content(sentences: Sentences, part: Array, rng: random.Random) -> list[Question]:
    """Is this word in the sentence? Each word is asked about once where it is and once where it is not."""
    questions = []
    for index in part:
        distinct = list(dict.fromkeys(sentences[index]))
        for word in rng.sample(distinct, min(DRAWS_PER_SENTENCE, len(distinct))):
            others = (rng.choice(part) for _ in range(20))
            if (lacking := next((other for other in others if word not in sentences[other]), None)) is not None:
                questions += [Question(index, (word,), 1), Question(lacking, (word,), 0)]
    return questions


def order(sentences: Sentences, part: Array, rng: random.Random) -> list[Question]:
    """Does the first word precede the second? Both occur once, and each pair is asked about both ways round."""
    questions = []
    for index in part:
        once = [word for word, count in Counter(sentences[index]).items() if count == 1]
        pairs = (sorted(rng.sample(range(len(once)), 2)) for _ in range(DRAWS_PER_SENTENCE if len(once) > 1 else 0))
        for early, late in dict.fromkeys((once[first], once[second]) for first, second in pairs):
            questions += [Question(index, (early, late), 1), Question(index, (late, early), 0)]
    return questions


TASKS: dict[str, Callable[[Sentences, Array, random.Random], list[Question]]] = {
    "length": length,
    "content": content,
    "order": order,
}


class Quiz:
    """One task's questions. They are drawn within each part of a split of the sentences, so none crosses it."""

    def __init__(self, task: str, sentences: Sentences, split: Split, seed: int) -> None:
        rng = random.Random(seed)
        parts = [TASKS[task](sentences, part, rng) for part in split]
        self.questions = [question for part in parts for question in part]
        self.answers = np.array([question.answer for question in self.questions])
        if not all(parts) or len(set(self.answers)) < 2:
            raise WugError(f"these texts are too short or too much alike for questions about {task}")
        self.split = Split(*np.split(np.arange(len(self.questions)), np.cumsum([len(part) for part in parts[:2]])))

    def features(self, sentence_vectors: Array, word_vector: Callable[[str], Array]) -> Array:
        """Each question as its sentence's vector, followed by those of the words that it asks about."""
        return np.stack(
            [np.concatenate([sentence_vectors[index], *map(word_vector, words)]) for index, words, _ in self.questions]
        )
