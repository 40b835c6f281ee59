"""Learning from the user's texts: a language model, or a classifier."""

from collections.abc import Sequence
from random import Random

from wug.core.errors import WugError
from wug.lab.lesson import TASKS, Example, Lesson, Request, registered
from wug.lab.vocabulary import split_words, vocabulary_of
from wug.language.corpus import read_corpus
from wug.reading.casefiles import read_labelled

HELD_OUT = 0.1
MOST_HELD_OUT = 2000
MAX_LENGTH = 200


@registered(TASKS, "text")
def language_model(request: Request) -> Lesson:
    return word_lesson(request, "next_word", [[Example(words, 0)] for words in sentences_of(request)])


@registered(TASKS, "classification")
def classifier(request: Request) -> Lesson:
    rows = read_labelled(request.required_data("a table or JSON lines, with `text` and `label`"), ["text"])
    return classification_lesson(request, [[row] for row in rows])


def sentences_of(request: Request) -> list[list[str]]:
    corpus = read_corpus(request.required_data("text with one sentence to a line, or a CoNLL-U treebank"))
    return list(filter(None, map(split_words, corpus)))


def classification_lesson(request: Request, groups: Sequence[Sequence[tuple[str, str]]]) -> Lesson:
    """From texts and their labels. Those of one group, such as one sentence, stay on one side of the split."""
    labels = tuple(sorted({label.lower() for group in groups for _, label in group}))
    if len(labels) < 2:
        raise WugError(f"a classifier needs examples of at least two labels, and these data have {len(labels)}")
    examples = [[Example(split_words(text), labels.index(label.lower())) for text, label in each] for each in groups]
    return word_lesson(request, "classifier", examples, labels)


def word_lesson(
    request: Request, head: str, groups: Sequence[Sequence[Example]], labels: tuple[str, ...] = ()
) -> Lesson:
    if request.objective not in {None, "acceptor" if labels else "lm"}:
        raise WugError(f"the task {request.task!r} cannot be learned as {request.objective!r}")
    longest = request.max_length or MAX_LENGTH
    fitting = [group for group in groups if all(len(example.tokens) <= longest for example in group)]
    drawn = Random(request.seed).sample(fitting, min(request.examples or len(fitting), len(fitting)))
    held_out = min(int(len(drawn) * HELD_OUT), MOST_HELD_OUT)
    if not held_out:
        raise WugError(f"training needs at least 10 texts of up to {longest} words, and these data have {len(drawn)}")
    return Lesson(
        name=request.task,
        head=head,
        vocabulary=vocabulary_of(group[0].tokens for group in drawn[held_out:]),
        labels=labels,
        training=[example for group in drawn[held_out:] for example in group],
        validation=[example for group in drawn[:held_out] for example in group],
        hidden=50 if labels else 128,
        dropout=0.3,
        steps=10_000,
        learning_rate=0.005,
    )
