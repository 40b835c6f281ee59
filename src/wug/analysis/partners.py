"""The grey-box check: is each symbol's strongest interaction with the symbol that it depends on?"""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

import numpy as np

from wug.analysis.splits import Array
from wug.core.errors import WugError
from wug.language.formal.brackets import Dyck
from wug.language.formal.language import Language
from wug.language.formal.mirrors import Mirror

Partners = Mapping[int, int]


def true_partners(language: Language[Any], member: str) -> Partners:
    """The place of each symbol's mirror image, or of its other bracket."""
    if isinstance(language, Mirror):
        return {place: image for place in range(len(member)) if (image := len(member) - 1 - place) != place}
    if type(language) is not Dyck:
        raise WugError("true dependencies are known only for palindromes, reversal and the Dyck languages")
    partners: dict[int, int] = {}
    open_at = []
    for place, symbol in enumerate(member):
        if symbol in language.closers:
            open_at.append(place)
        else:
            opener = open_at.pop()
            partners |= {opener: place, place: opener}
    return partners


def strongest(interactions: Array) -> Partners:
    """For each symbol, the other one with which it adds most to the score."""
    return dict(enumerate(np.where(np.eye(len(interactions)), -np.inf, interactions).argmax(1).tolist()))


def match(found: Partners, partners: Partners) -> float:
    return fmean(found.get(place) == partner for place, partner in partners.items())


def neighbour_match(partners: Partners, length: int) -> float:
    """A control: the match expected of always naming a random neighbour."""
    return fmean((abs(place - other) == 1) / (1 + (0 < place < length - 1)) for place, other in partners.items())
