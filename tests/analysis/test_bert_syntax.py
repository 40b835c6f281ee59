"""Published findings about BERT, on a small part of the English Web Treebank."""

import pytest

import wug
from replication.specs import run

pytestmark = pytest.mark.reference


@pytest.fixture(scope="module")
def measured(reference_data):
    model = wug.load_model("google-bert/bert-base-uncased")
    shared = {"treebank": reference_data / "ud-english-ewt", "sentences": 300, "expect": "texts == 300"}
    return lambda **keys: run(model, **shared, **keys)[None].measures


def test_the_head_for_objects_is_the_one_that_clark_found(measured):
    found = measured(kind="attention", relations="obj")
    assert (found["obj.layer"], found["obj.head"]) == (8, 10)
    assert found["obj.accuracy"] > 0.75 > 0.4 > found["obj.offset"]


def test_the_tree_is_clearest_in_the_middle(measured):
    found = measured(kind="structural_probe", layers=[7, 12])
    assert found["uuas.7"] > max(found["uuas.0"], found["uuas.12"], found["chain"]) + 0.08
