"""Syntax inside BERT: the ready specs on the English Web Treebank, for the model and for an untrained copy."""

import os
from collections.abc import Iterator
from unittest import mock

import torch

import wug
from replication.specs import rate, suite_tests
from replication.table import Row, reference_data
from wug.checks.expectation import Findings

BERT = "google-bert/bert-base-uncased"


def rows() -> Iterator[Row]:
    with mock.patch.dict(os.environ, WUG_TREEBANK=str(reference_data() / "ud-english-ewt")):
        tree, heads, *_ = suite_tests("analysis/syntax.yaml").values()
    model = wug.load_model(BERT)
    found = tree.run(model)
    uuas, chain, layer = (found.measures[name] for name in ("uuas", "chain", "layer"))
    yield Row("Hewitt 2019", "BERT-base UUAS, against the chain", "79.8, 48.9", _tree(found), uuas - chain >= 0.2)
    yield Row("Hewitt 2019", "its best layer of 12", "a middle one", f"{layer:.0f}", 4 <= layer <= 9)
    found = heads.run(model)
    measure = "BERT-base's best head on objects, against the best offset"
    yield Row("Clark 2019", measure, "86.8, 40.0", _heads(found), rate(found.judgements) == 1)

    _, rests = suite_tests("analysis/agreement.yaml").values()
    found = rests.run(model)
    converged, residual = found.measures["converged"], found.measures.get("residual", 1)
    measure = f"Integrated Gradients on BERT-base, {len(rests.cases()[0])} sentences: share complete, largest residual"
    yield Row("Sundararajan 2017", measure, "complete", f"{converged:.0%}, {residual:.2%}", converged == 1)

    network = model.backend.network
    torch.manual_seed(0)
    untrained = wug.wrap(type(network.module)(network.module.config), network.tokenizer)
    del model, network
    for study, test, shown in (("Hewitt 2019", tree, _tree), ("Clark 2019", heads, _heads)):
        found = test.run(untrained)
        yield Row(study, "the same, untrained", "control: fails the spec", shown(found), rate(found.judgements) < 1)


def _tree(found: Findings) -> str:
    return f"{100 * found.measures['uuas']:.1f}, {100 * found.measures['chain']:.1f}"


def _heads(found: Findings) -> str:
    accuracy, offset, layer, head = (found.measures[f"obj.{name}"] for name in ("accuracy", "offset", "layer", "head"))
    return f"{100 * accuracy:.1f} (head {layer:.0f}-{head:.0f}), {100 * offset:.1f}"
