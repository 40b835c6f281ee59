"""Drawing an automaton."""

import cmath
import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrowPatch

from wug.core.figures import Graph

RADIUS = 0.3
SPACING = 1.7
BEND = 0.15
"""Arrows curve, so that the two between a pair of states stay apart."""
INCHES_PER_UNIT = 0.7
MAX_INCHES = 16


def draw_graph(figure: Graph) -> Figure:
    """States stand in a ring, where no arrow has to pass through one."""
    count = len(figure.nodes)
    ring = SPACING / 2 / math.sin(math.pi / count) if count > 1 else 0
    outwards = {node: -cmath.exp(-2j * math.pi * index / count) for index, node in enumerate(figure.nodes)}
    reach = ring + 5 * RADIUS
    side = min(max(2 * reach * INCHES_PER_UNIT, 5), MAX_INCHES)
    drawing = Figure(figsize=(side, side), layout="constrained")
    axes = drawing.add_subplot(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set_axis_off()
    axes.set_title(figure.title, parse_math=False, fontsize=10)
    for node, direction in outwards.items():
        for radius in (RADIUS, 0.8 * RADIUS)[: 1 + (node in figure.accepting)]:
            axes.add_patch(Circle(_xy(ring * direction), radius, fill=False))
        _write(axes, ring * direction, node)
    _arrow(axes, -ring + RADIUS * (-1 + 3j), -ring + RADIUS * (-0.3 + 0.95j), 0)
    for source, target, label in figure.edges:
        start, end = ring * outwards[source], ring * outwards[target]
        if source == target:
            rim = RADIUS * outwards[source]
            _arrow(axes, start + rim * cmath.exp(0.6j), start + rim * cmath.exp(-0.6j), -2.2)
            _write(axes, start + 3 * rim, label)
        else:
            rim = RADIUS * (end - start) / abs(end - start)
            start, end = start + rim * cmath.exp(-2j * BEND), end - rim * cmath.exp(2j * BEND)
            _arrow(axes, start, end, BEND)
            _write(axes, (start + end) / 2 - 0.5j * BEND * (end - start), label)
    return drawing


def _arrow(axes: Axes, start: complex, end: complex, bend: float) -> None:
    arrow = FancyArrowPatch(_xy(start), _xy(end), arrowstyle="-|>", shrinkA=0, shrinkB=0, mutation_scale=12)
    arrow.set(color="0.35", connectionstyle=f"arc3,rad={bend}")
    axes.add_patch(arrow)


def _write(axes: Axes, place: complex, text: str) -> None:
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    axes.text(*_xy(place), text, ha="center", va="center", fontsize=9, parse_math=False, bbox=backing)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
