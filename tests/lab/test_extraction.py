import math
import time
from random import Random

import numpy as np
import pytest

import wug
from wug.analysis.acceptors import RecurrentAcceptor, Verdicts
from wug.analysis.extraction import disagreements, recurrent_oracles
from wug.analysis.lstar import hypotheses
from wug.analysis.refinement import Partition
from wug.analysis.spectral import Hankel
from wug.core.errors import WugError
from wug.language.formal.catalogue import named_language
from wug.language.formal.regex import regex_language
from wug.report.graphs import draw_graph

TOMITA_SIZES = {f"tomita{number}": size for number, size in enumerate([2, 3, 5, 4, 4, 3, 5], start=1)}
BASIS = ["", "a", "b", "aa", "ab", "ba", "bb"]
LONG = ["".join(Random(n).choices("ab", k=20)) for n in range(20)]


def black_box(accepts):
    return wug.wrap(lambda text: "accept" if accepts(text) else "reject")


@pytest.mark.parametrize(("name", "size"), TOMITA_SIZES.items())
def test_refinement_alone_recovers_a_one_hot_automaton(as_network, name, size):
    target = named_language(name)
    model = as_network(target)
    verdicts = Verdicts(lambda texts: [each.label == "accept" for each in model.classify_all(texts)], target)
    acceptor = RecurrentAcceptor(model.backend.machine(), target.alphabet, None)
    *_, last = hypotheses(verdicts, "01", recurrent_oracles(verdicts, acceptor, ["", "0", "10", "000", "1010"]), 50)
    assert len(last) == size
    assert not disagreements(last, target)


@pytest.mark.parametrize(("name", "size"), [("tomita3", 5), ("random10", 10), ("json", 6), ("email", 13)])
def test_a_black_box_that_is_right_passes_and_is_drawn(findings, name, size):
    found = findings(black_box(named_language(name).__contains__), "automaton", language=name, draws=100)
    assert [each.outcome for each in found.judgements] == ["pass"]
    assert (found.measures["states"], found.measures["fidelity"]) == (size, 1)
    [graph] = found.figures
    assert {text.get_text() for text in draw_graph(graph).axes[0].texts} == {*graph.nodes, *(e[2] for e in graph.edges)}


@pytest.mark.parametrize("name", [*TOMITA_SIZES, "random5", "random10"])
@pytest.mark.slow
def test_the_automaton_of_a_trained_network_is_its_target(trained, findings, name):
    found = findings(trained("lstm", name), "automaton", language=name)
    assert [each.outcome for each in found.judgements] == ["pass"]
    assert found.measures["states"] == len(named_language(name))


def test_a_rare_fault_is_named_by_its_shortest_string(as_network, findings):
    flawed = regex_language("1*|1{11}01*", "01")
    [verdict] = findings(as_network(flawed), "automaton", language="tomita1", draws=200).judgements
    assert verdict.outcome == "fail"
    assert verdict.reason == "accepts '111111111110', which is not in the language; it is right on every shorter string"


def test_the_target_exposes_a_fault_that_no_sample_reaches(findings):
    model = black_box(named_language("parentheses20").__contains__)
    [verdict] = findings(model, "automaton", language="parentheses21", draws=20).judgements
    assert verdict.predicted == "(" * 21 + ")" * 21
    assert verdict.reason.startswith("rejects")


def test_a_language_model_is_extracted_as_an_acceptor(trained, findings):
    found = findings(
        trained("lstm", "json", objective="lm", examples=200, steps=200), "automaton", language="json", draws=100
    )
    assert [each.outcome for each in found.judgements] == ["pass"]
    assert found.measures["states"] == 6


def test_a_perfect_counter_never_converges_and_so_never_passes(counter, findings):
    found = findings(counter(), "automaton", language="anbn", max_states=12, draws=50)
    [verdict] = found.judgements
    assert (verdict.outcome, verdict.predicted) == ("fail", None)
    assert verdict.reason == "extraction did not converge: it needs more than 12 states"


def test_running_out_of_time_never_passes(findings):
    slow = black_box(lambda text: time.sleep(0.002) or "0" not in text)
    [verdict] = findings(slow, "automaton", language="tomita1", seconds=0.01).judgements
    assert verdict.outcome == "fail"
    assert "ran out of its 0.01 seconds" in verdict.reason


@pytest.mark.parametrize("gap", [1, 1e-6])
def test_each_split_parts_a_vector_from_its_neighbour(gap):
    partition, vectors = Partition(), np.array([[0.0, 0], [4, 4], [4 + gap, 4]])
    partition.isolate(vectors[1], vectors[:1])
    partition.isolate(vectors[2], vectors[1:2])
    assert len({partition.cell(vector) for vector in vectors}) == 3


@pytest.mark.parametrize(
    ("function", "rank"),
    [(lambda text: text.count("a"), 2), (lambda text: 0.2 * math.prod({"a": 0.5, "b": 0.3}[x] for x in text), 1)],
    ids=["the number of a's", "a unigram model"],
)
def test_a_function_of_known_rank_is_reconstructed_exactly(function, rank):
    hankel = Hankel(lambda texts: np.array(list(map(function, texts))), "ab", BASIS, BASIS)
    assert hankel.rank == rank
    assert hankel.automaton(rank)(LONG) == pytest.approx(list(map(function, LONG)), rel=1e-9, abs=0)


def test_fidelity_reaches_one_at_the_number_of_live_states(as_network, findings):
    found = findings(as_network(named_language("tomita4")), "spectral", language="tomita4", expect="fidelity > 0.999")
    assert [each.outcome for each in found.judgements] == ["pass"]
    assert found.measures["rank"] == 3
    assert found.measures["rank1"] < 0.7


def test_a_counter_has_no_small_weighted_automaton(counter, findings):
    found = findings(counter(), "spectral", language="anbn", max_rank=4, basis=20, expect="fidelity > 0.9")
    assert [each.outcome for each in found.judgements] == ["fail"]


def test_a_huge_basis_is_refused(counter, findings):
    with pytest.raises(WugError, match="lower `basis`"):
        findings(counter(), "spectral", language="anbn", basis=1000, expect="rank > 0")
