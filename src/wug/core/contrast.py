"""A formula that also says by how much it holds."""

from collections.abc import Sequence
from typing import Any

from wug.core.formula import Formula, Values


class Contrast(Formula):
    def margin(self, values: Values, *, cases: Sequence[Values] = ()) -> float | None:
        """How far the values are on the true side: the least over `and`, the most over `or`. Equality has none."""
        return self._margin(self._tree, values, cases)

    def _margin(self, node: Any, values: Values, cases: Sequence[Values]) -> float | None:
        if node.data == "comparison" and all(sign[0] in "<>" for sign in node.children[1::2]):
            sides = [self._number(side, values, cases, 0.0) for side in node.children[::2]]
            steps = zip(sides, node.children[1::2], sides[1:], strict=False)
            return min(left - right if sign[0] == ">" else right - left for left, sign, right in steps)
        if node.data in ("both", "either"):
            margins = [each for child in node.children if (each := self._margin(child, values, cases)) is not None]
            if len(margins) == len(node.children):
                return min(margins) if node.data == "both" else max(margins)
        return None
