"""`wug synthesize`."""

import itertools
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from wug.core.errors import WugError, unknown
from wug.core.files import replacing
from wug.language import synthetic
from wug.language.synthetic import Grammar, Rewritten
from wug.language.treebank import read_treebank

HIDDEN = "<verb>"
SPEC = """\
capability: Synthetic English, {grammar}
source: Ravfogel, Goldberg & Linzen (2019)
about: The model has not learned which nouns a verb agrees with in this word order and case system.
marks: [agreement, synthetic]
pass_rate: 0.9  # The rule has no exception; a tenth is left for errors in the treebank.
tests:
  - name: a language model prefers the right suffixes
    kind: pairs
    cases: test.jsonl
    group_by: attractors

  - name: a classifier predicts the numbers at the hidden verb
    kind: label
    cases: test.jsonl
    group_by: attractors
"""


def _choices(allowed: Any) -> Any:
    return Option(help=f"{', '.join(get_args(allowed))}, or all. Repeat it for several.")


def command(
    treebank: Annotated[Path, Argument(help="English CoNLL-U: a file, a folder or a glob.")],
    out: Annotated[Path, Option(help="Each grammar gets a folder in this one.")],
    order: Annotated[list[str], _choices(synthetic.Order)] = ["all"],  # noqa: B006
    agreement: Annotated[list[str], _choices(synthetic.Agreement)] = ["polypersonal"],  # noqa: B006
    case: Annotated[list[str], _choices(synthetic.CaseSystem)] = ["none"],  # noqa: B006
    train_without_objects: Annotated[bool, Option(help="Test on objects that training never showed.")] = False,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Rewrite a treebank with other word orders, agreement and case, as corpora and a spec."""
    chosen = itertools.product(
        _chosen("order", order, synthetic.Order),
        _chosen("agreement", agreement, synthetic.Agreement),
        _chosen("case system", case, synthetic.CaseSystem),
    )
    grammars = list(itertools.starmap(Grammar, chosen))
    parts = synthetic.split(read_treebank(treebank), seed)
    if train_without_objects:
        for name, sentences in parts.items():
            parts[name] = [each for each in sentences if synthetic.has_object(each) == (name == "test")]
    for grammar in grammars:
        rewritten = {name: [synthetic.rewrite(each, grammar, seed) for each in part] for name, part in parts.items()}
        rows = {name: list(_rows(part, grammar)) for name, part in rewritten.items()}
        if not (rows["train"] and rows["test"]):
            raise WugError("this treebank has too few clauses whose subjects show a Number to train and to test on")
        folder = out / str(grammar)
        for name in parts:
            _write(folder / f"{name}.txt", (each.text for each in rewritten[name]))
            _write(folder / f"{name}.jsonl", (json.dumps(row, ensure_ascii=False) for row in rows[name]))
        _write(folder / "spec.yaml", SPEC.format(grammar=grammar).splitlines())
        print(f"{folder}: " + ", ".join(f"{len(each):,} {name}" for name, each in rows.items()) + " clauses")


def _chosen(what: str, given: Sequence[str], allowed: Any) -> list[Any]:
    for name in set(given) - {"all", *get_args(allowed)}:
        raise unknown(what, name, get_args(allowed))
    return [name for name in get_args(allowed) if name in given or "all" in given]


def _rows(sentences: Iterable[Rewritten], grammar: Grammar) -> Iterator[dict[str, Any]]:
    for sentence in sentences:
        for clause in sentence.clauses:
            numbers = [clause.subject, *([clause.object or "none"] if grammar.agreement == "polypersonal" else [])]
            yield {
                "text": sentence.with_word(clause.verb, HIDDEN),
                "label": "-".join(numbers).lower(),
                "good": sentence.text,
                "bad": [sentence.with_word(clause.verb, verb) for verb in synthetic.wrong_verbs(clause, grammar)],
                "subject": clause.subject,
                "object": clause.object or "none",
                "attractors": clause.attractors,
            }


def _write(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)
