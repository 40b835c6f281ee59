"""`kind: nonce`: long-distance agreement in a treebank's sentences, with random words in place of theirs."""

from collections.abc import Iterator, Sequence
from random import Random

from wug.checks.choices import accuracy, at_most, filled, share
from wug.checks.kind import Finding, kind
from wug.checks.pairs import describe, pairs
from wug.core.cases import Case
from wug.core.errors import WugError
from wug.core.keys import Count, DataPath, Share
from wug.language.agreement import Paradigms
from wug.language.nonce import Construction, Substitutes, constructions
from wug.language.treebank import read_treebank
from wug.models.model import Model


def from_treebank(
    cases: Sequence[Case],
    *,
    treebank: DataPath,
    per_sentence: Count = 9,
    consistency: Share = 0.9,
    min_count: Count = 1,
    sample: Count | None = None,
    seed: int,
) -> Iterator[Case]:
    sentences = read_treebank(treebank)
    paradigms = Paradigms(sentences)
    if not (originals := constructions(sentences, paradigms, consistency=consistency, min_count=min_count)):
        raise WugError("no long-distance pattern in this treebank agrees in both numbers; it may be too small")
    substitutes = Substitutes(sentences, paradigms)
    for original in at_most(sample, originals, seed):
        rng = Random(f"{seed}/{original.sentence.text}/{original.target.index}")
        drawn = (substitutes.nonce(original, rng) for _ in range(per_sentence))
        for text, each in {each.sentence.text: each for each in drawn}.items():
            if text == original.sentence.text:
                continue
            right, wrong = (paradigms.frequency[form.lower()] for form in (each.target.form, each.wrong))
            slots = {
                "pattern": each.pattern,
                "number": each.target.feats["Number"],
                "commoner": "right" if right > wrong else "wrong" if wrong > right else "neither",
                "sentence": each.sentence.id,
            }
            yield Case({**_pair(each), "original": _pair(original)}, slots, ("sentence",))


@kind(expand=from_treebank, describe=describe, casewise=False)
def nonce(model: Model, cases: Sequence[Case], *, single_token: bool = False) -> Iterator[Finding]:
    """The target beats its form in the other number. The controls are measures: `originals` and `commoner_form`."""
    judgements = list(pairs(model, cases, method="target", single_token=single_token))
    yield from judgements
    scored = [each.case for each in judgements if each.outcome != "unscorable"]
    originals = [Case(case.fields["original"]) for case in scored]
    yield from accuracy("originals", pairs(model, originals, method="target", single_token=single_token))
    yield from share("commoner_form", (case.slots["commoner"] == "right" for case in scored))


def _pair(construction: Construction) -> dict[str, object]:
    target = construction.target
    return filled(construction.sentence.text, target.span, target.form, [construction.wrong])
