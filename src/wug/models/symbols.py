"""The abilities of a model whose inputs are strings over a small alphabet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, runtime_checkable

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"

THRESHOLD = 0.01
"""A language model allows a symbol that it gives more than this probability."""
ACCEPT, REJECT = "accept", "reject"


@runtime_checkable
class SymbolReader(Protocol):
    """read strings of symbols"""

    alphabet: str
    predicts_symbols: bool
    """Whether it is a language model, and not an acceptor."""

    def read(self, texts: Sequence[str]) -> list[Array]:
        """For each text, a row of log-probabilities after each prefix, from the empty one to the whole.

        A language model's columns are the end and then the alphabet. An acceptor's are reject and accept.
        """


class Machine(Protocol):
    """A recurrent network, one symbol at a time. A state is a row that holds every layer, and an LSTM's cells too."""

    alphabet: str

    @property
    def units(self) -> Sequence[str]:
        """The name of each column of a state."""

    def start(self) -> Array: ...

    def step(self, states: Array, symbols: Array) -> Array:
        """Each state after its symbol, given by its place in the alphabet."""

    def outputs(self, states: Array) -> Array:
        """Rows as `SymbolReader.read` gives them."""

    def scaled(self, factor: float) -> "Machine":
        """A copy whose recurrent layers have their weights and biases multiplied."""


@runtime_checkable
class Stepping(Protocol):
    """show the recurrent state in which it reads symbols"""

    def machine(self) -> Machine: ...
