"""The networks of the lab, opened up for analysis."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from torch import Tensor, nn

from wug.core.errors import Unsuitable
from wug.lab.architectures.recurrent import Recurrent
from wug.lab.architectures.transformer import Transformer
from wug.lab.config import BOUNDARY_ID, UNKNOWN
from wug.lab.heads.decoder import EncoderDecoder, Transducer
from wug.lab.lesson import HEADS
from wug.lab.network import Network
from wug.lab.vocabulary import word_tokens
from wug.language.digits import DIGIT_TASKS
from wug.models.abilities import Unscorable
from wug.models.inside.anatomy import Anatomy, Tokens, frozen_twin
from wug.models.inside.states import Vectors
from wug.models.symbols import ACCEPT, REJECT
from wug.models.word_scores import MAX_TOKENS, TOO_LONG

TASKS = {"acceptor": "classification", "classifier": "classification", "next_symbol": "causal", "next_word": "causal"}


class LabAnatomy(Anatomy):
    module: Network
    padding_id = BOUNDARY_ID
    pooling = "last"

    def __init__(self, network: Network) -> None:
        self.module, self.config = frozen_twin(network), network.config
        self.embedding = self.module.embedding
        self.task = TASKS.get(self.config.head, "transduction")
        self.labels = (REJECT, ACCEPT) if self.config.head == "acceptor" else self.config.labels
        self.unknown_id = self.config.ids.get(UNKNOWN)

    def tokens(self, text: str, second: str | None = None) -> Tokens | Unscorable:
        if second is not None:
            raise Unsuitable("this network reads one text, not a pair")
        if self.unknown_id is None:
            found = [(self.config.ids.get(symbol), (place, place + 1)) for place, symbol in enumerate(text)]
        else:
            found = [(token.id, (token.start, token.end)) for token in word_tokens(text, self.config)]
        ids = [BOUNDARY_ID, *(token for token, _ in found if token is not None)]
        if len(ids) <= len(found) or (self.config.task in DIGIT_TASKS and self.unknown_id in ids):
            raise Unsuitable(f"a network trained on {self.config.task} cannot read {text[:40]!r}")
        return Tokens(tuple(ids), (None, *(span for _, span in found))) if len(found) <= MAX_TOKENS else TOO_LONG

    def name_of(self, token: int) -> str:
        return self.config.vocabulary[token]

    def layers(self, ids: Tensor) -> Sequence[Tensor]:
        embedded, encoder = self.embedding(ids), self.module.encoder
        if isinstance(encoder, Recurrent):
            return [embedded, *_by_layer(encoder.rnn, embedded)]
        inner: list[Tensor] = []
        blocks = list(encoder.blocks)[:-1] if isinstance(encoder, Transformer) else []
        hooks = [block.register_forward_hook(lambda block, args, states: inner.append(states)) for block in blocks]
        top = encoder(embedded)
        for hook in hooks:
            hook.remove()
        return [embedded, *inner, top]

    def logits(self, ids: Tensor, segments: Tensor | None = None) -> Tensor:
        logits: Tensor = self.module(ids)
        if self.config.head == "acceptor":
            return nn.functional.pad(logits[:, -1], (1, 0))
        return logits[:, -1] if self.task == "classification" else logits

    @property
    def has_decoder(self) -> bool:
        return isinstance(self.module, EncoderDecoder)

    def decodes(self, encodings: Vectors, sources: Sequence[list[str]]) -> float:
        """The share of these encodings from which the decoder writes the whole of the right output."""
        assert isinstance(self.module, EncoderDecoder)
        written = Transducer(self.module).decode(encodings, max(map(len, sources)) + 1)
        right = map(DIGIT_TASKS.get(self.config.task, list), sources)
        return fmean(one == other for one, other in zip(written, right, strict=True))

    def untrained(self) -> Anatomy:
        return LabAnatomy(HEADS[self.config.head](self.config))


def _by_layer(rnn: nn.RNNBase, states: Tensor) -> Iterator[Tensor]:
    """PyTorch returns only the top layer's states, so each layer runs as a network of its own."""
    options = {"nonlinearity": rnn.nonlinearity} if isinstance(rnn, nn.RNN) else {}
    cell: Callable[..., nn.Module] = type(rnn)
    for weights in rnn.all_weights:
        layer = cell(states.shape[-1], rnn.hidden_size, batch_first=True, device="meta", **options)
        layer.load_state_dict(dict(zip(layer.state_dict(), weights, strict=True)), assign=True)
        states = layer(states)[0]
        yield states
