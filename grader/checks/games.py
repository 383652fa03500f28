"""Play a submission's agent on a maze. The game runs here, and the worker only chooses moves."""

from collections.abc import Iterator, Sequence
from random import Random

from grader.api import Action
from grader.record import Moment
from grader.rules.games import judge_legal
from grader.runner.faults import Fault
from grader.runner.session import Session
from grader.worlds.game import GameState, Turn, opening, play
from grader.worlds.maze import Maze


def play_agent(
    session: Session, agent: str, maze: Maze, seed: int, ghosts_move: bool = True
) -> Iterator[Turn]:
    """The turns of the function `agent` of agents.py, perhaps without end.

    Raises `Fault` if the agent fails or makes an illegal move.
    """
    layout, seeds = str(maze), Random(f"agent {seed}")

    def choose(state: GameState) -> Action:
        seen = (state.position, sorted(state.food), sorted(state.capsules), *state[4:])
        request = {"agent": agent, "layout": layout, "state": seen, "seed": seeds.getrandbits(32)}
        action = session.ask("act", str, **request)
        if breach := judge_legal(state, action):
            raise Fault("failed", breach.rule, breach.message)
        return action

    return play(maze, choose, Random(seed) if ghosts_move else None)


def moments(maze: Maze, turns: Sequence[Turn]) -> list[Moment]:
    """The opening, and a frame for each turn."""
    frames = [(opening(maze), 0, ""), *((turn.state, turn.score, turn.action) for turn in turns)]
    return [
        Moment(s.position, sorted(s.food), sorted(s.capsules), [*s.ghosts], s.scared, score, action)
        for s, score, action in frames
    ]
