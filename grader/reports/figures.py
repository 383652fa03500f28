"""Draw the general figures in plain ASCII. A large one is cut around its marked part."""

from collections.abc import Sequence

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
from grader.reports.text import count, one_line

WIDTH = 76
MAX_ROWS, MAX_COLUMNS, MAX_GRID_ROWS, MAX_NODES, MAX_DEPTH = 24, 8, 41, 64, 9
PLOT_HEIGHT, MAX_POINTS, SYMBOLS = 13, 6, "*o+x#@"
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
    key = [f"{_marked('x', mark)} {_text(text, 60)}" for mark, text in parts.legend(figure).items()]
    caption = folded(_text(figure.caption, 4 * WIDTH), WIDTH)
    footer = folded(f"Key: {'; '.join(key)}", WIDTH) if key else []
    return [*caption, *(clipped(line, WIDTH) for line in body), *footer]


def _text(label: Label, room: int) -> str:
    return clipped(one_line(str(label)), room)


def _marked(text: str, mark: Mark | None) -> str:
    before, after = BRACKETS[mark]
    return before + text + after


def _focus(marks: Sequence[Mark | None]) -> int:
    """The index of the first part with the most important mark."""
    return next((marks.index(mark) for mark in MARKS if mark in marks), 0)


def _window(focus: int, size: int, room: int) -> range:
    first = max(0, min(focus - room // 2, size - room))
    return range(first, min(size, first + room))


def _cut_note(shown: range, size: int, noun: str) -> list[str]:
    if len(shown) == size:
        return []
    return [f"(Only {noun} {shown.start + 1:,} to {shown.stop:,} of {size:,} are shown.)"]


def _cell_windows(rows: list[list[Cell]], width: int, room: tuple[int, int]) -> tuple[range, range]:
    y, x = divmod(_focus([cell.mark for row in rows for cell in row]), width or 1)
    return _window(y, len(rows), room[0]), _window(x, width, room[1])


def _table(table: Table) -> list[str]:
    titles, *rows = parts.cells([table.columns, *table.rows])
    ys, xs = _cell_windows(rows, len(titles), (MAX_ROWS, MAX_COLUMNS))
    body = [rows[y][xs.start : xs.stop] for y in ys]
    shown = [titles[xs.start : xs.stop], *body] if table.columns else body
    texts = [[_text(cell.label, WIDTH) for cell in row] for row in shown]
    widths = [max(map(width_of, column)) for column in zip(*texts, strict=True)]
    brackets = [max(len(_marked("", c.mark)) for c in cs) for cs in zip(*shown, strict=True)]
    # The widest columns give way first.
    room = WIDTH - 2 * (len(xs) - 1) - sum(brackets)
    limit = next((n for n in range(WIDTH, 3, -1) if sum(min(w, n) for w in widths) <= room), 3)
    texts = [[_marked(_text(cell.label, limit), cell.mark) for cell in row] for row in shown]
    if table.columns:
        texts.insert(1, ["-" * max(map(width_of, column)) for column in zip(*texts, strict=True)])
    notes = _cut_note(ys, len(rows), "rows") + _cut_note(xs, len(titles), "columns")
    return aligned(texts, parts.numeric_columns(body)) + notes


def _frequencies(figure: Frequencies) -> list[str]:
    tallies = figure.tallies
    shown = _window(_focus(["wrong" if t.bad else None for t in tallies]), len(tallies), MAX_ROWS)
    rows = [
        [
            f"{'>>' if t.bad else '':<2} {_text(t.outcome, 51)}",
            f"{t.expected:,.0f}",
            f"{t.observed:,}",
        ]
        for t in tallies[shown.start : shown.stop]
    ]
    lines = aligned([["", "expected", "observed"], *rows], right=(1, 2))
    return lines + _cut_note(shown, len(tallies), "rows")


def _grid(grid: Grid) -> list[str]:
    rows = parts.cells(grid.rows)
    size = len(rows[0]) if rows else 0
    inner = max((width_of(_text(cell.label, 12)) for row in rows for cell in row), default=1) or 1
    margin = len(str(len(rows))) + 1 if grid.origin else 0
    # One column between two cells holds their marks, so that a maze keeps its shape.
    pitch = inner + (1 if inner == 1 else 2)
    ys, xs = _cell_windows(rows, size, (MAX_GRID_ROWS, (WIDTH - margin - 1) // pitch))
    lines = []
    for y in ys:
        number = len(rows) - 1 - y if grid.origin == "bottom" else y
        label = f"{number:>{margin - 1}} " if grid.origin else ""
        lines.append(label + _grid_row(rows[y][xs.start : xs.stop], inner, pitch))
    if grid.origin:
        numbers = _grid_row([Cell(x % 10**inner) for x in xs], inner, pitch)
        lines.insert(len(lines) if grid.origin == "bottom" else 0, " " * margin + numbers)
    if len(ys) < len(rows) or len(xs) < size:
        lines.append(
            f"(Only {len(xs)} by {len(ys)} of the {size:,} by {len(rows):,} cells are shown.)"
        )
    return lines


def _grid_row(row: Sequence[Cell], inner: int, pitch: int) -> str:
    slots = [" ", *(slot for _ in row for slot in ("", " "))]
    if pitch > inner + 1:
        slots = [slot for _ in row for slot in (" ", "", " ")]
    stride = pitch - inner + 1
    for n, cell in enumerate(row):
        text = _text(cell.label, 12)
        slots[stride * n + 1] = " " * (inner - width_of(text)) + text
    # Where two marks share a column, the more important one is written last.
    for mark in reversed(MARKS):
        for n in (n for n, cell in enumerate(row) if cell.mark == mark):
            slots[stride * n], slots[stride * n + 2] = (side[0] for side in BRACKETS[mark])
    return "".join(slots).rstrip()


def _tree(tree: Tree) -> list[str]:
    branches = parts.branches(tree)
    focus = _focus([branch.node.mark for branch in branches])
    shown = _window(focus, len(branches), MAX_NODES)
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
        found.insert(0, n := parent)
    return found


def _tree_line(branches: Sequence[parts.Branch], n: int) -> str:
    node, _, depth, last = branches[n]
    if depth > MAX_DEPTH:
        indent = f"depth {depth}: ".rjust(4 * MAX_DEPTH + 4)
    else:
        rails = ["    " if branches[k].last else "|   " for k in _ancestors(branches, n)[1:]]
        indent = "".join(rails) + ("`-- " if last else "+-- ") if depth else ""
    edge = f"{_text(node.edge, 12)}: " if node.edge else ""
    label = _marked(_text(node.label, WIDTH - len(indent) - width_of(edge) - 4), node.mark)
    return f"{indent}{edge}{label}  {_text(node.note, WIDTH)}".rstrip()


def _diagram(diagram: Diagram) -> list[str]:
    nodes = {node.name: node for node in diagram.vertices}
    leaving: dict[Label, list[Edge]] = {name: [] for name in nodes}
    for edge in diagram.edges:
        leaving[edge.source].append(edge)
    rows: list[tuple[Label, int, Edge | None]] = []
    for name, edges in leaving.items():
        rows += [(name, n, edge) for n, edge in enumerate(edges)] or [(name, 0, None)]
    marks = [
        mark
        for name, n, edge in rows
        for mark in (None if n else nodes[name].mark, edge.mark if edge else None)
    ]
    shown = _window(_focus(marks) // 2, len(rows), MAX_ROWS)
    texts: list[list[str]] = []
    for name, n, link in rows[shown.start : shown.stop]:
        node = nodes[name]
        title = f"{_marked(_text(name, 14), node.mark)}  {_text(node.note, 16)}".rstrip()
        texts.append([title if n == 0 or not texts else "", _arrow(link, diagram.directed)])
    return aligned(texts) + _cut_note(shown, len(rows), "lines")


def _arrow(edge: Edge | None, directed: bool) -> str:
    if edge is None:
        return ""
    label = f" {_text(edge.label, 12)} " if edge.label else ""
    return _marked(f"--{label}--{'>' if directed else ''} {_text(edge.target, 14)}", edge.mark)


def _curve(curve: Curve) -> list[str]:
    across, up = parts.axes(curve)
    levels = {round(place * (PLOT_HEIGHT - 1)): label for place, label in up.ticks()}
    margin = max(map(len, levels.values()))
    width = min(61, WIDTH - margin - 2)
    plot = [[" "] * width for _ in range(PLOT_HEIGHT)]
    drawn = [*zip(SYMBOLS, curve.series, strict=False)]
    points = sorted(curve.points, key=lambda point: MARKS.index(point.mark))[:MAX_POINTS]
    lettered = [*zip("ABCDEF", points, strict=False)]
    dots = [(symbol, x, y) for symbol, series in drawn for x, y in series.points]
    for symbol, x, y in dots + [(letter, p.x, p.y) for letter, p in reversed(lettered)]:
        if "nan" not in (x, y):
            row, column = up.place(y) * (PLOT_HEIGHT - 1), across.place(x) * (width - 1)
            plot[round(row)][round(column)] = symbol
    lines = [_text(curve.y_title, WIDTH)] if curve.y_title else []
    for n in reversed(range(PLOT_HEIGHT)):
        rail = "+" if n in levels else "|"
        lines.append(f"{levels.get(n, ''):>{margin}} {rail}{''.join(plot[n])}".rstrip())
    lines += _x_axis(across, margin + 2, width)
    if curve.x_title:
        title = _text(curve.x_title, width)
        lines.append(" " * (margin + 2 + (width - width_of(title)) // 2) + title)
    lines += [f"{symbol} {_text(series.name, WIDTH)}" for symbol, series in drawn if series.name]
    for letter, p in lettered:
        lines.append(f"{_marked(letter, p.mark)} {parts.point_text(p.x, p.y, _text(p.label, 40))}")
    lines += _cut_note(range(len(drawn)), len(curve.series), "series")
    return lines + _cut_note(range(len(points)), len(curve.points), "marked points")


def _x_axis(axis: parts.Axis, margin: int, width: int) -> list[str]:
    rule, labels = ["-"] * width, ""
    for place, label in axis.ticks():
        column = round(place * (width - 1))
        start = max(0, min(margin + column - len(label) // 2, WIDTH - len(label)))
        if not labels or start > len(labels):
            rule[column], labels = "+", labels.ljust(start) + label
    return [" " * margin + "".join(rule), labels]
