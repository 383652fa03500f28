"""Play a submission's agent on a maze. The game runs here, and the worker only chooses moves."""

from collections.abc import Iterator, Sequence
from random import Random

from grader.api import Action
from grader.authoring import Cause, Fault, Session
from grader.search.agents.figures import Moment
from grader.search.agents.rules import judge_legal
from grader.search.agents.worker import Act
from grader.worlds.game import GameState, Turn, opening, play
from grader.worlds.maze import Maze


def play_agent(
    session: Session, agent: str, maze: Maze, seed: int, ghosts_move: bool = True
) -> Iterator[Turn]:
    """Play the function `agent` of agents.py, turn by turn and perhaps without end."""
    layout = str(maze)
    seeds = Random(f"agent {seed}")

    def choose(state: GameState) -> Action:
        food = sorted(state.food)
        capsules = sorted(state.capsules)
        seen = (state.position, food, capsules, state.ghosts, state.scared)
        action = session.ask(Act(agent, layout, seen, seeds.getrandbits(32)))
        if violation := judge_legal(state, action):
            raise Fault("failed", violation.rule, violation.message, cause=Cause.WRONG_RESULT)
        return action

    if ghosts_move:
        return play(maze, choose, Random(seed))
    return play(maze, choose, None)


def moments(maze: Maze, turns: Sequence[Turn]) -> list[Moment]:
    """Make a frame for the opening, and one for each turn."""
    frames = [(opening(maze), 0, ""), *((turn.state, turn.score, turn.action) for turn in turns)]
    return [
        Moment(s.position, sorted(s.food), sorted(s.capsules), [*s.ghosts], s.scared, score, action)
        for s, score, action in frames
    ]
