from itertools import permutations

import pytest

import wug

pytestmark = [pytest.mark.capability("HANS")]

PEOPLE = ["pilot", "tailor", "judge", "singer", "doctor", "farmer"]
HEURISTICS = {
    "lexical overlap": ("The {one} thanked the {other}.", "The {other} thanked the {one}."),
    "subsequence": ("The {one} behind the {other} laughed.", "The {other} laughed."),
    "constituent": ("If the {one} resigned, the {other} complained.", "The {one} resigned."),
}


@pytest.mark.parametrize("heuristic", HEURISTICS)
@wug.label(label="non-entailment", task="nli", pass_rate=0.9, marks="hans", source="McCoy, Pavlick & Linzen (2019)")
def test_shared_words_are_not_entailment(heuristic):
    """The model takes a hypothesis made of the premise's words to follow from it."""
    for one, other in permutations(PEOPLE, 2):
        yield tuple(sentence.format(one=one, other=other) for sentence in HEURISTICS[heuristic])
