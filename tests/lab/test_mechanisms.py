import numpy as np
import pytest
import torch
from torch import nn

import wug
from wug.analysis.counters import running_count, trajectories
from wug.analysis.saturation import SCALES, states_by_length
from wug.core.errors import Unsuitable, WugError
from wug.language.formal.catalogue import named_language

TEXT = "aaababbbbbaa"


def random_network(layer, units):
    torch.manual_seed(0)
    return wug.wrap_recurrent(layer(2, units), nn.Linear(units, 1), "ab")


@pytest.mark.parametrize("scale", [1, SCALES[-1]])
def test_the_planted_cell_is_the_count_saturated_or_not(counter, scale):
    machine = counter().backend.machine().scaled(scale)
    [states] = trajectories(machine, [TEXT])
    assert states[:, machine.units.index("c0")] == pytest.approx(running_count(TEXT, "a", "b"), abs=1e-5)


def test_the_counting_unit_is_found_in_the_cell_and_plotted(counter, findings):
    found = findings(counter(), "counting_units", language="anbn", sizes=[1, 40], expect="correlation > 0.999")
    assert [each.outcome for each in found.judgements] == ["pass"]
    assert found.measures["units"] == 1
    assert found.measures["control"] < 0.5
    assert found.notes[0].startswith("#a − #b is best tracked by c0 (1.000)")
    assert found.figures[0].series["c0"] == pytest.approx(found.figures[0].series["#a − #b"], abs=1e-4)


def test_an_untrained_network_has_no_counting_unit(findings):
    found = findings(random_network(nn.LSTM, 8), "counting_units", language="anbn", sizes=[1, 40], expect="units > 0")
    assert [each.outcome for each in found.judgements] == ["fail"]


def test_a_language_without_a_count_asks_for_one(counter, findings):
    with pytest.raises(WugError, match="`count` must name"):
        findings(counter(), "counting_units", language={"regex": "a*b"}, sizes=[1, 4], expect="units > 0")


@pytest.mark.parametrize("layer", [nn.RNN, nn.GRU])
def test_a_saturated_network_without_cells_has_at_most_two_to_the_d_states(layer):
    machine = random_network(layer, 5).backend.machine()
    saturated = states_by_length(machine.scaled(SCALES[-1]), "ab", 40, 1000)
    # A GRU's unit may also keep the zero that it started with.
    assert 2 < saturated[-1] == saturated[-2] <= 1 + (2 if layer is nn.RNN else 3) ** 5
    assert states_by_length(machine, "ab", 40, 1000)[-1] > saturated[-1]


def test_a_counter_agrees_with_its_saturated_form_whose_states_never_stop_growing(counter, findings):
    found = findings(counter(), "saturation", language="anbn", sizes=[1, 10], expect="agreement == 1")
    assert (found.measures["agreement"], found.measures["finite"]) == (1, 0)


def test_a_leak_is_lost_in_saturation_and_the_model_is_untouched(counter, findings):
    model = counter(forget_bias=1)
    before = model.backend.read([TEXT])
    assert (
        findings(model, "saturation", language="anbn", sizes=[1, 20], expect="agreement > 0").measures["agreement"]
        < 0.2
    )
    assert np.array_equal(before, model.backend.read([TEXT]))


def test_models_without_a_saturated_form_skip(as_network, trained, findings):
    keys = {"language": "tomita1", "sizes": [1, 4], "expect": "agreement > 0"}
    with pytest.raises(Unsuitable, match="ReLU"):
        findings(as_network(named_language("tomita1")), "saturation", **keys)
    with pytest.raises(Unsuitable, match="not recurrent"):
        findings(trained("transformer", "tomita1", steps=1, examples=20), "saturation", **keys)
