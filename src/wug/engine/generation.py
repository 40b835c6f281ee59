"""Greedy decoding in batches, with the text that each prompt would get alone.

A batch is padded, computes the start that its prompts share (a chat template's, say) once, and uses fast kernels. Its
most padded prompt is also started alone, and if the two disagree, the network gets plain batches of one length from
then on. A prompt whose next token was ever too close to call is decoded again alone.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from wug.core.errors import WugError
from wug.engine.device import Budget, device_of, full_precision
from wug.engine.kernels import kernels_for
from wug.engine.limits import WINDOWS, least_stated
from wug.engine.outputs import agree, rounding_of
from wug.engine.plan import common_prefix_length
from wug.engine.twin import twin

Tokens = tuple[int, ...]

CPU_BUDGET = 8192
"""Prompts and replies together, in one batch."""
LEAST_ROW = 64
"""However short a row is, its logits take about as much memory as this many tokens."""
PROVED_STEPS = 2
"""The first step reads the prompt, and the second reads the cache."""


class Watch:
    """Sees the logits of each step."""

    def __init__(self, dtype: torch.dtype) -> None:
        self.first_row: list[Tensor] = []
        self.too_close: list[Tensor] = []
        self.unsound: list[Tensor] = []
        self._rounding = rounding_of(dtype)

    def __call__(self, tokens: Tensor, logits: Tensor) -> Tensor:
        finite = logits.nan_to_num(0, 0, 0)
        if len(self.first_row) < PROVED_STEPS:
            self.first_row.append(finite[0].clone())
        best, second = logits.topk(2).values.T
        self.too_close.append(best - second <= 2 * self._rounding * finite.abs().amax(1))
        self.unsound.append(~best.isfinite())
        return logits


class Decoded(NamedTuple):
    replies: list[list[int]]
    doubtful: list[bool]
    first_logits: Tensor
    """Of the first row, in its first steps."""


class Decoder:
    def __init__(self, module: Any, *, frozen: bool) -> None:
        self._module = module
        self._budget = Budget(device_of(module), CPU_BUDGET)
        self._kernels = kernels_for(module, frozen=frozen)
        self._continues = not module.config.is_encoder_decoder
        stops = module.generation_config.eos_token_id
        self._stops: list[int] = torch.tensor([] if stops is None else stops).flatten().tolist()
        self.pads = True
        """False once a fast batch has disagreed with the plain pass."""

    def generate(self, prompts: Sequence[Tokens], max_tokens: int) -> list[list[int]]:
        """The tokens that follow each prompt, up to the first that ends the text."""
        with full_precision(device_of(self._module)):
            return self._budget.spend(lambda tokens: self._in_batches(prompts, max_tokens, tokens))

    def _in_batches(self, prompts: Sequence[Tokens], max_tokens: int, budget: int) -> list[list[int]]:
        replies: dict[Tokens, list[int]] = {}
        # In low precision every other step is a close call, and batches are worth more than their agreement.
        exact = torch.finfo(self._module.dtype).bits >= 32
        for batch in _batches(sorted(dict.fromkeys(prompts), key=len), max_tokens, budget):
            for prompt, reply, doubtful in self._answer(batch, max_tokens):
                replies[prompt] = self._alone(prompt, max_tokens).replies[0] if doubtful and exact else reply
        return [replies[prompt] for prompt in prompts]

    def _answer(self, batch: list[Tokens], max_tokens: int) -> Iterator[tuple[Tokens, list[int], bool]]:
        if len(batch) > 1 and self.pads:
            if decoded := self._fast(batch, max_tokens):
                yield from zip(batch, decoded.replies, decoded.doubtful, strict=True)
                return
            self.pads = False
        for _, group in itertools.groupby(batch, len):
            alike = list(group)
            decoded = self._decode(twin(self._module), alike, max_tokens)
            yield from zip(alike, decoded.replies, [each and len(alike) > 1 for each in decoded.doubtful], strict=True)

    def _alone(self, prompt: Tokens, max_tokens: int) -> Decoded:
        return self._decode(twin(self._module), [prompt], max_tokens)

    def _fast(self, batch: list[Tokens], max_tokens: int) -> Decoded | None:
        truth = self._alone(batch[0], min(max_tokens, PROVED_STEPS)).first_logits
        network = twin(self._module)
        try:
            if self._kernels:
                self._kernels.accelerate(network)
            decoded = self._decode(network, batch, max_tokens, self._shared_length(batch))
        except torch.OutOfMemoryError:
            raise
        except Exception:  # An architecture refuses an input that it does not expect in any way it likes.
            return None
        return decoded if agree(truth, decoded.first_logits[: len(truth)], self._module.dtype) else None

    def _shared_length(self, batch: list[Tokens]) -> int:
        """Padding goes after the shared start, where it would push words out of an attention window."""
        if not self._continues or least_stated(self._module, WINDOWS) < math.inf:
            return 0
        return min(common_prefix_length(min(batch), max(batch)), len(batch[0]) - 1)

    def _decode(self, network: Any, batch: list[Tokens], max_tokens: int, shared: int = 0) -> Decoded:
        width, device = len(batch[-1]), device_of(self._module)
        tokens = torch.tensor([self._padded(each, width, shared, each[-1]) for each in batch], device=device)
        mask = torch.tensor([self._padded((1,) * len(each), width, shared, 0) for each in batch], device=device)
        caches = {}
        if shared:
            # The name of the cache differs between versions of transformers.
            start = network(input_ids=tokens[:1, :shared], use_cache=True, return_dict=True)
            caches = {name: each for name, each in start.items() if hasattr(each, "batch_repeat_interleave")}
            for cache in caches.values():
                cache.batch_repeat_interleave(len(batch))
        network.generation_config, watch = self._greedy(max_tokens), Watch(self._module.dtype)
        output = network.generate(input_ids=tokens, attention_mask=mask, logits_processor=[watch], **caches)

        written = output[:, width if self._continues else 1 :].tolist()
        replies = [list(itertools.takewhile(lambda token: token not in self._stops, row)) for row in written]
        # A row goes on being computed after its end, and those steps mean nothing.
        counts = torch.arange(len(watch.unsound))[:, None] <= torch.tensor([len(reply) for reply in replies])
        if (torch.stack(watch.unsound).cpu() & counts).any():
            raise WugError("the model gave a logit that is NaN or infinite")
        doubtful = (torch.stack(watch.too_close).cpu() & counts).any(0).tolist()
        return Decoded(replies, doubtful, torch.stack(watch.first_row))

    def _padded(self, values: Tokens, width: int, shared: int, padding: int) -> Tokens:
        at = shared if self._continues else len(values)
        return (*values[:at], *[padding] * (width - len(values)), *values[at:])

    def _greedy(self, max_tokens: int) -> Any:
        """A checkpoint's own settings, such as sampling or a repetition penalty, would fill in whatever is unsaid."""
        from transformers import GenerationConfig

        stated = self._module.generation_config
        return GenerationConfig(
            max_new_tokens=max_tokens,
            do_sample=False,
            eos_token_id=self._stops or None,
            pad_token_id=self._stops[0] if self._stops else 0,
            bos_token_id=stated.bos_token_id,
            decoder_start_token_id=stated.decoder_start_token_id,
            forced_bos_token_id=stated.forced_bos_token_id,
        )


def _batches(prompts: list[Tokens], max_tokens: int, budget: int) -> Iterator[list[Tokens]]:
    """Runs of prompts, which come shortest first, with none more than about twice as long as another."""
    batch: list[Tokens] = []
    for prompt in prompts:
        rows = budget // max(len(prompt) + max_tokens, LEAST_ROW)
        if batch and (len(batch) >= rows or len(prompt) > 2 * len(batch[0]) + max_tokens):
            yield batch
            batch = []
        batch.append(prompt)
    if batch:
        yield batch
