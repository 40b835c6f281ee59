"""The behavioural studies whose every figure is known. The slower correlations are in `make replicate`."""

import pytest

import wug
from replication import goldberg, hans, syntaxgym
from replication.specs import run

pytestmark = [pytest.mark.reference, pytest.mark.usefixtures("reference_data")]


@pytest.mark.parametrize("study", [goldberg.rows, syntaxgym.rows, hans.replayed], ids=lambda study: study.__module__)
def test_the_published_figures_are_reproduced(study):
    assert {row.holds for row in study()} == {True}


def test_real_treebanks_give_cases_of_every_kind(reference_data):
    model = wug.load_model("control:singular")
    for kind, name, least in (
        ("agreement", "ud-english-ewt", 300),
        ("nonce", "ud-english-ewt", 100),
        ("basque", "ud-basque-bdt", 2000),
    ):
        outcomes = [each.outcome for each in run(model, kind=kind, treebank=reference_data / name)[None].judgements]
        assert len(outcomes) >= least
        assert "unscorable" not in outcomes
