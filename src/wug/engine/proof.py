"""Finding the shortcuts under which a network gives the answers of its plain forward pass."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from wug.core.errors import WugError
from wug.engine.forward import Forward, Shortcut
from wug.engine.plan import Query

LOGIT_SIZES, ROUNDING = (1, 30, 200, 1000), (2e-5, 8e-4, 1.5e-3, 5e-3)
"""How far the order of summation alone can move one token's score, by the size of the network's logits."""


def probes(like: Sequence[Query], length: int, tree_width: int | None) -> list[Query]:
    """Made-up queries, up to `length` long, that bring out what a shortcut could get wrong.

    For trees, short branches fill the row before the longest sequence, so that its nodes lie as far as they can from
    their ancestors and from their own positions.
    """
    rng = Random(0)
    known = sorted({token for query in like[:200] for token in query.tokens})

    def drawn(count: int) -> tuple[int, ...]:
        return tuple(rng.choices(known, k=count))

    if tree_width is None:
        longest, shortest = (pick(like, key=lambda query: len(query.tokens) + len(query.source)) for pick in (max, min))
        inner = len(longest.tokens) - 2
        varied = (*longest.tokens[:1], *drawn(inner), *longest.tokens[-1:]) if inner > 0 else longest.tokens
        return [longest, longest._replace(tokens=varied), shortest]
    root = like[0].tokens[:1]
    sequences = [root + drawn(length - 1), root + drawn(2)]
    sequences.append(sequences[0][: length // 2] + drawn(2))
    read = [Query(tokens, range(len(tokens)), drawn(len(tokens))) for tokens in sequences]
    return read + _fillers(read, tree_width)


def _fillers(probes: Sequence[Query], width: int) -> list[Query]:
    """Queries that sort before the probes and fill their row. Nothing is read from them."""
    root, spare = probes[0].tokens[0], width - sum(len(probe.tokens) for probe in probes)
    lowest = min(probe.tokens[1] for probe in probes)
    chain = len(probes[0].tokens) - 2
    return [
        Query((root, min(branch, lowest), *[branch] * min(chain, spare - start - 1)), (), ())
        for branch, start in enumerate(range(0, spare, chain + 1))
    ]


def proved_shortcuts(
    wanted: Shortcut, forward: Callable[[Shortcut], Forward], queries: Sequence[Query], width: int, rounding: float
) -> Shortcut:
    """All the wanted shortcuts if they agree with the plain pass on these queries, or else as many as do.

    `rounding` is how much coarser than float32 the network's own numbers are.
    """
    plain = forward(Shortcut(0))
    read = [query for query in queries if query.positions]
    truth = np.concatenate(plain.answer(read, 1, width))
    tolerance = rounding * np.interp(plain.largest_logit, LOGIT_SIZES, ROUNDING)

    def agrees(shortcuts: Shortcut) -> bool:
        try:
            answers = forward(shortcuts).answer(queries if Shortcut.TREE in shortcuts else read, 2**14, width)
        except Exception:  # An architecture refuses an input that it does not expect in any way it likes.
            return False
        return bool(np.allclose(np.concatenate(answers), truth, rtol=0, atol=tolerance, equal_nan=True))

    if agrees(wanted):
        return wanted
    if not agrees(Shortcut(0)):
        raise WugError("the model gives different scores for the same input; is dropout forced on?")
    proved = Shortcut(0)
    for shortcut in wanted:
        if agrees(proved | shortcut):
            proved |= shortcut
    return proved
