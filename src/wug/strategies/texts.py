"""Strategies from templates, grammars and perturbations."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hypothesis import strategies as st

from wug.checks.kind import KINDS
from wug.core.errors import Location, WugError
from wug.core.formula import Formula
from wug.language.drawing import derivations, edited
from wug.language.formal.grammar import Grammar
from wug.language.perturbation import Perturb
from wug.language.shrinking import Trial
from wug.reading.rows import Row
from wug.specs.frame import Frame, Recipe, first_form
from wug.specs.template import Template
from wug.specs.words import read_words

Texts = str | st.SearchStrategy[str]

NOWHERE = Location(Path("strategies.template"))


def template(text: str, /, *, where: str | None = None, **words: Any) -> st.SearchStrategy[str]:
    """The template, filled from word lists as in a spec: `template("{a:adj} film", adj=["good", "awful"])`."""
    lists = read_words(words, lambda keys: NOWHERE)
    condition = Formula(where) if where else None
    row = Row({}, *NOWHERE)
    frame = Frame(Recipe(KINDS["search"], {"text": Template(text)}, lists, condition, {}, lambda key: NOWHERE), row)
    choices = st.tuples(*(st.sampled_from(_shortest_first(entries)) for entries in frame.lists.values()))
    cases: st.SearchStrategy[Any] = choices.map(lambda choice: frame.case(row, choice)).filter(bool)
    return cases.map(lambda case: case.fields["text"])


def grammar(rules: Mapping[str, str | Sequence[str]], *, depth: int = 10) -> st.SearchStrategy[str]:
    """Sentences of a context-free grammar whose first rule is the start: `{"S": ["NP sleeps"], "NP": [...]}`."""
    return derivations(Grammar(rules), depth)


def changes(texts: Texts, perturb: Any, *, edits: int = 1) -> st.SearchStrategy[tuple[str, str]]:
    """A text, and that text after the perturbation has been applied from once to `edits` times."""
    if edits < 1:
        raise WugError(f"edits must be 1 or more, not {edits}")
    parsed, originals = Perturb.parse(perturb), st.just(texts) if isinstance(texts, str) else texts
    trials = originals.flatmap(lambda text: edited(Trial(None, text, text), parsed, edits))
    return trials.filter(lambda trial: trial.edits).map(lambda trial: (trial.original, trial.changed))


def perturbed(texts: Texts, perturb: Any, *, edits: int = 1) -> st.SearchStrategy[str]:
    """As `changes`, but the changed text alone."""
    return changes(texts, perturb, edits=edits).map(lambda pair: pair[1])


def shuffled(texts: Texts) -> st.SearchStrategy[str]:
    """The same words in another order."""
    return perturbed(texts, "shuffle")


def _shortest_first(entries: Sequence[Any]) -> list[int]:
    return sorted(range(len(entries)), key=lambda index: len(first_form(entries[index]) or ""))
