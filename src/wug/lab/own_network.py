"""The user's own recurrent network, from its parts."""

import copy
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from wug.core.errors import WugError, unknown
from wug.lab.machine import TorchMachine
from wug.lab.symbol_backends import symbol_backend
from wug.language.formal.language import END, checked_alphabet
from wug.models.model import Model
from wug.models.symbols import ACCEPT, REJECT

LAYER_OF_CELL = {nn.RNNCell: nn.RNN, nn.GRUCell: nn.GRU, nn.LSTMCell: nn.LSTM}


def wrap_recurrent(
    rnn: nn.Module,
    readout: nn.Module,
    symbols: Sequence[str],
    *,
    embedding: nn.Module | None = None,
    outputs: Sequence[str] | None = None,
    start: str | None = None,
    task: str | None = None,
    name: str = "recurrent network",
) -> Model:
    """A model of symbols, which starts each string from a state of zeros. It works on copies of the parts.

    rnn: a left-to-right `nn.RNN`, `nn.GRU` or `nn.LSTM`, or one of their cells.
    readout: from the top layer's state to logits.
    symbols: what each input id stands for. Single characters are the alphabet; others, such as `<pad>`, are not.
    embedding: from ids to the layer's inputs. Without it they are one-hot.
    outputs: what each logit stands for: `reject` and `accept`, or the symbols and `<end>`. One logit is acceptance.
    start: the symbol that is read before each string, if there is one.
    task: the language, as specs name it in their `task`.
    """
    if len(set(symbols)) < len(symbols):
        raise WugError("`symbols` names one symbol twice")
    if start is not None and start not in list(symbols):
        raise unknown("start symbol", start, symbols)
    alphabet = checked_alphabet("".join(symbol for symbol in symbols if len(symbol) == 1 and symbol != start))
    layer, readout = _as_layer(_frozen(rnn)), _frozen(readout)
    try:
        vectors = torch.eye(len(symbols)) if embedding is None else _frozen(embedding)(torch.arange(len(symbols)))
        logits = readout(layer(vectors[None])[0]).shape[-1]
    except (RuntimeError, IndexError) as error:
        raise WugError(f"the symbols, embedding, recurrent layer and readout do not fit together: {error}") from None
    inputs = dict(zip(symbols, vectors, strict=True))
    ordered, width = _in_order(readout, logits, list(outputs or ()), alphabet)
    first = None if start is None else inputs[start]
    machine = TorchMachine(alphabet, layer, torch.stack([inputs[symbol] for symbol in alphabet]), ordered, first)
    return Model(name, symbol_backend(machine.logits, alphabet, width, machine, task, {}))


def _frozen(module: nn.Module) -> nn.Module:
    return copy.deepcopy(module).to("cpu", torch.float32).requires_grad_(False).eval()


def _as_layer(rnn: nn.Module) -> nn.RNNBase:
    """A subclass is refused, because it may compute something else."""
    if isinstance(rnn, nn.RNNCellBase) and type(rnn) in LAYER_OF_CELL:
        options = {"nonlinearity": rnn.nonlinearity} if isinstance(rnn, nn.RNNCell) else {}
        weights = {f"{name}_l0": each for name, each in rnn.state_dict().items()}
        rnn = LAYER_OF_CELL[type(rnn)](rnn.input_size, rnn.hidden_size, bias=rnn.bias, device="meta", **options)
        rnn.load_state_dict(weights, assign=True)
    if not isinstance(rnn, nn.RNNBase) or type(rnn) not in LAYER_OF_CELL.values():
        raise WugError(f"expected nn.RNN, nn.GRU, nn.LSTM or one of their cells, not {type(rnn).__name__}")
    if rnn.bidirectional or rnn.proj_size:
        raise WugError("a bidirectional or projected layer cannot be stepped; wrap a function that calls it")
    rnn.batch_first = True
    return rnn.requires_grad_(False).eval()


def _in_order(
    readout: nn.Module, logits: int, outputs: list[str], alphabet: str
) -> tuple[Callable[[Tensor], Tensor], int]:
    """The readout as a `TorchMachine` expects it, and how many logits it then gives."""
    if logits == 1 and outputs in ([], [ACCEPT]):
        return readout, 1
    if len(outputs) == logits == 2 and set(outputs) == {ACCEPT, REJECT}:
        signs = torch.tensor([[1.0 if each == ACCEPT else -1.0] for each in outputs])
        return lambda states: readout(states) @ signs, 1
    if len(set(outputs)) == len(outputs) == logits and {END, *alphabet} <= set(outputs):
        columns = [outputs.index(symbol) for symbol in (END, *alphabet)]
        return lambda states: readout(states)[..., columns], len(columns)
    raise WugError(
        f"`outputs` must name each of the {logits} logits: {REJECT!r} and {ACCEPT!r}, or the symbols and {END!r}"
    )
