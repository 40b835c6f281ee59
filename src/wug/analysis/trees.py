"""A dependency tree as the distances, depths and edges that analyses compare vectors with."""

from collections.abc import Sequence

import numpy as np

from wug.analysis.splits import Array
from wug.language.treebank import Sentence

Edge = tuple[int, int]


class Tree:
    def __init__(self, heads: Sequence[int | None], punctuation: Sequence[int] = ()) -> None:
        self.root = heads.index(None)
        self.words = [word for word in range(len(heads)) if word not in punctuation]
        """The words that are not punctuation. Only edges between them are scored."""
        self.edges: set[Edge] = {
            (min(word, head), max(word, head))
            for word in self.words
            if (head := heads[word]) is not None and head not in punctuation
        }
        self.paths: Array = np.zeros((len(heads), len(heads)), dtype=np.float32)
        """For each word, the edges between it and the root. An edge goes by the number of its lower word."""
        for word in range(len(heads)):
            step = word
            while (above := heads[step]) is not None:
                self.paths[word, step] = 1
                step = above
        self.depths: Array = self.paths.sum(1)
        self.distances: Array = self.depths[:, None] + self.depths - 2 * self.paths @ self.paths.T

    @classmethod
    def of(cls, sentence: Sentence) -> "Tree":
        punctuation = [word.index for word in sentence.words if word.upos == "PUNCT"]
        return cls([word.head for word in sentence.words], punctuation)
