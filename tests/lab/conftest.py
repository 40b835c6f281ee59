"""Networks whose weights are set by hand, so that every answer is known, and small ones that are trained once."""

from functools import cache

import pytest
import torch
from torch import nn

import wug
from wug.checks.expectation import Findings
from wug.core.errors import Location
from wug.lab.lesson import Request
from wug.lab.training import train
from wug.specs.compiler import compile_test

OPEN = 20.0


def zeroed(*modules):
    for module in modules:
        for weights in module.requires_grad_(False).parameters():
            weights.zero_()
    return modules


@pytest.fixture
def counter():
    """Make a language model of aⁿbⁿ: an LSTM whose cell 0 is #a − #b, and whose cell 1 says that a b has come."""

    def make(forget_bias=OPEN):
        [lstm] = zeroed(nn.LSTM(2, 2))
        lstm.bias_ih_l0[:] = torch.tensor([OPEN, OPEN, forget_bias, OPEN, 0, 0, OPEN, OPEN])
        lstm.weight_ih_l0[4:6] = torch.tensor([[OPEN, -OPEN], [0, OPEN]])
        return wug.wrap_recurrent(lstm, CountReadout(), "ab", outputs=["a", "b", "<end>"], task="anbn")

    return make


class CountReadout(nn.Module):
    def forward(self, states):
        owes, has_turned = (states > 0.4).unbind(-1)
        return OPEN * torch.stack([~has_turned, owes, has_turned & ~owes], dim=-1).float()


@pytest.fixture
def as_network():
    """Make a ReLU acceptor whose state is one-hot over the automaton's pairs of state and last symbol."""

    def make(dfa):
        pairs = [(state, symbol) for state in range(len(dfa)) for symbol in dfa.alphabet]
        rnn, readout = zeroed(
            nn.RNN(len(dfa.alphabet) + 1, len(pairs) + 1, nonlinearity="relu"), nn.Linear(len(pairs) + 1, 1)
        )
        meanings = [*(dfa.table[state][symbol] for state, symbol in pairs), dfa.start]
        for unit, (state, symbol) in enumerate(pairs):
            rnn.weight_ih_l0[unit, dfa.alphabet.index(symbol)] = 1
            rnn.weight_hh_l0[unit] = torch.tensor([meaning == state for meaning in meanings])
            rnn.bias_ih_l0[unit] = -1
        rnn.weight_ih_l0[-1, -1] = 1
        readout.weight[0] = torch.tensor([OPEN if meaning in dfa.accepting else -OPEN for meaning in meanings])
        return wug.wrap_recurrent(rnn, readout, [*dfa.alphabet, "<s>"], start="<s>")

    return make


@pytest.fixture(scope="session")
def trained():
    @cache
    def make(cell, task, **options):
        return wug.wrap(train(Request(cell, task, **options)).backend())

    return make


@pytest.fixture
def findings(tmp_path):
    def run(model, kind, **keys) -> Findings:
        [test] = compile_test({"name": "test", "kind": kind, **keys}, lambda _: Location(tmp_path), capability="")
        return test.run(model)

    return run
