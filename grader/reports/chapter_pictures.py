"""Draw landscapes, boards, games and tallies in plain ASCII."""

from collections.abc import Sequence
from itertools import zip_longest

from grader.figures import Frequencies
from grader.record import Board, Counterexample, Moment, Valued, number
from grader.reports.figures import draw_figure
from grader.reports.text import around

MAX_WIDTH, MAX_HEIGHT = 76, 41
LEVELS, PLACES, YIELDS, FRAMES = 6, 16, 6, 3


def blocks(example: Counterexample) -> list[list[str]]:
    """One block of lines for each kind of data that the example holds."""
    found = [
        _landscape(example) if example.landscape else [],
        _side_by_side([_board(board) for board in example.boards]),
        _game(example.input["layout"], example.game) if example.game else [],
        _yields(example.yields, example.bad_yield) if example.bad_yield is not None else [],
        draw_figure(Frequencies(example.tallies)) if example.tallies else [],
    ]
    return [block for block in found if block]


def frame(layout: str, moment: Moment) -> list[str]:
    """A game's frame. A scared ghost is g, and X is Pacman caught."""
    marks = dict.fromkeys(moment.food, ".") | dict.fromkeys(moment.capsules, "o")
    marks |= dict.fromkeys(moment.ghosts, "g" if moment.scared else "G")
    marks[moment.position] = "X" if moment.position in moment.ghosts else "P"
    rows = layout.splitlines()
    return [
        "".join("%" if c == "%" else marks.get((x, len(rows) - n), " ") for x, c in enumerate(row))
        for n, row in enumerate(rows, 1)
    ]


def window(focus: int, size: int, room: int) -> range:
    first = max(0, min(focus - room // 2, size - room))
    return range(first, min(size, first + room))


def _landscape(example: Counterexample) -> list[str]:
    before = example.yields[: example.bad_yield or 1]
    focus = before[-1][0].state if before and before[-1] else 0
    places = window(focus, len(example.landscape), PLACES)
    values = [example.landscape[place] for place in places]
    low, span = min(values), max(values) - min(values)
    step = 1 if span < LEVELS and all(v % 1 == 0 for v in values) else span / (LEVELS - 1) or 1
    heights = [round((value - low) / step) for value in values]
    rows = [("", ["#" * (h >= level) for h in heights]) for level in range(max(heights), -1, -1)]
    rows += [("value", [*map(number, values)]), ("state", [*map(str, places)])]
    width = max(len(cell) for _, cells in rows for cell in cells) + 1
    lines = [f"{name:<5}{''.join(c.rjust(width) for c in cells)}".rstrip() for name, cells in rows]
    reach = example.input.get("reach", 1)
    return lines + [f"(neighbours are up to {reach} places away)"] * (reach > 1)


def _board(board: Board) -> list[str]:
    cells, width = board.cells, board.width
    if board.kind == "queens":
        rows = [["Q" if queen == row else "." for queen in cells] for row in range(width, 0, -1)]
    else:
        rows = [[str(t or "_") for t in cells[n : n + width]] for n in range(0, len(cells), width)]
    return [*(" ".join(row) for row in rows), board.caption]


def _game(layout: str, game: Sequence[Moment]) -> list[str]:
    rows, (x, y) = layout.splitlines(), game[-1].position
    xs, ys = window(x, len(rows[0]), MAX_WIDTH), window(len(rows) - 1 - y, len(rows), MAX_HEIGHT)
    room = max(1, min(FRAMES, MAX_WIDTH // (len(xs) + 4)))
    frames = [
        [row[xs.start : xs.stop] for row in frame(layout, moment)[ys.start : ys.stop]]
        + [
            f"{n}: {moment.action}" if n else "start",
            f"scared {moment.scared}" * (moment.scared > 0),
        ]
        for n, moment in list(enumerate(game))[-room:]
    ]
    lines = [line for line in _side_by_side(frames) if line]
    lines.append("(G ghost; g scared ghost; o capsule; X caught; (0, 0) is the bottom left)")
    moves = [moment.action for moment in game[1:]]
    return lines + [f"Your moves: {around(moves, room=10)}"] * bool(moves)


def _yields(yields: Sequence[Sequence[Valued]], bad: int) -> list[str]:
    texts = [
        around([f"{one.state} (value {number(one.value)})" for one in group], room=4)
        for group in yields[: bad + 1]
    ]
    texts += ["it stops"] * (bad == len(yields))
    lines = [f"{'>>' * (n == bad):<2} yield {n}: {text}" for n, text in enumerate(texts)]
    return lines[-YIELDS:]


def _side_by_side(pictures: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, picture)) + 4 for picture in pictures]
    rows = zip_longest(*pictures, fillvalue="")
    return ["".join(map(str.ljust, row, widths)).rstrip() for row in rows]
