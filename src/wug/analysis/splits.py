"""Training, development and test sets that share no sentence."""

import random
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wug.core.errors import WugError

Array = NDArray[Any]

MIN_GROUPS = 10


class Split(NamedTuple):
    """Indices of examples. Every choice is made on `train` and `dev`; only `test` is reported."""

    train: Array
    dev: Array
    test: Array


def split_by_group(groups: Sequence[Hashable], seed: int, what: str = "texts") -> Split:
    """Divide examples 70 : 10 : 20, keeping together those of one group."""
    distinct = list(dict.fromkeys(groups))
    if len(distinct) < MIN_GROUPS:
        raise WugError(f"holding data out needs at least {MIN_GROUPS} different {what}, but there are {len(distinct)}")
    random.Random(seed).shuffle(distinct)
    tenth = {group: 10 * place // len(distinct) for place, group in enumerate(distinct)}
    tenths = np.array([tenth[group] for group in groups])
    return Split(np.flatnonzero(tenths < 7), np.flatnonzero(tenths == 7), np.flatnonzero(tenths > 7))
