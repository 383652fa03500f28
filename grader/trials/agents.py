"""Let an agent play one game."""

from itertools import islice

from grader.checks.games import moments, play_agent
from grader.record import Counterexample
from grader.reports.text import count
from grader.reports.trial import Trial
from grader.runner.faults import Fault
from grader.runner.session import Session
from grader.trials.outcomes import ended, faulted
from grader.trials.setting import Setting
from grader.worlds.game import Turn, opening
from grader.worlds.maze import Maze


def try_agent(session: Session, setting: Setting, agent: str, seed: int, moves: int) -> Trial:
    """`agent` is a function of agents.py."""
    maze, turns = Maze(setting.layout), list[Turn]()

    def so_far() -> Counterexample:
        return Counterexample(input={"layout": setting.layout}, game=moments(maze, turns))

    try:
        turns.extend(
            islice(play_agent(session, agent, maze, seed, setting.ghosts != "still"), moves)
        )
    except Fault as fault:
        return Trial(agent, faulted(fault, session.output(), so_far() if turns else None))
    state = turns[-1].state if turns else opening(maze)
    left = f"with {count(len(state.food), 'dot')} left"
    remark = "Won" if state.won else f"Caught {left}" if state.lost else f"Stopped {left}"
    outcome = ended(so_far(), None, remark + ".")
    outcome.output = session.output()
    return Trial(agent, outcome)
