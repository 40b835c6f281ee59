import itertools

import numpy as np
import pytest

from wug.analysis.analogies import solve

PAIRS = 8
QUESTIONS = np.array([(a, a + PAIRS, c) for a, c in itertools.permutations(range(PAIRS), 2)])


def accuracies(offsets):
    stems = np.eye(PAIRS, 2 * PAIRS)
    answers = solve(np.vstack([stems, stems + 0.1 * offsets]), QUESTIONS)
    return {name: np.mean(given == QUESTIONS[:, 2] + PAIRS) for name, given in answers.items()}


def test_a_shared_offset_needs_no_exclusion():
    found = accuracies(np.eye(2 * PAIRS)[[PAIRS] * PAIRS])
    assert (found["offset"], found["no_exclusion"]) == (1, 1)


def test_exclusion_alone_solves_pairs_that_share_no_offset():
    found = accuracies(np.eye(2 * PAIRS)[PAIRS:])
    assert (found["offset"], found["only_c"], found["no_exclusion"]) == (1, 1, 0)


@pytest.mark.parametrize(("words", "answer"), [(None, 3), (np.array([0, 1, 2, 2, 3]), 4)])
def test_another_spelling_of_a_given_word_is_barred_with_it(words, answer):
    vectors = np.array([[1, 0, 0], [1, 0.1, 0], [0, 0, 1], [0, 0.1, 1], [0, 0.5, 1]])
    assert solve(vectors, np.array([[0, 1, 2]]), words)["offset"] == [answer]
