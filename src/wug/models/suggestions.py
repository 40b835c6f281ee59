"""Words that a masked model would put into a gap."""

from collections.abc import Sequence
from typing import Any

from wug.core.errors import WugError
from wug.models.abilities import Passage
from wug.models.masked import MaskedModel
from wug.models.model import Model
from wug.models.tokens import encode, select

GAP = "{mask}"
STAND_IN = "the"


def suggest(model: Model, texts: Sequence[str], count: int) -> list[str]:
    """The likeliest whole words of one token for the gap, in all the texts together."""
    import torch

    from wug.engine.device import device_of, full_precision
    from wug.engine.twin import twin

    if not isinstance(backend := model.backend, MaskedModel):
        raise WugError(f"suggestions need a masked model, and {model.name} is a {backend.task} model")
    tokenizer, network = backend.network.tokenizer, twin(backend.network.module)
    gaps = [_around_the_gap(backend, text) for text in texts]
    total = torch.zeros(())
    with full_precision(device := device_of(network)):
        for before, after in gaps:
            tokens = torch.tensor([[*before, tokenizer.mask_token_id, *after]], device=device)
            total = total + network(input_ids=tokens).logits[0, len(before), : len(tokenizer)].log_softmax(0).cpu()

    words: list[str] = []
    before, after = gaps[0]
    for token in total.argsort(descending=True).tolist():
        word = tokenizer.decode([token]).strip()
        # A piece of a word, put into the text, is not read back as that piece.
        if word.isalpha() and _filled(tokenizer, texts[0], word).ids == [*before, token, *after]:
            words.append(word)
        if len(words) == count:
            break
    return words


def _around_the_gap(backend: MaskedModel, text: str) -> tuple[list[int], list[int]]:
    if text.count(GAP) != 1:
        raise WugError(f"each text needs {GAP} exactly once, unlike {text!r:.80}")
    encoding, start = _filled(backend.network.tokenizer, text, STAND_IN), text.index(GAP)
    if refusal := backend.too_long(len(encoding.ids)):
        raise WugError(f"the text is {refusal.reason}")
    inside, _ = select(encoding, Passage(text.replace(GAP, STAND_IN), span=(start, start + len(STAND_IN))), "")
    return encoding.ids[: inside[0]], encoding.ids[inside[-1] + 1 :]


def _filled(tokenizer: Any, text: str, word: str) -> Any:
    return encode(tokenizer, [text.replace(GAP, word)], framed=True)[0]
