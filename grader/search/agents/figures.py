"""A game, as a counterexample and as its drawings."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from grader.api import Position
from grader.authoring import Counterexample, Facts, Scene, around, one_line, side_by_side, window
from grader.search.common.maze_figures import MAX_HEIGHT, MAX_WIDTH, MAZE_ASSETS, maze_scene
from grader.worlds.maze import DIRECTIONS

FRAMES = 3


class Moment(Struct, frozen=True):
    """One frame of a game, after Pacman's `action` and the ghosts' reply. The first has none."""

    position: tuple[int, int]
    food: list[tuple[int, int]]
    capsules: list[tuple[int, int]]
    ghosts: list[tuple[int, int]]
    scared: int
    score: int
    action: str = ""


class GameExample(Counterexample):
    game: list[Moment] = []
    """The frames on `input["layout"]`, up to and including the move at fault."""
    wrong: tuple[int, int] | None = None
    """The cell that the move at fault led to."""
    allowed: list[tuple[int, int]] = []
    """The cells that a right move would have led to."""

    SUBJECT = "Agent"

    def picture(self) -> list[str]:
        if not self.game:
            return []
        return _last_frames(self.input["layout"], self.game, self.allowed)

    def measures(self) -> Facts:
        return [("Moves", f"{len(self.game) - 1:,}"), ("Score", f"{self.game[-1].score:,}")]

    def assets(self) -> Sequence[Path]:
        return *MAZE_ASSETS, Path(__file__).with_name("game.js")

    def scenes(self) -> list[Scene]:
        if not self.game:
            return []
        return [_scene(self)]


def marks_of(moment: Moment) -> dict[Position, str]:
    """A scared ghost is g, and X is Pacman caught."""
    marks = dict.fromkeys(moment.food, ".") | dict.fromkeys(moment.capsules, "o")
    ghost = "G"
    if moment.scared:
        ghost = "g"
    marks |= dict.fromkeys(moment.ghosts, ghost)
    marks[moment.position] = "P"
    if moment.position in moment.ghosts:
        marks[moment.position] = "X"
    return marks


def frame(layout: str, moment: Moment) -> list[str]:
    rows = layout.splitlines()
    marks = marks_of(moment)

    def symbol(x: int, y: int) -> str:
        if rows[-1 - y][x] == "%":
            return "%"
        return marks.get((x, y), " ")

    heights = reversed(range(len(rows)))
    return ["".join(symbol(x, y) for x in range(len(rows[-1 - y]))) for y in heights]


def _caption(moves: int, moment: Moment) -> list[str]:
    caption = ["start", ""]
    if moves:
        caption[0] = f"{moves}: {moment.action}"
    if moment.scared > 0:
        caption[1] = f"scared {moment.scared}"
    return caption


def _last_frames(layout: str, game: Sequence[Moment], allowed: Sequence[Position]) -> list[str]:
    rows = layout.splitlines()
    x, y = game[-1].position
    xs = window(x, len(rows[0]), MAX_WIDTH)
    ys = window(len(rows) - 1 - y, len(rows), MAX_HEIGHT)
    room = max(1, min(FRAMES, MAX_WIDTH // (len(xs) + 4)))
    frames = []
    for n, moment in list(enumerate(game))[-room:]:
        shown = [row[xs.start : xs.stop] for row in frame(layout, moment)[ys.start : ys.stop]]
        frames.append(shown + _caption(n, moment))
    lines = [line for line in side_by_side(frames) if line]
    lines.append("(G ghost; g scared ghost; o capsule; X caught; (0, 0) is the bottom left)")
    if moves := [moment.action for moment in game[1:]]:
        lines.append(f"Your moves: {around(moves, room=10)}")
    if allowed:
        x, y = game[-2].position
        ways = [way for way, (dx, dy) in DIRECTIONS.items() if (x + dx, y + dy) in allowed]
        lines.append(f"Allowed as move {len(moves)}: {' or '.join(ways)}")
    return lines


def _scene(example: GameExample) -> Scene:
    """Each frame lists only the dots that went, so that a long game stays small."""
    first = example.game[0]
    frames = [
        {
            "at": now.position,
            "ghosts": now.ghosts,
            "eaten": sorted({*before.food, *before.capsules} - {*now.food, *now.capsules}),
            "scared": now.scared,
            "score": now.score,
            "action": one_line(now.action),
        }
        for before, now in zip([first, *example.game], example.game, strict=False)
    ]
    maze = {**maze_scene(example.input), "dots": first.food, "capsules": first.capsules}
    marks = {"wrong": example.wrong, "allowed": example.allowed}
    return {"type": "game", "maze": maze, "frames": frames, **marks}
