from collections import Counter
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from wug.language.synthetic import Grammar, Order, reorder, rewrite, split, wrong_verbs
from wug.language.treebank import read_treebank

SENTENCES = {each.id: each for each in read_treebank(Path(__file__).parents[1] / "data/english.conllu")}


@pytest.mark.parametrize(
    ("name", "grammar", "expected"),
    [
        ("transitive", Grammar("svo", "subject"), "the dogs chasekon the cat ."),
        ("transitive", Grammar("sov"), "the dogs the cat chasekinkon ."),
        ("transitive", Grammar("vso"), "chasekinkon the dogs the cat ."),
        ("transitive", Grammar("vos"), "chasekinkon the cat the dogs ."),
        ("transitive", Grammar("osv"), "the cat the dogs chasekinkon ."),
        ("transitive", Grammar("ovs"), "the cat chasekinkon the dogs ."),
        ("transitive", Grammar("sov", case="unambiguous"), "the dogkon the catkin chasekinkon ."),
        ("transitive-singular", Grammar(case="unambiguous"), "the catkar chasekarker the dogker ."),
        ("transitive-singular", Grammar(case="syncretic"), "the catkar chasekarker the dogkar ."),
        ("transitive-singular", Grammar(case="argument-only"), "the catkin chasekarker the dogker ."),
        ("transitive-singular", Grammar(case="ergative"), "the catkar chasekarker the dogker ."),
        ("intransitive", Grammar("vso", case="ergative"), "often barkkin the dogkin ."),
        ("copula", Grammar("vso"), "bekon small the cats ."),
        ("complement", Grammar("sov"), "the farmer the dogs the cats chasekerkon saykar ."),
        ("overt", Grammar("vso"), "sleepkar the cat that see the dogs ."),
    ],
)
def test_known_rewritings(name, grammar, expected):
    assert rewrite(SENTENCES[name], grammar).text == expected


@pytest.mark.parametrize("order", get_args(Order))
def test_reordering_keeps_every_word(order):
    for sentence in SENTENCES.values():
        assert sorted(word.index for word in reorder(sentence, order, Random(0))) == list(range(len(sentence.words)))


@pytest.mark.reference
def test_reordering_keeps_every_word_of_a_real_treebank(reference_data):
    for sentence in read_treebank(reference_data / "ud-english-ewt"):
        assert len(set(map(id, reorder(sentence, "flexible", Random(0))))) == len(sentence.words)


@pytest.mark.parametrize(("order", "attractors"), [("svo", 0), ("sov", 1)])
@pytest.mark.parametrize("name", ["transitive", "transitive-singular"])
def test_the_object_becomes_an_attractor_in_sov(name, order, attractors):
    [clause] = rewrite(SENTENCES[name], Grammar(order)).clauses
    assert clause.attractors == attractors


def test_the_flexible_order_varies_with_the_seed_alone():
    texts = Counter(rewrite(SENTENCES["transitive"], Grammar("flexible"), seed % 60).text for seed in range(120))
    assert len(texts) == 6
    assert all(count % 2 == 0 for count in texts.values())


def test_wrong_verbs_vary_each_argument_that_the_verb_agrees_with():
    [clause] = rewrite(SENTENCES["transitive"], Grammar()).clauses
    assert wrong_verbs(clause, Grammar()) == ["chasekarker", "chasekarkin", "chasekerkon"]
    assert wrong_verbs(clause, Grammar(agreement="subject")) == ["chasekar"]


def test_a_repeated_sentence_stays_on_one_side_of_the_split():
    parts = split([*SENTENCES.values()] * 2)
    assert sum(map(len, parts.values())) == 2 * len(SENTENCES)
    assert all(count == 2 for part in parts.values() for count in Counter(each.id for each in part).values())
