"""For `grader run`: searches in one maze, side by side in a terminal."""

from collections.abc import Iterable, Sequence
from functools import partial

from grader.api import Position
from grader.search.common.animation import Marks, MazeAnimation, Panel, arrows
from grader.search.common.maze_figures import cell_of
from grader.search.graph_search.figures import SearchExample
from grader.worlds.maze import Maze


def maze_race(runs: Sequence[tuple[str, SearchExample]]) -> MazeAnimation:
    maze = Maze(runs[0][1].input["layout"])
    panels = [Panel(name, partial(_marks, maze, example)) for name, example in runs]
    expansions = max(len(example.trace) for _, example in runs)
    moves = max(len(example.path) - 1 for _, example in runs)
    return MazeAnimation(maze, panels, expansions, moves)


def _marks(
    maze: Maze, example: SearchExample, expansions: int | None, moves: int | None
) -> tuple[Marks, Position]:
    """Draw a search after so many expansions and moves, and choose the cell to keep in view.

    With None for both, the result is the last picture, which also marks a mistake.
    """
    expanded = [cell_of(step.state) for step in example.trace[:expansions]]
    path = [cell_of(state) for state in example.path] or [maze.start]
    if moves is not None:
        path = path[: moves + 1]
    marks = example.shading(expansions) | arrows(path)
    dots = _dots(maze, example)
    if moves is None:
        marks |= dict.fromkeys(dots, ".")
        marks[maze.start] = "P"
        if example.bad_action is not None:
            marks[path[-1]] = "X"
        elif example.bad_step is not None:
            marks[(expanded + path[-1:])[example.bad_step]] = "X"
    else:
        marks |= {dot: "." for dot in dots if dot not in path}
        marks[path[-1]] = "P"
    # A search leaps about its frontier, so the view follows the middle of its recent steps.
    recent = path[-1:]
    if expanded and moves == 0:
        recent = expanded[-max(len(expanded) // 4, 1) :]
    x, y = (sum(axis) // len(recent) for axis in zip(*recent, strict=True))
    return marks, (x, y)


def _dots(maze: Maze, example: SearchExample) -> Iterable[Position]:
    if goal := example.input.get("goal"):
        return [cell_of(goal)]
    if example.input["problem"] == "corners":
        return maze.corners
    return maze.food
