"""One of a network's outputs as a differentiable function of the embeddings of some tokens."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.overrides import TorchFunctionMode

from wug.core.errors import Unsuitable, unknown
from wug.engine.device import full_precision
from wug.models.abilities import Unscorable
from wug.models.inside.anatomy import Anatomy, Span, Tokens

SOFTPLUS_SHARPNESS = 10


class Pass(NamedTuple):
    tokens: Tokens
    varied: tuple[int, ...]
    """Where the tokens under study are."""


class Reading(NamedTuple):
    position: int | None
    """None for a classifier."""
    choice: int
    """A token or a label."""
    sign: int = 1


@dataclass(frozen=True)
class Output:
    """A sum of log-probabilities of tokens, or a label's log-odds."""

    anatomy: Anatomy
    readings: Mapping[Pass, Sequence[Reading]]
    ids: Sequence[int]
    spans: Sequence[Span]
    """These two describe the tokens under study: all that the text contains, but for any that is being predicted."""

    def __call__(self, embeddings: torch.Tensor) -> torch.Tensor:
        return torch.stack([self._run(*each, embeddings) for each in self.readings.items()]).sum(0)

    @property
    def embeddings(self) -> torch.Tensor:
        return self._embed(self.ids)

    def baseline(self, name: str | None, seed: int) -> torch.Tensor:
        """What stands for the absence of each token."""
        name = name or ("mean" if self.anatomy.mask_id is None else "mask")
        size = len(self.anatomy.embedding.weight)  # type: ignore[arg-type]
        if name == "zero":
            return torch.zeros_like(self.embeddings)
        if name == "mean":
            return self._embed(range(0, size, -(-size // 4096))).mean(0).expand_as(self.embeddings)
        if name == "random":
            return self._embed(
                torch.randint(size, [len(self.ids)], generator=torch.Generator().manual_seed(seed)).tolist()
            )
        if (token := {"padding": self.anatomy.padding_id, "mask": self.anatomy.mask_id}[name]) is None:
            raise Unsuitable(f"this model has no {name} token to take as a baseline")
        return self._embed([token] * len(self.ids))

    @contextmanager
    def differentiable(self) -> Iterator[None]:
        """Whatever the caller has switched on: autocast would make the integrals too rough to converge."""
        with torch.inference_mode(False), full_precision(self.embeddings.device), torch.enable_grad():
            yield

    def _embed(self, ids: Sequence[int]) -> torch.Tensor:
        vectors: torch.Tensor = self.anatomy.embedding(self.anatomy.tensor([list(ids)]))[0]
        return vectors

    def _run(self, run: Pass, readings: Sequence[Reading], embeddings: torch.Tensor) -> torch.Tensor:
        def substitute(module: object, args: object, looked_up: torch.Tensor) -> torch.Tensor:
            hook.remove()
            reached.append(module)
            return looked_up.index_copy(1, self.anatomy.tensor([run.varied])[0], embeddings.to(looked_up))

        reached: list[object] = []
        positions = sorted({each.position for each in readings if each.position is not None})
        with self.anatomy.embedding.register_forward_hook(substitute) as hook:
            if positions:
                logits = self.anatomy.logits_at(self.anatomy.tensor([run.tokens.ids] * len(embeddings)), positions)
            else:
                logits = self.anatomy.output(run.tokens, len(embeddings))
        if not reached:
            raise Unsuitable("this model's forward pass goes around its layer of embeddings, so they cannot be varied")
        if not positions:
            return _log_odds(logits, readings[0].choice)
        logprobs: Mapping[int | None, torch.Tensor] = dict(
            zip(positions, logits.log_softmax(-1).unbind(1), strict=True)
        )
        return torch.stack([each.sign * logprobs[each.position][:, each.choice] for each in readings]).sum(0)


def _log_odds(logits: torch.Tensor, label: int) -> torch.Tensor:
    others = [other for other in range(logits.shape[1]) if other != label]
    return logits[:, label] - logits[:, others].logsumexp(-1)


def label_output(anatomy: Anatomy, texts: Sequence[str], label: str) -> Output | Unscorable:
    if label not in anatomy.labels:
        raise unknown("label", label, anatomy.labels)
    if anatomy.labels.count(label) > 1:
        raise Unsuitable(f"several classes are called {label!r}, so it has no single score")
    if isinstance(tokens := anatomy.tokens(*texts), Unscorable):
        return tokens
    return _output(
        anatomy,
        {Pass(tokens, tuple(tokens.written)): [Reading(None, anatomy.labels.index(label))]},
        tokens,
        tokens.written,
    )


def word_output(anatomy: Anatomy, text: str, span: Span, instead: str | None = None) -> Output | Unscorable:
    """The log-probability of the words at `span`, less that of `instead` in their place.

    A causal model is given only what precedes them. A masked one scores their pieces from left to right.
    """
    start, end = span
    sides = [(text, end, 1)]
    if instead is not None:
        sides.append((text[:start] + instead + text[end:], start + len(instead), -1))
    readings: dict[Pass, list[Reading]] = defaultdict(list)
    contexts, targets, found = set(), set(), []
    for side, stop, sign in sides:
        if isinstance(tokens := anatomy.tokens(side), Unscorable):
            return tokens
        # A space that is a token of its own is part of the word after it.
        target = tokens.covering([(len(text[:start].rstrip()), stop)])[0].nonzero()[0].tolist()
        if not target or anatomy.unknown_id in [tokens.ids[place] for place in target]:
            return Unscorable(f"the model has no token for {side[start:stop]!r}")
        sees_ahead = anatomy.task == "masked"
        context = [place for place in tokens.written if place < target[0] or (sees_ahead and place > target[-1])]
        for ids, reading in _steps(anatomy, tokens.ids, target, sign):
            readings[Pass(Tokens(ids, ()), tuple(context))].append(reading)
        contexts.add(tuple(tokens.ids[place] for place in context))
        targets.add(tuple(tokens.ids[place] for place in target))
        found.append((tokens, context))
    if len(contexts) > 1 or len(targets) < len(sides):
        return Unscorable("the two targets must give different tokens, and leave those around them the same")
    return _output(anatomy, readings, *found[0])


def _steps(anatomy: Anatomy, ids: tuple[int, ...], target: list[int], sign: int) -> Iterator[tuple[Any, Reading]]:
    last = target[-1]
    for place in target:
        if anatomy.task == "masked":
            yield (
                (*ids[:place], *[anatomy.mask_id] * (last + 1 - place), *ids[last + 1 :]),
                Reading(place, ids[place], sign),
            )
        else:
            yield ids[:last], Reading(place - 1, ids[place], sign)


def _output(
    anatomy: Anatomy, readings: Mapping[Pass, Sequence[Reading]], tokens: Tokens, varied: Sequence[int]
) -> Output | Unscorable:
    if not varied:
        return Unscorable("the model sees no token that its score could be attributed to")
    return Output(
        anatomy, readings, [tokens.ids[place] for place in varied], [tokens.spans[place] or (0, 0) for place in varied]
    )


class _Softplus(TorchFunctionMode):
    replaced = False

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function in (functional.relu, torch.relu, torch.Tensor.relu):
            self.replaced = True
            return functional.softplus(args[0], beta=SOFTPLUS_SHARPNESS)
        return function(*args, **kwargs or {})


@contextmanager
def twice_differentiable() -> Iterator[_Softplus]:
    """Use kernels that have second derivatives. Softplus stands in for ReLU, and `replaced` says if it did."""
    with sdpa_kernel(SDPBackend.MATH), _Softplus() as softplus:
        yield softplus
