"""A general figure as HTML. figures.js draws those whose text must be measured."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from grader.figures import (
    Curve,
    Diagram,
    Figure,
    Frequencies,
    Grid,
    Label,
    Mark,
    Series,
    Table,
    Tree,
)
from grader.reports import figure_parts as parts
from grader.reports.figures import draw_figure
from grader.reports.html.filters import marked_in_columns
from grader.reports.html.page import fragment
from grader.reports.text import one_line

Scene = dict[str, object]
Place = tuple[float, float]
MAX_CELLS = 5_000
MAX_ROWS = 100
MAX_TREE_NODES = 200
MAX_NODES = 40
MAX_EDGES = 90
"""A larger figure is shown as the terminal shows it, cut around its marked part."""
MEANINGS: dict[Mark, str] = {"wrong": "what your code did", "right": "what was expected"}
"""The words of every other drawing on the page."""


def figure_html(figure: Figure) -> Markup:
    if not _fits(figure):
        return Markup('<pre tabindex="0">{}</pre>').format(
            marked_in_columns("\n".join(draw_figure(figure)))
        )
    match figure:
        case Table():
            titles, *rows = parts.cells([figure.columns, *figure.rows])
            values: Scene = {"titles": titles, "rows": rows, "right": parts.numeric_columns(rows)}
        case Grid():
            values = {"scene": _grid(figure)}
        case Tree():
            values = {"scene": _tree(figure)}
        case Diagram():
            values = {"scene": _diagram(figure)}
        case Curve():
            values = _curve(figure)
        case Frequencies():
            values = {}
    legend = parts.legend(figure, MEANINGS)
    kind = figure.__struct_config__.tag
    return fragment("figure.html", figure=figure, kind=kind, legend=legend, **values)


def _fits(figure: Figure) -> bool:
    match figure:
        case Table():
            return len(figure.rows) <= MAX_ROWS and _area(figure.rows) <= MAX_CELLS
        case Grid():
            return 0 < _area(figure.rows) <= MAX_CELLS
        case Tree():
            return len(parts.branches(figure)) <= MAX_TREE_NODES
        case Diagram():
            return 0 < len(figure.vertices) <= MAX_NODES and len(figure.edges) <= MAX_EDGES
        case Curve():
            return True
        case Frequencies():
            return len(figure.tallies) <= MAX_ROWS


def _area(rows: Sequence[Sequence[object]]) -> int:
    return len(rows) * max(map(len, rows), default=0)


def _text(label: Label) -> str:
    return one_line(str(label)[:200])


def _grid(grid: Grid) -> Scene:
    rows = [[(_text(cell.label), cell.mark) for cell in row] for row in parts.cells(grid.rows)]
    return {"type": "grid", "rows": rows, "wall": grid.wall, "origin": grid.origin}


def _tree(tree: Tree) -> Scene:
    nodes = [
        {
            "label": _text(node.label),
            "note": _text(node.note),
            "edge": _text(node.edge),
            "mark": node.mark,
            "parent": parent,
            "depth": depth,
        }
        for node, parent, depth, _ in parts.branches(tree)
    ]
    return {"type": "tree", "nodes": nodes}


def _diagram(diagram: Diagram) -> Scene:
    index = {node.name: n for n, node in enumerate(diagram.vertices)}
    nodes = [
        {"name": _text(n.name), "note": _text(n.note), "mark": n.mark} for n in diagram.vertices
    ]
    edges = [
        {"from": index[e.source], "to": index[e.target], "label": _text(e.label), "mark": e.mark}
        for e in diagram.edges
    ]
    return {"type": "diagram", "nodes": nodes, "edges": edges, "directed": diagram.directed}


def _curve(curve: Curve) -> Scene:
    plot = parts.Plot(curve)
    scene = {
        "type": "curve",
        "xTicks": plot.across.ticks(),
        "yTicks": plot.up.ticks(),
        "series": [_stretches(series, plot) for series in plot.series],
        "points": [
            {"place": place, "letter": letter, "mark": point.mark}
            for letter, point in plot.points.items()
            if (place := plot.place(point.x, point.y))
        ],
    }
    return {"scene": scene, "plot": plot, "point_text": parts.point_text}


def _stretches(series: Series, plot: parts.Plot) -> list[list[Place]]:
    """NaN breaks the line."""
    runs = groupby((plot.place(x, y) for x, y in series.points), key=bool)
    return [_thinned([place for place in run if place]) for known, run in runs if known]


def _thinned(places: list[Place]) -> list[Place]:
    """Of the places that share a pixel's column, only the ends and the extremes can be seen."""
    kept: list[Place] = []
    for _, group in groupby(places, key=lambda place: round(place[0] * 700)):
        column = [(round(x, 3), round(y, 3)) for x, y in group]
        by_height = sorted(column, key=lambda place: place[1])
        kept += dict.fromkeys([column[0], by_height[0], by_height[-1], column[-1]])
    return kept
