"""Pictures as plain data. A check yields them, and the report draws them only when it is asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    title: str


@dataclass(frozen=True)
class Table(Figure):
    header: Sequence[str]
    rows: Sequence[Sequence[str | float]]


@dataclass(frozen=True)
class Lines(Figure):
    x_label: str
    y_label: str
    x: Sequence[float] | Sequence[str]
    series: Mapping[str, Sequence[float]]
    bands: Mapping[str, Sequence[tuple[float, float]]] | None = None
    """An interval around each point of the series of the same name."""
    log_x: bool = False


@dataclass(frozen=True)
class Heatmap(Figure):
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float]]


@dataclass(frozen=True)
class ShadedText(Figure):
    """Texts whose pieces each carry a value, such as a surprisal or an attribution."""

    lines: Sequence[tuple[str, Sequence[tuple[str, float]]]]
    """A caption and its pieces."""


@dataclass(frozen=True)
class Graph(Figure):
    """An automaton. The first node is the start."""

    nodes: Sequence[str]
    edges: Sequence[tuple[str, str, str]]
    """From, to and label."""
    accepting: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Arcs(Figure):
    """Two trees over one sentence, as pairs of word positions."""

    words: Sequence[str]
    above: Sequence[tuple[int, int]]
    below: Sequence[tuple[int, int]]
