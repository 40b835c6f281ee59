"""Figures drawn with matplotlib, without its global state."""

import io
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Arc

from wug.core.figures import Arcs, Figure, Graph, Heatmap, Lines
from wug.report.text import printable, shortened

# A dollar sign in a user's text must not start a formula.
STYLE: Any = {"text.parse_math": False, "font.size": 9, "axes.spines.top": False, "axes.spines.right": False}
MOST_CELLS_WRITTEN = 40


def draw(figure: Figure) -> Canvas:
    with mpl.rc_context(STYLE):
        if isinstance(figure, Graph):
            from wug.report.graphs import draw_graph

            return draw_graph(figure)
        canvas = Canvas(figsize=(7.5, 4), layout="constrained")
        axes = canvas.subplots()
        axes.set_title(printable(figure.title))
        if isinstance(figure, Lines):
            _lines(axes, figure)
        elif isinstance(figure, Heatmap):
            _heatmap(axes, figure)
        elif isinstance(figure, Arcs):
            _arcs(axes, figure)
        else:
            raise TypeError(f"cannot draw a {type(figure).__name__}")
        return canvas


def draw_stacked(figures: Sequence[Lines]) -> Canvas:
    with mpl.rc_context(STYLE):
        heights = [max(2.8, 0.8 + 0.19 * len(figure.series)) for figure in figures]
        canvas = Canvas(figsize=(9, sum(heights)), layout="constrained")
        grid = canvas.subplots(len(figures), squeeze=False, height_ratios=heights)
        for axes, figure in zip(grid[:, 0], figures, strict=True):
            axes.set_title(printable(figure.title))
            _lines(axes, figure)
        return canvas


def rendered(canvas: Canvas, form: str) -> bytes:
    buffer = io.BytesIO()
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas.savefig(buffer, format=form, dpi=130)
    return buffer.getvalue()


def _lines(axes: Any, figure: Lines) -> None:
    named = any(isinstance(each, str) for each in figure.x)
    x = np.arange(len(figure.x)) if named else np.array(figure.x)
    axes.set_prop_cycle(cycler(linestyle=["-", "--", ":", "-."]) * mpl.rcParams["axes.prop_cycle"])
    handles = []
    for index, (name, values) in enumerate(figure.series.items()):
        band = (figure.bands or {}).get(name)
        # Side by side, so that one interval does not hide another.
        shift = 0.3 * ((index + 0.5) / len(figure.series) - 0.5) if named and band else 0
        [line] = axes.plot(x + shift, values, marker="o" if len(x) <= 40 else None, markersize=3.5)
        handles.append(line)
        if band and named:
            axes.vlines(x + shift, *np.transpose(band), color=line.get_color(), alpha=0.55)
        elif band:
            axes.fill_between(x, *np.transpose(band), color=line.get_color(), alpha=0.15, linewidth=0)
    if named:
        axes.set_xticks(x, _labels(figure.x), rotation=20 if sum(map(len, _labels(figure.x))) > 60 else 0)
    elif figure.log_x:
        axes.set_xscale("log" if x.min() > 0 else "symlog")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(mpl.ticker.NullFormatter())
    elif all(float(each).is_integer() for each in x):
        axes.xaxis.get_major_locator().set_params(integer=True)
    axes.set(xlabel=printable(figure.x_label), ylabel=printable(figure.y_label))
    axes.grid(axis="y", alpha=0.25)
    axes.legend(handles, _labels(figure.series), loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=8)


def _heatmap(axes: Any, figure: Heatmap) -> None:
    values = np.ma.masked_invalid(np.array(figure.values, dtype=float))
    largest = np.abs(values).max()
    colours = {"cmap": "RdBu_r", "vmin": -largest, "vmax": largest} if values.min() < 0 else {"cmap": "viridis"}
    axes.figure.colorbar(axes.imshow(values, aspect="auto", **colours))
    crowded = sum(map(len, figure.columns)) > 60
    axes.set_xticks(range(len(figure.columns)), _labels(figure.columns), rotation=90 if crowded else 0)
    axes.set_yticks(range(len(figure.rows)), _labels(figure.rows))
    if values.size <= MOST_CELLS_WRITTEN:
        for (row, column), value in np.ma.ndenumerate(values):
            backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 1}
            axes.text(column, row, f"{value:.3g}", ha="center", va="center", bbox=backing)


def _arcs(axes: Any, figure: Arcs) -> None:
    """Arcs below that the tree above lacks are red."""
    ends = np.cumsum([len(word) + 2 for word in figure.words])
    centres = ends - np.diff(ends, prepend=0) / 2
    for centre, word in zip(centres, _labels(figure.words), strict=True):
        axes.text(centre, 0, word, ha="center", va="center")
    shared = {frozenset(arc) for arc in figure.above}
    longest = max((abs(one - other) for one, other in (*figure.above, *figure.below)), default=1)
    for side, arcs in ((1, figure.above), (-1, figure.below)):
        for one, other in arcs:
            middle, width = (centres[one] + centres[other]) / 2, abs(centres[one] - centres[other])
            colour = "0.2" if frozenset((one, other)) in shared else "tab:red"
            height = 1.7 * (abs(one - other) / longest) ** 0.7
            axes.add_patch(Arc((middle, 0.09 * side), width, height, angle=90 - 90 * side, theta2=180, color=colour))
    axes.figure.set_size_inches(max(5, 0.085 * ends[-1]), 3)
    axes.set(xlim=(0, ends[-1]), ylim=(-1, 1))
    axes.set_axis_off()


def _labels(texts: Iterable[object]) -> list[str]:
    return [shortened(printable(str(text)), 48) for text in texts]
