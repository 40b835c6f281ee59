"""Formal languages, learned by an acceptor or by a language model."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import yaml

from wug.core.errors import Location, WugError, located, unknown
from wug.core.files import read_text
from wug.lab.lesson import TASKS, Example, Lesson, Request, registered
from wug.language.formal.blocks import Blocks
from wug.language.formal.catalogue import language_from, named_language, usual_name
from wug.language.formal.dfa import Dfa
from wug.language.formal.language import END, Language
from wug.language.formal.mirrors import Mirror
from wug.language.formal.regex import regex_language

HEADS = {"acceptor": "acceptor", "lm": "next_symbol"}
HELD_OUT = 0.2
FEWEST_TO_SPLIT = 500
"""A language with fewer strings within the length, such as aⁿbⁿ, is trained and validated on them all."""


@registered(TASKS, "language")
def formal_language(request: Request) -> Lesson:
    name, language = _language(request)
    objective = request.objective or ("acceptor" if isinstance(language, Dfa) else "lm")
    if objective not in HEADS:
        raise unknown("objective", objective, HEADS)
    longest = request.max_length or (
        100 if isinstance(language, Blocks) else 15 if isinstance(language, Mirror) else 30
    )
    texts = draw_strings(language, longest, request.examples or 3000, Random(request.seed), objective == "acceptor")
    examples = [(labelled if objective == "acceptor" else with_next_symbols)(language, text) for text in texts]
    held_out = int(len(examples) * HELD_OUT) if len(examples) >= FEWEST_TO_SPLIT else 0
    return Lesson(
        name=name,
        head=HEADS[objective],
        vocabulary=(END, *language.alphabet),
        training=examples[held_out:],
        validation=examples[:held_out] or examples,
        target_loss=1e-4 if isinstance(language, Blocks) else 1e-3,
        hidden=10 if isinstance(language, Blocks) else 32,
        batch_size=16 if isinstance(language, Blocks) else 32,
    )


def draw_strings(language: Language[Any], longest: int, draws: int, rng: Random, with_others: bool) -> list[str]:
    """Distinct members in random order; `with_others`, also their near misses and a few random strings."""
    lengths = [length for length in range(longest, -1, -1) if language.sample(length, rng) is not None]
    if not lengths:
        raise WugError(f"this language has no string of up to {longest} symbols; raise --max-length")
    texts = [language.sample(rng.choice(lengths), rng) or "" for _ in range(draws)]
    if with_others:
        texts += [miss for text in texts for miss in language.near_misses(text, rng)]
        texts += ["".join(rng.choices(language.alphabet, k=rng.randint(0, longest))) for _ in range(draws // 4)]
    distinct = list(dict.fromkeys(texts))
    return rng.sample(distinct, len(distinct))


def labelled(language: Language[Any], text: str) -> Example:
    """Every prefix is labelled, which teaches parity in seconds where a final label alone takes minutes."""
    return Example(text, np.array(language.prefix_membership(text), dtype=np.float32))


def with_next_symbols(language: Language[Any], text: str) -> Example:
    """The target is even over the legal symbols, so that it does not depend on the lengths that were sampled."""
    symbols = (END, *language.alphabet)
    legal = np.array([[symbol in each for symbol in symbols] for each in language.next_symbols(text)], dtype=np.float32)
    return Example(text, legal / legal.sum(axis=1, keepdims=True))


def _language(request: Request) -> tuple[str, Language[Any]]:
    if request.task == "language":
        path = request.required_data("a YAML file with `regex` or `grammar`")
        return path.stem, _read_language(path)
    if request.data:
        raise WugError(f"the task {request.task!r} makes its own strings, and takes no --data")
    if request.task.startswith("regex:"):
        return "regex", regex_language(request.task.removeprefix("regex:"))
    return usual_name(request.task), named_language(request.task)


def _read_language(path: Path) -> Language[Any]:
    with located(Location(path)):
        try:
            return language_from(yaml.load(read_text(path), yaml.BaseLoader))
        except (yaml.YAMLError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", error)
            raise WugError(f"this is not valid YAML: {cause}", Location(path, mark and mark.line + 1)) from None
