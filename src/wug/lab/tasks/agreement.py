"""The two supervised tasks of Linzen, Dupoux & Goldberg (2016), from a treebank."""

import itertools
from collections.abc import Callable

from wug.lab.lesson import TASKS, Lesson, Request, registered
from wug.lab.tasks.text import classification_lesson
from wug.language.agreement import Dependency, dependencies
from wug.language.treebank import read_treebank

NUMBERS = {"Sing": "singular", "Plur": "plural"}


@registered(TASKS, "number")
def number_predictor(request: Request) -> Lesson:
    return _lesson(request, lambda dependency: [number_example(dependency)])


@registered(TASKS, "grammaticality")
def grammaticality_judge(request: Request) -> Lesson:
    return _lesson(request, grammaticality_examples)


def number_example(dependency: Dependency) -> tuple[str, str]:
    """The words before the verb, and the number that it must have."""
    return dependency.sentence.text[: dependency.verb.span[0]].rstrip(), NUMBERS[dependency.number]


def grammaticality_examples(dependency: Dependency) -> list[tuple[str, str]]:
    flipped = dependency.sentence.with_forms({dependency.verb.index: dependency.wrong})
    return [(dependency.sentence.text, "grammatical"), (flipped.text, "ungrammatical")]


def _lesson(request: Request, examples: Callable[[Dependency], list[tuple[str, str]]]) -> Lesson:
    sentences = read_treebank(request.required_data("a CoNLL-U treebank"))
    found = sorted(dependencies(sentences), key=lambda each: each.sentence.text)
    by_text = itertools.groupby(found, lambda each: each.sentence.text)
    return classification_lesson(request, [[x for each in group for x in examples(each)] for _, group in by_text])
