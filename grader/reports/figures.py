"""Draw the general figures in plain ASCII. A large one is cut around its marked part."""

from collections.abc import Sequence
from itertools import zip_longest

from grader.figures import (
    MARKS,
    Cell,
    Curve,
    Diagram,
    Edge,
    Figure,
    Frequencies,
    Grid,
    Label,
    Mark,
    Table,
    Tree,
)
from grader.reports import figure_parts as parts
from grader.reports.tables import aligned, clipped, folded, width_of
from grader.reports.text import count, one_line, window

WIDTH = 76
MAX_ROWS = 24
MAX_COLUMNS = 8
MAX_GRID_ROWS = 41
MAX_NODES = 64
MAX_DEPTH = 9
CELL_LINES = 3
PLOT_ROWS = 12
SYMBOLS = "*o+x#@"
RAILS = {False: "|   ", True: "    "}
FORKS = {False: "+-- ", True: "`-- "}
"""The lines of a tree, by whether the node is a last child."""
BRACKETS: dict[Mark | None, tuple[str, str]] = {
    "wrong": (">>", "<<"),
    "right": ("[", "]"),
    "chosen": ("*", "*"),
    "muted": ("(", ")"),
    None: ("", ""),
}


def draw_figure(figure: Figure) -> list[str]:
    match figure:
        case Table():
            body = _table(figure)
        case Grid():
            body = _grid(figure)
        case Tree():
            body = _tree(figure)
        case Diagram():
            body = _diagram(figure)
        case Curve():
            body = _curve(figure)
        case Frequencies():
            body = _frequencies(figure)
    key = [
        f"{_sample(figure, mark)} {_text(meaning, 60)}"
        for mark, meaning in parts.legend(figure).items()
    ]
    lines = [*folded(_text(figure.caption, 4 * WIDTH), WIDTH)]
    lines += [clipped(line, WIDTH) for line in body]
    if key:
        lines += folded(f"Key: {'; '.join(key)}", WIDTH)
    return lines


def _text(label: Label, room: int) -> str:
    # Accents take no room, so the number of characters needs a limit of its own.
    return clipped(one_line(str(label)[: 8 * room]), room)


def _marked(text: str, mark: Mark | None) -> str:
    before, after = BRACKETS[mark]
    return before + text + after


def _sample(figure: Figure, mark: Mark) -> str:
    if isinstance(figure, Grid):
        return _grid_cell(Cell("x", mark), 1, None)
    return _marked("x", mark)


def _focus(marks: Sequence[Mark | None]) -> int:
    """The index of the first part with the most important mark."""
    return next((marks.index(mark) for mark in MARKS if mark in marks), 0)


def _cell_windows(rows: list[list[Cell]], width: int, room: tuple[int, int]) -> tuple[range, range]:
    y, x = divmod(_focus([cell.mark for row in rows for cell in row]), width or 1)
    return window(y, len(rows), room[0]), window(x, width, room[1])


def _table(table: Table) -> list[str]:
    titles, *rows = parts.cells([table.columns, *table.rows])
    ys, xs = _cell_windows(rows, len(titles), (MAX_ROWS, MAX_COLUMNS))
    body = [rows[y][xs.start : xs.stop] for y in ys]
    shown = body
    if table.columns:
        shown = [titles[xs.start : xs.stop], *body]
    texts = [[_marked(_text(cell.label, 4 * WIDTH), cell.mark) for cell in row] for row in shown]
    widths = [max(map(width_of, column)) for column in zip(*texts, strict=True)]
    # The widest columns give way first.
    room = WIDTH - 2 * (len(xs) - 1)
    limit = next(n for n in range(WIDTH, 0, -1) if sum(min(w, n) for w in widths) <= room)
    if table.columns:
        texts.insert(1, ["-" * min(width, limit) for width in widths])
    notes = parts.cut_note(ys, len(rows), "rows") + parts.cut_note(xs, len(titles), "columns")
    lines = [line for row in texts for line in _folded_row(row, limit)]
    return aligned(lines, parts.numeric_columns(body)) + notes


def _folded_row(row: Sequence[str], room: int) -> list[tuple[str, ...]]:
    """A long cell goes on below, for a few lines."""
    columns = []
    for text in row:
        lines = [text]
        if width_of(text) > room:
            lines = folded(text, room)
        if len(lines) > CELL_LINES:
            lines[CELL_LINES - 1 :] = [clipped(lines[CELL_LINES - 1] + "...", room)]
        columns.append(lines)
    return [*zip_longest(*columns, fillvalue="")]


def _frequencies(figure: Frequencies) -> list[str]:
    tallies = figure.tallies
    first_bad = next((n for n, tally in enumerate(tallies) if tally.bad), 0)
    shown = window(first_bad, len(tallies), MAX_ROWS)
    rows: list[Sequence[str]] = [["", "", "expected", "observed"]]
    for tally in tallies[shown.start : shown.stop]:
        row = ["", _text(tally.outcome, 4 * WIDTH), f"{tally.expected:,.0f}", f"{tally.observed:,}"]
        if tally.bad:
            row[0] = ">>"
        rows += _folded_row(row, 48)
    lines = aligned(rows, right=(2, 3))
    return lines + parts.cut_note(shown, len(tallies), "rows")


def _grid(grid: Grid) -> list[str]:
    rows = parts.cells(grid.rows)
    size = max(map(len, rows), default=0)
    inner = max([1, *(width_of(_text(cell.label, 12)) for row in rows for cell in row)])
    margin = 0
    if grid.origin:
        margin = len(str(len(rows))) + 1
    ys, xs = _cell_windows(rows, size, (MAX_GRID_ROWS, (WIDTH - margin) // (inner + 2)))
    lines = ["".join(_grid_cell(rows[y][x], inner, grid.wall) for x in xs) for y in ys]
    numbers = " " * margin + "".join(f"{x} ".rjust(inner + 2)[-inner - 2 :] for x in xs)
    if grid.origin == "top":
        lines = [numbers, *_numbered(lines, ys, margin)]
    elif grid.origin == "bottom":
        lines = [*_numbered(lines, [len(rows) - 1 - y for y in ys], margin), numbers]
    if len(ys) < len(rows) or len(xs) < size:
        lines.append(
            f"(Only {len(xs)} by {len(ys)} of the {size:,} by {len(rows):,} cells are shown.)"
        )
    return [line.rstrip() for line in lines]


def _numbered(lines: Sequence[str], numbers: Sequence[int], margin: int) -> list[str]:
    return [f"{n} ".rjust(margin) + line for n, line in zip(numbers, lines, strict=True)]


def _grid_cell(cell: Cell, inner: int, wall: str | None) -> str:
    if cell.label == wall and not cell.mark:
        return "#" * (inner + 2)
    text = _text(cell.label, 12)
    before, after = (side[:1] or " " for side in BRACKETS[cell.mark])
    return " " * (inner - width_of(text)) + before + text + after


def _tree(tree: Tree) -> list[str]:
    branches = parts.branches(tree)
    focus = _focus([branch.node.mark for branch in branches])
    shown = window(focus, len(branches), MAX_NODES)
    # The way down to the first line that is shown stays, so that the reader knows where it is.
    above = [n for n in _ancestors(branches, shown.start) if n < shown.start]
    lines = [_tree_line(branches, n) for n in above]
    if before := shown.start - len(above):
        lines.append(f"({count(before, 'earlier node')} not shown)")
    lines += [_tree_line(branches, n) for n in shown]
    if after := len(branches) - shown.stop:
        lines.append(f"({count(after, 'later node')} not shown)")
    return lines


def _ancestors(branches: Sequence[parts.Branch], n: int) -> list[int]:
    """The nearest ones, from the top down."""
    found: list[int] = []
    while len(found) < MAX_DEPTH and (parent := branches[n].parent) is not None:
        found.insert(0, parent)
        n = parent
    return found


def _indent(branches: Sequence[parts.Branch], n: int) -> str:
    depth = branches[n].depth
    if depth == 0:
        return ""
    if depth > MAX_DEPTH:
        return f"depth {depth}: ".rjust(4 * MAX_DEPTH + 4)
    rails = [RAILS[branches[above].last] for above in _ancestors(branches, n)[1:]]
    return "".join(rails) + FORKS[branches[n].last]


def _tree_line(branches: Sequence[parts.Branch], n: int) -> str:
    node = branches[n].node
    indent = _indent(branches, n)
    edge = ""
    if node.edge:
        edge = f"{_text(node.edge, 12)}: "
    label = _marked(_text(node.label, WIDTH - len(indent) - width_of(edge) - 4), node.mark)
    return f"{indent}{edge}{label}  {_text(node.note, WIDTH)}".rstrip()


def _diagram(diagram: Diagram) -> list[str]:
    nodes = {node.name: node for node in diagram.vertices}
    leaving: dict[Label, list[Edge]] = {name: [] for name in nodes}
    for edge in diagram.edges:
        leaving[edge.source].append(edge)
    rows: list[tuple[Label, int, Edge | None]] = []
    targets = {edge.target for edge in diagram.edges}
    for name, edges in leaving.items():
        rows += [(name, n, edge) for n, edge in enumerate(edges)]
        if not edges and (name not in targets or nodes[name].note or nodes[name].mark):
            rows.append((name, 0, None))
    # Each row has two marks: that of its node, on the node's first row, and that of its edge.
    marks: list[Mark | None] = [None] * (2 * len(rows))
    for row, (name, n, link) in enumerate(rows):
        if n == 0:
            marks[2 * row] = nodes[name].mark
        if link:
            marks[2 * row + 1] = link.mark
    shown = window(_focus(marks) // 2, len(rows), MAX_ROWS)
    texts: list[list[str]] = []
    for name, n, link in rows[shown.start : shown.stop]:
        title = ""
        if n == 0 or not texts:
            node = nodes[name]
            title = f"{_marked(_text(name, 14), node.mark)}  {_text(node.note, 15)}".rstrip()
        texts.append([title, _arrow(link, diagram.directed)])
    return aligned(texts, gap=1) + parts.cut_note(shown, len(rows), "lines")


def _arrow(edge: Edge | None, directed: bool) -> str:
    if edge is None:
        return ""
    shaft = "----"
    if edge.label:
        shaft = f"-- {_text(edge.label, 12)} --"
    head = "-"
    if directed:
        head = ">"
    arrow = f"{shaft}{head} {_text(edge.target, 14)}"
    before, after = BRACKETS[edge.mark]
    return f"{before:>2} {arrow} {after}"


def _curve(curve: Curve) -> list[str]:
    plot = parts.Plot(curve)
    ticks = plot.up.ticks()
    # The ticks are evenly spaced only if their gaps divide the rows.
    top = PLOT_ROWS - PLOT_ROWS % max(len(ticks) - 1, 1)
    levels = {round(place * top): label for place, label in ticks}
    margin = max(map(len, levels.values()))
    width = min(61, WIDTH - margin - 2)
    rows = [[" "] * width for _ in range(top + 1)]
    drawn = [*zip(SYMBOLS, plot.series, strict=False)]
    dots = [(symbol, x, y) for symbol, series in drawn for x, y in series.points]
    dots += [(letter, point.x, point.y) for letter, point in reversed(plot.points.items())]
    for symbol, x, y in dots:
        if place := plot.place(x, y):
            rows[round(place[1] * top)][round(place[0] * (width - 1))] = symbol
    lines = []
    if curve.y_title:
        lines.append(_text(curve.y_title, WIDTH))
    for n in reversed(range(top + 1)):
        rail = "|"
        if n in levels:
            rail = "+"
        lines.append(f"{levels.get(n, ''):>{margin}} {rail}{''.join(rows[n])}".rstrip())
    lines += _x_axis(plot.across, margin + 2, width)
    if curve.x_title:
        title = _text(curve.x_title, width)
        lines.append(" " * (margin + 2 + (width - width_of(title)) // 2) + title)
    lines += [f"{symbol} {_text(series.name, WIDTH)}" for symbol, series in drawn if series.name]
    for letter, p in plot.points.items():
        lines.append(f"{_marked(letter, p.mark)} {parts.point_text(p.x, p.y, _text(p.label, 40))}")
    return lines + plot.notes


def _x_axis(axis: parts.Axis, margin: int, width: int) -> list[str]:
    rule = ["-"] * width
    labels = ""
    for place, label in axis.ticks():
        column = round(place * (width - 1))
        start = max(0, min(margin + column - len(label) // 2, WIDTH - len(label)))
        if not labels or start > len(labels):
            rule[column] = "+"
            labels = labels.ljust(start) + label
    return [" " * margin + "".join(rule), labels]
