"""What `grader run` does with agents: it lets each play one game."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import click

from grader.api import Position
from grader.authoring import (
    Animation,
    Attempt,
    CourseError,
    Demo,
    Fault,
    Input,
    Options,
    Session,
    Trial,
    count,
    listed,
)
from grader.search.agents.checks import AgentCheck
from grader.search.agents.figures import GameExample, Moment, marks_of
from grader.search.agents.games import moments, play_agent
from grader.search.common.animation import Marks, MazeAnimation, Panel, arrows
from grader.search.common.layouts import find_layout
from grader.worlds.game import Turn, opening
from grader.worlds.maze import Maze

AGENTS = {"reflex": "reflex_agent", "planning": "planning_agent"}


class AgentDemo(Demo):
    options = (
        click.Option(
            ["--agent", "agents"],
            multiple=True,
            help="reflex, planning, or a function of agents.py.",
        ),
    )
    limits = (
        click.Option(
            ["--ghosts"],
            type=click.Choice(["random", "still"], case_sensitive=False),
            help="How they move in a game.",
        ),
        click.Option(
            ["--max-moves"], type=click.IntRange(1, 10_000), default=500, help="Of a game: 500."
        ),
    )

    def attempts(self, given: Input, options: Options) -> Sequence[Attempt]:
        agents = listed(options["agents"])
        ghosts = options["ghosts"]
        if isinstance(given.case, AgentCheck):
            agents = agents or [given.case.agent]
            ghosts = ghosts or given.case.ghosts
        if not agents:
            return []
        layout = getattr(given.case, "layout", "")
        if not layout and (given.case or given.name.lower().endswith((".yaml", ".yml"))):
            raise CourseError(f"An agent needs a layout, and {given.name} has none of its own.")
        if layout:
            maze = Maze(layout)
        else:
            maze = find_layout(given.name, given.layouts)
        game = partial(try_agent, maze, given.seed, ghosts != "still", options["max_moves"])
        return [partial(game, AGENTS.get(agent.lower(), agent)) for agent in agents]

    def picture(self, trials: Sequence[Trial], columns: int) -> list[str] | None:
        if animation := self.animation(trials):
            return animation.frame(columns)
        return None

    def animation(self, trials: Sequence[Trial]) -> Animation | None:
        games = [(n, e) for n, o in trials if isinstance(e := o.counterexample, GameExample)]
        if not games:
            return None
        panels = [Panel(name, partial(_marks, example.game)) for name, example in games]
        moves = max(len(example.game) - 1 for _, example in games)
        return MazeAnimation(Maze(games[0][1].input["layout"]), panels, 0, moves)


def try_agent(
    maze: Maze, seed: int, ghosts_move: bool, moves: int, agent: str, session: Session
) -> Trial:
    """`agent` is a function of agents.py."""
    turns: list[Turn] = []

    def so_far() -> GameExample:
        return GameExample(input={"layout": str(maze)}, game=moments(maze, turns))

    try:
        turns.extend(islice(play_agent(session, agent, maze, seed, ghosts_move), moves))
    except Fault as fault:
        if not turns:
            return Trial.faulted(agent, fault)
        return Trial.faulted(agent, fault, so_far())
    if turns:
        state = turns[-1].state
    else:
        state = opening(maze)
    left = f"with {count(len(state.food), 'dot')} left"
    if state.won:
        remark = "Won"
    elif state.lost:
        remark = f"Caught {left}"
    else:
        remark = f"Stopped {left}"
    return Trial.ended(agent, so_far(), remark + ".")


def _marks(game: list[Moment], expansions: int | None, moves: int | None) -> tuple[Marks, Position]:
    frames = game
    if moves is not None:
        frames = game[: moves + 1]
    now = frames[-1]
    marks = arrows([frame.position for frame in frames])
    return marks | marks_of(now), now.position
