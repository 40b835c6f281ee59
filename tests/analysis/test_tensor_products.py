import random

import numpy as np
import pytest

from wug.analysis.roles import SCHEMES
from wug.analysis.splits import split_by_group
from wug.analysis.tensor_products import approximate, variance_explained


def test_the_roles_of_4027():
    assert {name: scheme("4027") for name, scheme in SCHEMES.items()} == {
        "bag_of_words": [0, 0, 0, 0],
        "left_to_right": [0, 1, 2, 3],
        "right_to_left": [3, 2, 1, 0],
        "bidirectional": [(0, 3), (1, 2), (2, 1), (3, 0)],
        "wickel": [(None, "0"), ("4", "2"), ("0", "7"), ("2", None)],
        "tree": ["L", "RLL", "RLR", "RR"],
    }


@pytest.mark.parametrize(
    ("scheme", "fits"), [("left_to_right", True), ("bidirectional", True), ("bag_of_words", False)]
)
def test_a_planted_left_to_right_encoder(scheme, fits):
    rng = random.Random(0)
    # Shorter sequences are so few that training would never see some of their bindings.
    sequences = ["".join(rng.choices("0123456789", k=rng.randint(3, 6))) for _ in range(1500)]
    bindings = np.random.default_rng(0).normal(size=(10, 6, 16))
    encodings = np.array([sum(bindings[int(digit), place] for place, digit in enumerate(each)) for each in sequences])
    split = split_by_group(sequences, seed=0)
    approximations = approximate(sequences, encodings, SCHEMES[scheme], split)
    explained = variance_explained(approximations[split.test], encodings[split.test])
    assert explained > 0.999 if fits else explained < 0.5
