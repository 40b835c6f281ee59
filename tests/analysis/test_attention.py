import numpy as np
import pytest
import torch

from wug.analysis.alignment import NOWHERE, Arc, align, most_attended
from wug.analysis.erasure import erase

ARCS = [Arc(0, 0, 1), Arc(0, 2, 3), Arc(0, 4, 1)]


@pytest.mark.parametrize("direction", [0, 1])
def test_gold_one_hot_attention_scores_everything(direction):
    arcs = [Arc(0, 0, 1), Arc(0, 2, 3), Arc(0, 5, 4)]
    attention = np.full((2, 3, 6, 6), 1 / 6)
    attention[1, 2] = 0
    for _, *ends in arcs:
        attention[1, 2, ends[direction], ends[1 - direction]] = 1
    found = align([most_attended(attention)], arcs, arcs)
    assert found[:6] == (1, direction, 1, 2, pytest.approx(2 / 3), 1)
    assert found.by_head.sum() == 1


def test_the_head_is_chosen_on_other_arcs_than_it_is_tested_on():
    attended = np.array([[[1, NOWHERE, 3, NOWHERE, 0], [2, NOWHERE, 0, NOWHERE, 1]]])
    assert align([attended], ARCS[:2], ARCS[2:]).accuracy == 0


def test_a_word_does_not_attend_to_itself_or_ahead_of_a_causal_mask():
    causal = np.array([[1, 0, 0], [0.1, 0.9, 0], [0.3, 0.2, 0.5]])
    assert most_attended(causal).tolist() == [NOWHERE, 0, 0]


def pooling(values):
    weights = torch.tensor([0.1, 0.6, 0.2, 0.1]).expand(1, 1, 1, 4)
    return lambda copies, edit: (edit(weights.expand(copies, -1, -1, -1))[:, 0, 0] @ values).log_softmax(-1)


def test_with_identical_values_no_erasure_changes_the_output():
    found = erase(pooling(torch.tensor([[1.0, 0.0]] * 4)), np.random.default_rng(0))
    assert max(found.divergence.values()) < 1e-12
    assert set(found.erased_to_flip.values()) == {1}


def test_erasing_the_token_that_decides_flips_the_decision():
    found = erase(pooling(torch.tensor([[0.0, 1], [4, 0], [0, 1], [0, 1]])), np.random.default_rng(0))
    assert found.divergence["attention"] > 10 * found.divergence["random"] > 0
    assert found.erased_to_flip["attention"] == found.erased_to_flip["gradient"] == 0.25
    assert found.erased_to_flip["random"] > 0.25
