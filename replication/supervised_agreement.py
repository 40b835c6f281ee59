"""LSTMs trained to predict a subject's number: Linzen, Dupoux & Goldberg (2016); Ravfogel, Goldberg & Linzen (2019).

The public data here have only 7,489 and 4,078 sentences, far fewer than the papers train on, so every sentence is
tested, in five folds. Endings are split off as tokens, since most nouns are too rare to be learned whole.
"""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from scipy.stats import binomtest, fisher_exact

from replication.table import Row, reference_data
from wug.lab.lesson import Request
from wug.lab.tasks.text import classification_lesson
from wug.lab.training import teach
from wug.language.synthetic import Grammar, rewrite
from wug.language.treebank import Sentence, read_treebank
from wug.models.model import Model

FOLDS = 5
SIGNIFICANT = 0.05
ENDING = re.compile(r"(?<=\w)(kar|kon|kin|ker|s)\b")
RAVFOGEL = "Ravfogel 2019, synthetic English"


class Item(NamedTuple):
    sentence: str
    prefix: str
    number: str
    attractors: int
    is_transitive: bool = False


def rows() -> Iterator[Row]:
    sentences = read_treebank(reference_data() / "ud-english-ewt")
    variants = [(order, case) for order in ("svo", "sov") for case in ("none", "unambiguous")]
    items = {
        (order, case): synthetic_items(sentences, Grammar(order, "polypersonal", case)) for order, case in variants
    }
    errors = {variant: cross_validated_errors(each) for variant, each in items.items()}
    transitive = {key: [e for e, x in zip(errors[key], items[key], strict=True) if x.is_transitive] for key in items}
    for measure, published, easy, hard in [
        ("SVO, SOV; without case", "SOV is harder", ("svo", "none"), ("sov", "none")),
        ("SOV with case, without", "case helps", ("sov", "unambiguous"), ("sov", "none")),
        ("SVO with case, without", "case helps", ("svo", "unambiguous"), ("svo", "none")),
    ]:
        yield compared(measure, published, transitive[easy], transitive[hard])
    yield by_attractors(
        RAVFOGEL, "SVO without case", "more with attractors", items["svo", "none"], errors["svo", "none"]
    )
    wikipedia = linzen_items()
    # The public subset was chosen for its attractors: 74% of it has some, against 4% of the treebank's clauses.
    for data, kept in {"Wikipedia subset as it is": 1, "the same, 5% of training with attractors": 0.02}.items():
        found = cross_validated_errors(wikipedia, kept)
        yield by_attractors("Linzen 2016", data, "rising, to 17.6% at four", wikipedia, found)


def synthetic_items(sentences: Sequence[Sentence], grammar: Grammar) -> list[Item]:
    """In an order that is the same for every grammar, except among the clauses of one sentence."""
    return [
        Item(sentence.text.lower(), " ".join(each.words[: x.verb]), x.subject.lower(), x.attractors, bool(x.object))
        for sentence in sentences
        for each in [rewrite(sentence, grammar)]
        for x in sorted(each.clauses, key=lambda clause: clause.stem)
    ]


def linzen_items() -> list[Item]:
    folder = reference_data() / "linzen2016"
    texts, answers = ((folder / f"subj_agr_filtered.{part}").read_text().splitlines() for part in ("text", "gold"))
    items = []
    for text, (index, right, wrong, attractors) in zip(texts, map(str.split, answers), strict=True):
        is_singular = right in ("is", "has") or (wrong not in ("is", "has") and len(right) > len(wrong))
        items.append(
            Item(text, " ".join(text.split()[: int(index)]), "sing" if is_singular else "plur", int(attractors))
        )
    return items


def cross_validated_errors(items: Sequence[Item], attractors_kept: float = 1) -> list[bool]:
    """Training keeps this share of the items with attractors. Testing keeps all."""
    rng = Random(0)
    kept = [n for n, item in enumerate(items) if not item.attractors or rng.random() < attractors_kept]
    prefixes = [ENDING.sub(r" \1", item.prefix) for item in items]
    folds = [Random(item.sentence).randrange(FOLDS) for item in items]
    errors = {}
    for fold in range(FOLDS):
        request = Request("lstm", "number", seed=fold)
        training = [[(prefixes[n], items[n].number)] for n in kept if folds[n] != fold]
        model = Model("lstm", teach(classification_lesson(request, training), request).backend())
        tested = [n for n in range(len(items)) if folds[n] == fold]
        predictions = model.classify_all(prefixes[n] for n in tested)
        errors |= {n: each.label != items[n].number for n, each in zip(tested, predictions, strict=True)}
    return [errors[n] for n in range(len(items))]


def compared(measure: str, published: str, easy: Sequence[bool], hard: Sequence[bool]) -> Row:
    """By McNemar's exact test, one-sided."""
    differing = [second for first, second in zip(easy, hard, strict=True) if first != second]
    p = binomtest(sum(differing), len(differing), alternative="greater").pvalue if differing else 1
    measured = f"{sum(easy) / len(easy):.1%}, {sum(hard) / len(hard):.1%} of {len(easy):,} (p = {p:.1g})"
    return Row(RAVFOGEL, f"subject errors in transitive clauses: {measure}", published, measured, p < SIGNIFICANT)


def by_attractors(study: str, data: str, published: str, items: Sequence[Item], errors: Sequence[bool]) -> Row:
    """By Fisher's exact test, one-sided, of none against some."""
    bins = [[e for e, item in zip(errors, items, strict=True) if min(item.attractors, 4) == n] for n in range(5)]
    sides = bins[0], [error for each in bins[1:] for error in each]
    p = fisher_exact([[sum(side), len(side) - sum(side)] for side in sides], alternative="less").pvalue
    measured = ", ".join(f"{n}: {sum(each) / len(each):.1%} of {len(each):,}" for n, each in enumerate(bins) if each)
    return Row(
        study, f"an lstm's errors by attractor count, {data}", published, f"{measured} (p = {p:.1g})", p < SIGNIFICANT
    )
