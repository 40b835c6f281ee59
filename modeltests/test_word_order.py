from itertools import combinations

import pytest

import wug

pytestmark = [pytest.mark.capability("Word order")]


@wug.sensitivity(perturb="shuffle", times=5, task=["causal", "masked"], pass_rate=0.95, marks="word_order")
def test_a_language_model_prefers_the_original_order():
    """The model scores a jumble of words as highly as the sentence that they came from."""
    yield "The children left their boots beside the kitchen door."
    yield "A storm knocked down two trees near the old bridge."
    yield "My sister has never liked the smell of coffee."
    yield "Nobody knew why the last train was so late."
    yield "The museum will open a new wing next spring."


@wug.invariance(task="sentiment", pass_rate=0.95, marks="word_order")
def test_sentiment_survives_reordered_conjuncts():
    """The model's label depends on which of two like adjectives comes first."""
    for adjectives in (["warm", "funny", "clever", "moving"], ["slow", "dull", "clumsy", "pointless"]):
        for one, other in combinations(adjectives, 2):
            yield f"The play was {one} and {other}.", f"The play was {other} and {one}."
