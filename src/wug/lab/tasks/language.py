"""Formal languages, learned by an acceptor or by a language model."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from wug.core.errors import Location, WugError, located, unknown
from wug.lab.lesson import TASKS, Example, Lesson, Request, registered
from wug.language.formal.blocks import Blocks
from wug.language.formal.catalogue import language_from, named_language, usual_name
from wug.language.formal.dfa import Dfa
from wug.language.formal.language import END, Language
from wug.language.formal.mirrors import Mirror
from wug.language.formal.regex import regex_language
from wug.language.formal.strings import draw_strings
from wug.reading.document import Document

HEADS = {"acceptor": "acceptor", "lm": "next_symbol"}
DRAWS = 3000
MAX_SYMBOLS = 5_000_000
HELD_OUT = 0.2
FEWEST_TO_SPLIT = 500
"""A language with fewer strings within the length, such as aⁿbⁿ, is trained and validated on them all."""


@registered(TASKS, "language")
def formal_language(request: Request) -> Lesson:
    name, language = _language(request)
    objective = request.objective or ("acceptor" if isinstance(language, Dfa) else "lm")
    if objective not in HEADS:
        raise unknown("objective", objective, HEADS)
    longest = request.max_length or _usual_length(language)
    rng, draws = Random(request.seed), request.examples or DRAWS
    if draws * longest > MAX_SYMBOLS:
        raise WugError(f"--examples times --max-length may be at most {MAX_SYMBOLS:,}")
    texts = draw_strings(language, range(longest + 1), draws, rng, others=objective == "acceptor")
    examples = [(labelled if objective == "acceptor" else with_next_symbols)(language, text) for text in texts]
    held_out = int(len(examples) * HELD_OUT) if len(examples) >= FEWEST_TO_SPLIT else 0
    lesson = Lesson(
        name=name,
        head=HEADS[objective],
        vocabulary=(END, *language.alphabet),
        training=examples[held_out:],
        validation=examples[:held_out] or examples,
        target_loss=1e-5,
    )
    if isinstance(language, Blocks):
        lesson = replace(lesson, hidden=10, embedding=64, batch_size=16, learning_rate=0.02)
    if language.counters() and request.architecture == "lstm":
        # A cell counts exactly only if its gates are wide open. Noise drives them there; the other cells it only harms.
        lesson = replace(lesson, memory_bias=10, dropout=0.05)
    return lesson


def labelled(language: Language[Any], text: str) -> Example:
    """Every prefix is labelled, which teaches parity in seconds where a final label alone takes minutes."""
    return Example(text, np.array(language.prefix_membership(text), dtype=np.float32))


def with_next_symbols(language: Language[Any], text: str) -> Example:
    """The target is even over the legal symbols, so that it does not depend on the lengths that were sampled."""
    symbols = (END, *language.alphabet)
    legal = np.array([[symbol in each for symbol in symbols] for each in language.next_symbols(text)], dtype=np.float32)
    return Example(text, legal / legal.sum(axis=1, keepdims=True))


def _usual_length(language: Language[Any]) -> int:
    return 30 * len(language.alphabet) if isinstance(language, Blocks) else 15 if isinstance(language, Mirror) else 30


def _language(request: Request) -> tuple[str, Language[Any]]:
    if request.task == "language":
        path = request.required_data("a YAML file with `regex` or `grammar`")
        with located(Location(path)):
            return path.stem, language_from(Document(path).data)
    if request.data:
        raise WugError(f"the task {request.task!r} makes its own strings, and takes no --data")
    if request.task.startswith("regex:"):
        return "regex", regex_language(request.task.removeprefix("regex:"))
    return usual_name(request.task), named_language(request.task)
