"""Tasks in which a decoder must write a sequence from one vector: the digit tasks, and autoencoding text."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from wug.core.errors import WugError
from wug.lab.config import BOUNDARY_ID, UNKNOWN
from wug.lab.lesson import TASKS, Example, Lesson, Request, registered
from wug.lab.tasks.text import sentences_of, word_lesson
from wug.language.digits import DIGIT_TASKS, DIGITS, LONGEST, digit_sequences
from wug.language.formal.language import END

HEAD = "decoder"
AUTOENCODER_WORDS = 2000
STRETCHES_PER_SENTENCE = 8


@registered(TASKS, *DIGIT_TASKS)
def digit_task(request: Request) -> Lesson:
    if request.data or request.objective:
        raise WugError(f"the task {request.task!r} makes its own sequences, and takes neither --data nor --as")
    rng, vocabulary = Random(request.seed), (END, UNKNOWN, *DIGITS)
    ids = {word: number for number, word in enumerate(vocabulary)}
    drawn = digit_sequences(request.examples or 40_000, request.max_length or LONGEST, rng)
    # Short sequences are drawn again and again; holding those out would leave none of them to learn from.
    held_out = dict.fromkeys(sorted(drawn, key=len, reverse=True)[: len(drawn) // 40])

    def examples(sequences: Sequence[tuple[str, ...]]) -> list[Example]:
        return [_example(each, DIGIT_TASKS[request.task](each), ids) for each in sequences]

    return Lesson(
        name=request.task,
        head=HEAD,
        vocabulary=vocabulary,
        training=examples([each for each in drawn if each not in held_out]),
        validation=examples(list(held_out)),
        target_loss=2e-3,
        hidden=60,
        embedding=10,
        steps=15_000,
        batch_size=64,
        learning_rate=0.003,
    )


@registered(TASKS, "autoencoder")
def autoencoder(request: Request) -> Lesson:
    """It also learns from random stretches of each sentence, or it would only memorise a small corpus."""
    sentences = sentences_of(request)
    lesson = word_lesson(request, HEAD, [[Example(words, 0)] for words in sentences])
    rng, vocabulary = Random(request.seed), lesson.vocabulary[:AUTOENCODER_WORDS]
    ids = {word: number for number, word in enumerate(vocabulary)}
    stretches = [
        words[slice(*sorted(rng.sample(range(len(words) + 1), 2)))]
        for words, _ in lesson.training
        for _ in range(STRETCHES_PER_SENTENCE)
    ]
    return replace(
        lesson,
        vocabulary=vocabulary,
        training=[_example(words, words, ids) for words in [*(each.tokens for each in lesson.training), *stretches]],
        validation=[_example(words, words, ids) for words, _ in lesson.validation],
        embedding=32,
        dropout=0.0,
    )


def _example(source: Sequence[str], target: Sequence[str], ids: dict[str, int]) -> Example:
    return Example(list(source), [*(ids.get(word, ids[UNKNOWN]) for word in target), BOUNDARY_ID])
