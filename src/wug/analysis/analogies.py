"""Solving analogies by vector offset, and the baselines that show how little the offset does (Linzen 2016)."""

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.intp]

BATCH = 256
# For "a is to b as c is to ?": the weights of a, b and c, and whether those three are barred as answers.
METHODS = {
    "offset": ((-1, 1, 1), True),
    "no_exclusion": ((-1, 1, 1), False),
    "only_c": ((0, 0, 1), True),
    "ignore_a": ((0, 1, 1), True),
    "opposite_offset": ((1, -1, 1), True),
}


def solve(vectors: NDArray[np.floating], questions: Ids, words: Ids | None = None) -> dict[str, Ids]:
    """Each method's answer to each row of a, b and c, all as rows of `vectors`.

    Rows that have the same number in `words`, such as "King" and "king", are barred together.
    """
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    words = np.arange(len(unit)) if words is None else words
    answers = {name: np.empty(len(questions), dtype=np.intp) for name in METHODS}
    for start in range(0, len(questions), BATCH):
        batch = questions[start : start + BATCH]
        given, places = np.unique(batch, return_inverse=True)
        cosines = (unit[given] @ unit.T)[places.reshape(batch.shape)]
        is_given = (words[batch][:, :, None] == words).any(axis=1)
        for name, (weights, excludes) in METHODS.items():
            scores = np.asarray(weights, dtype=cosines.dtype) @ cosines
            answers[name][start : start + BATCH] = np.where(is_given & excludes, -np.inf, scores).argmax(axis=1)
    return answers
