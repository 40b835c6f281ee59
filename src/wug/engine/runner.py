"""Running a network by the fastest path that has been proved on it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import torch

from wug.core.cases import TOLERANCE
from wug.engine import proof
from wug.engine.device import Budget, device_of, full_precision
from wug.engine.forward import Forward, Shortcut
from wug.engine.kernels import Kernels, kernels_for, seconds_to_multiply
from wug.engine.limits import LENGTHS, WINDOWS, least_stated
from wug.engine.plan import ROW_NODES, WORD_CONTINUES, WORD_STARTS, Query

LEAST_GAIN = 1.3
SHORTEST_REACH = 16
LONGEST_TREE = 512
"""Beyond this, a dense mask costs more than shared prefixes save."""
QUERIES_BEFORE_PROOF = 4
"""A proof costs more than answering this many queries plainly."""

SHORTCUTS = {
    "causal": Shortcut.HEAD | Shortcut.TREE,
    "masked": Shortcut.HEAD | Shortcut.LAST_LAYER,
    "seq2seq": Shortcut.HEAD,
    "classification": Shortcut.LAST_LAYER,
}


class Runner:
    def __init__(self, module: Any, task: str, *, frozen: bool) -> None:
        """`frozen` promises that nobody changes the module."""
        self._module = module
        self._task = task
        self._frozen = frozen
        self._word_classes: torch.Tensor | None = None
        self._forwards: dict[tuple[Shortcut, torch.dtype], Forward] = {}
        self._kernels: dict[torch.dtype, Kernels | None] = {}
        self._asked = 0
        self._budget = Budget(device_of(module))
        self.proved: dict[int, Shortcut] = {}
        """The shortcuts in use for sequences up to each length."""

    def run(self, queries: Sequence[Query], *, approximate: bool = False) -> list[list[float]]:
        """Each query's log-probabilities. `approximate` multiplies in bfloat16 where the kernels are in use."""
        if not self._frozen:
            self._forwards.clear()
            self._kernels.clear()
        self._asked += len(queries)
        by_reach: dict[int, list[int]] = defaultdict(list)
        by_path: dict[tuple[Shortcut, int], list[int]] = defaultdict(list)
        for index, query in enumerate(queries):
            by_reach[_reach(query)].append(index)
        answers: dict[int, list[float]] = {}
        with full_precision(device_of(self._module)):
            for reach, indices in sorted(by_reach.items(), reverse=True):
                by_path[self._shortcuts(reach, [queries[i] for i in indices]), _row_width(reach)] += indices
            for (shortcuts, width), indices in by_path.items():
                forward = self._forward(shortcuts, torch.bfloat16 if approximate else torch.float32)
                answers.update(zip(indices, self._answer(forward, [queries[i] for i in indices], width), strict=True))
        return [answers[index] for index in range(len(queries))]

    def gains_from_low_precision(self) -> bool:
        exact, rough = self._fast(torch.float32), self._fast(torch.bfloat16)
        return bool(
            exact and rough and seconds_to_multiply(rough.dtype) * LEAST_GAIN < seconds_to_multiply(exact.dtype)
        )

    def use_word_starts(self, starts: Collection[int], end: int) -> None:
        """Say which tokens the targets WORD_STARTS and WORD_CONTINUES stand for."""
        if self._word_classes is None:
            classes = torch.zeros(self._module.get_input_embeddings().weight.shape[0], 2)
            classes[list(starts), WORD_STARTS] = 1
            classes[:, WORD_CONTINUES] = 1 - classes[:, WORD_STARTS]
            classes[end] = 1
            self._word_classes = classes.to(device_of(self._module))

    @cached_property
    def looks_only_left(self) -> bool:
        """An encoder loaded as a causal model would see the very token that it is asked to predict."""
        queries = [Query((5, 6, *later), (0, 1), (6, 7)) for later in ((7, 7), (8, 9))]
        with full_precision(device_of(self._module)):
            one, other = self._forward(Shortcut(0)).answer(queries, 1, 0)
        return not any(abs(x - y) > TOLERANCE * self._rounding for x, y in zip(one, other, strict=True))

    @property
    def _rounding(self) -> float:
        """How much coarser than float32 the network's own numbers are."""
        return 1 if torch.finfo(self._module.dtype).bits >= 32 else 256

    def _answer(self, forward: Forward, queries: list[Query], width: int) -> list[list[float]]:
        return self._budget.spend(lambda tokens: forward.answer(queries, tokens, width, self._word_classes))

    def _shortcuts(self, reach: int, like: list[Query]) -> Shortcut:
        if self._asked <= QUERIES_BEFORE_PROOF:
            return Shortcut(0)
        if reach not in self.proved:
            wanted = Shortcut.BATCHES | SHORTCUTS.get(self._task, Shortcut(0))
            if self._fast(torch.float32):
                wanted |= Shortcut.KERNELS
            if reach > self._longest_tree():
                wanted &= ~Shortcut.TREE
            width = _row_width(reach)
            queries = proof.probes(like, reach, width if Shortcut.TREE in wanted else None)
            queries = [query._replace(targets=[max(each, 0) for each in query.targets]) for query in queries]
            self.proved[reach] = proof.proved_shortcuts(wanted, self._forward, queries, width, self._rounding)
        return self.proved[reach]

    def _longest_tree(self) -> float:
        """A tree's mask replaces the model's own, so it holds only for sequences that fit every attention window."""
        return min(LONGEST_TREE, least_stated(self._module, WINDOWS + LENGTHS))

    def _forward(self, shortcuts: Shortcut, dtype: torch.dtype = torch.float32) -> Forward:
        if (shortcuts, dtype) not in self._forwards:
            self._forwards[shortcuts, dtype] = Forward(self._module, shortcuts, self._fast(dtype))
        return self._forwards[shortcuts, dtype]

    def _fast(self, dtype: torch.dtype) -> Kernels | None:
        if dtype not in self._kernels:
            self._kernels[dtype] = kernels_for(self._module, frozen=self._frozen, dtype=dtype)
        return self._kernels[dtype]


def _reach(query: Query) -> int:
    """The length up to which a proof must hold for this query: the next power of two."""
    return 1 << (max(len(query.tokens), len(query.source), SHORTEST_REACH) - 1).bit_length()


def _row_width(reach: int) -> int:
    return max(ROW_NODES, 2 * reach)
