"""Places the boxes of a drawing with Graphviz. The browser measures them, so no term's name comes here."""

import threading
from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

import pygraphviz
from pydantic import BaseModel, Field, model_validator

from entailgraph.service.models import MAX_DRAWN, Request

_INCH = 72  # Graphviz's points, which are our pixels
_GAP, _BEND, _TIP = 9, 30, 7  # between boxes of a column; between a term and a label; of an arrow
_LEVEL = 100  # the weight that keeps a label level with the term that it leads to
_STYLE = f"""
    rankdir=LR; ordering=out; nodesep={_GAP / _INCH}; ranksep=0.02;
    node [shape=box, fixedsize=true, label=""]; edge [arrowsize={_TIP / 10}];
"""
_drawing = threading.Lock()  # Graphviz keeps its state in globals

Point = tuple[float, float]


class Box(Request):
    width: int = Field(ge=1, le=2_000)
    height: int = Field(ge=1, le=2_000)


class Link(Box):
    """An edge between two boxes, with the size of its label."""

    start: int = Field(ge=0)
    end: int = Field(ge=0)


class Sketch(Request):
    boxes: Annotated[list[Box], Field(min_length=1, max_length=MAX_DRAWN + 1)]
    links: Annotated[list[Link], Field(max_length=2 * MAX_DRAWN)]

    @model_validator(mode="after")
    def _links_join_boxes(self) -> Self:
        if any(max(link.start, link.end) >= len(self.boxes) for link in self.links):
            raise ValueError("a link leads to no box")
        return self


class Curve(BaseModel):
    path: str  # as SVG has it, up to the tip of the arrow
    label: Point


class Layout(BaseModel):
    width: float
    height: float
    centres: list[Point]
    curves: list[Curve]


class _Placed(NamedTuple):
    column: int
    y: float
    left: float
    right: float
    column_right: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, self.y


def lay_out(sketch: Sketch) -> Layout:
    """Each label is a node of its own, so that its edge runs through it."""
    terms = len(sketch.boxes)
    sizes = [(box.width, box.height) for box in sketch.boxes]
    sizes += [(link.width + _BEND + 2 * _TIP, link.height) for link in sketch.links]
    halves = [
        half for at, link in enumerate(sketch.links, terms) for half in ((link.start, at, 1), (at, link.end, _LEVEL))
    ]
    (width, height), centres, splines = _dot(sizes, halves)
    placed = _in_columns(sizes, centres)

    def curve(at: int, link: Link) -> Curve:
        start, label, end = placed[link.start], placed[terms + at], placed[link.end]
        middle = label.left + _BEND + link.width / 2, label.y
        if (label.column, end.column) != (start.column + 1, start.column + 2):  # Graphviz leads it round other boxes
            (first, *before), (second, *after) = splines[2 * at], splines[2 * at + 1]
            return Curve(path=_path("M", first, "C", *before, "L", second, "C", *after), label=label.centre)
        leaving = _bend((start.column_right, start.y), (label.left + _BEND, label.y))
        arriving = _bend((label.left + _BEND + link.width, label.y), (end.left - _TIP, end.y))
        return Curve(path=_path("M", (start.right, start.y), *leaving, *arriving, "h0.1"), label=middle)

    curves = [curve(at, link) for at, link in enumerate(sketch.links)]
    return Layout(width=width, height=height, centres=[box.centre for box in placed[:terms]], curves=curves)


def _dot(
    sizes: Sequence[tuple[int, int]], edges: Sequence[tuple[int, int, int]]
) -> tuple[Point, list[Point], list[list[Point]]]:
    """The size of the drawing, the centre of each node, and the Bézier points of each edge."""
    lines = [f"{at} [width={width / _INCH}, height={height / _INCH}];" for at, (width, height) in enumerate(sizes)]
    lines += [f"{start} -> {end} [weight={weight}];" for start, end, weight in edges]
    with _drawing:
        graph = pygraphviz.AGraph(string=f"digraph {{ {_STYLE} {' '.join(lines)} }}")
        try:
            graph.layout("dot")
            left, bottom, right, top = map(float, graph.graph_attr["bb"].split(","))
            centres = [graph.get_node(at).attr["pos"] for at in range(len(sizes))]
            splines = [graph.get_edge(start, end).attr["pos"] for start, end, _ in edges]
        finally:
            graph.close()

    def point(text: str) -> Point:
        x, y = map(float, text.split(","))
        return x - left, top - y

    curves = [[point(text) for text in spline.split() if not text.startswith("e,")] for spline in splines]
    return (right - left, top - bottom), list(map(point, centres)), curves


def _in_columns(sizes: Sequence[tuple[int, int]], centres: Sequence[Point]) -> list[_Placed]:
    """Graphviz centres the boxes of a column, and they read better flush left."""
    widths: dict[float, int] = {}
    for (width, _), (x, _) in zip(sizes, centres, strict=True):
        widths[x] = max(width, widths.get(x, 0))
    columns = sorted(widths)
    return [
        _Placed(columns.index(x), y, x - widths[x] / 2, x - widths[x] / 2 + width, x + widths[x] / 2)
        for (width, _), (x, y) in zip(sizes, centres, strict=True)
    ]


def _bend(start: Point, end: Point) -> tuple[str | Point, ...]:
    halfway = (start[0] + end[0]) / 2
    return "L", start, "C", (halfway, start[1]), (halfway, end[1]), end


def _path(*parts: str | Point) -> str:
    return " ".join(part if isinstance(part, str) else f"{part[0]:.1f},{part[1]:.1f}" for part in parts)
