"""Draw a maze, in a terminal and on the page."""

from collections.abc import Mapping, Sequence

from grader.api import Position
from grader.authoring import CaseKeys, Scene, window
from grader.search.common.scenes import HERE
from grader.worlds.maze import Maze
from grader.worlds.spec import Key

MAX_WIDTH = 76
MAX_HEIGHT = 41
MAZE_ASSETS = (HERE / "maze.js", HERE / "maze.css")


def cell_of(state: Key) -> Position:
    return int(state[0]), int(state[1])


def maze_picture(
    rows: Sequence[str], marks: Mapping[Position, str], focus: Position, meanings: Mapping[str, str]
) -> list[str]:
    """The rows around `focus`, with their coordinates and a legend of the marks that are used."""
    xs = window(focus[0], len(rows[0]), MAX_WIDTH)
    ys = window(focus[1], len(rows), MAX_HEIGHT)
    lines = [
        f"{y:>3} " + "".join(marks.get((x, y), rows[-1 - y][x]) for x in xs) for y in reversed(ys)
    ]
    lines.append("    " + "".join(str(x % 10) for x in xs))
    legend = [f"{mark} {text}" for mark, text in meanings.items() if mark in marks.values()]
    if legend:
        lines.append(f"({'; '.join(legend)})")
    return lines


def maze_scene(given: CaseKeys) -> Scene:
    maze = Maze(given["layout"])
    goal = given.get("goal")
    if goal:
        dots = []
    elif given.get("problem") == "corners":
        dots = sorted(maze.corners)
    else:
        dots = sorted(maze.food)
    scene = {"rows": maze.rows, "start": maze.start, "goal": goal, "dots": dots}
    if given.get("kind") == "problem" or "." in given.get("problem", ""):  # They may matter there.
        return {**scene, "capsules": sorted(maze.capsules), "ghosts": maze.ghosts}
    return scene
