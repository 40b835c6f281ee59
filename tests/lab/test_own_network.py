import numpy as np
import pytest
import torch
from torch import nn

import wug
from wug.analysis.counters import trajectories
from wug.core.errors import WugError

SYMBOLS = ["<s>", "b", "a"]


@pytest.mark.parametrize("layer", [nn.RNN, nn.GRU, nn.LSTM])
def test_scores_and_steps_match_the_network_s_own_forward_pass(layer):
    torch.manual_seed(0)
    embedding, rnn, readout = nn.Embedding(3, 4), layer(4, 5, num_layers=2, dropout=0.5), nn.Linear(5, 3)
    model = wug.wrap_recurrent(rnn, readout, SYMBOLS, embedding=embedding, start="<s>", outputs=["a", "<end>", "b"])
    assert rnn.training
    assert not rnn.batch_first
    logprobs = readout(rnn.eval()(embedding(torch.tensor([0, 2, 2, 1])))[0]).log_softmax(-1).detach()
    assert model.logprob("aab", eos=True) == pytest.approx(logprobs[range(4), [0, 0, 2, 1]].sum().item(), abs=1e-5)
    assert model.logprob("b", context="aa") == pytest.approx(logprobs[2, 2].item(), abs=1e-5)
    machine = model.backend.machine()
    stepped = machine.outputs(trajectories(machine, ["aab", "b"])[0])
    assert np.allclose(stepped, model.backend.read(["", "aab", "bbbbb"])[1], atol=1e-5)


@pytest.mark.parametrize("cell", [nn.RNNCell, nn.GRUCell, nn.LSTMCell])
def test_a_cell_with_two_logits_is_an_acceptor(cell):
    torch.manual_seed(0)
    rnn, readout, state = cell(2, 3), nn.Linear(3, 2), None
    for vector in torch.eye(2)[[0, 1, 1]]:
        state = rnn(vector, state)
    expected = readout(state[0] if cell is nn.LSTMCell else state).softmax(-1)[0].item()
    model = wug.wrap_recurrent(rnn, readout, "ab", outputs=["accept", "reject"])
    assert model.classify("abb").probabilities["accept"] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("rnn", "readout", "keys", "message"),
    [
        (nn.GRU(2, 3, bidirectional=True), nn.Linear(6, 1), {}, "bidirectional"),
        (nn.Linear(2, 3), nn.Linear(3, 1), {}, "not Linear"),
        (nn.GRU(5, 3), nn.Linear(3, 1), {}, "do not fit together"),
        (nn.GRU(2, 3), nn.Linear(3, 2), {}, "must name each of the 2 logits"),
        (nn.GRU(2, 3), nn.Linear(3, 1), {"outputs": ["reject"]}, "must name each"),
        (nn.GRU(2, 3), nn.Linear(3, 1), {"start": "<s>"}, "unknown start symbol"),
    ],
)
def test_parts_that_cannot_be_read_for_certain_are_refused(rnn, readout, keys, message):
    with pytest.raises(WugError, match=message):
        wug.wrap_recurrent(rnn, readout, "ab", **keys)


def test_nan_is_an_error():
    readout = nn.Linear(3, 1)
    nn.init.constant_(readout.bias, float("nan"))
    with pytest.raises(WugError, match="NaN"):
        wug.wrap_recurrent(nn.GRU(2, 3), readout, "ab").classify("a")
