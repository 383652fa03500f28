"""Two Pacman agents. One looks a single move ahead, and the other to the end of the game."""

from collections import deque
from random import Random

from grader.api import Action
from grader.worlds.game import GameState


def reflex_agent(state: GameState, random: Random) -> Action:
    """Stay alive, then eat, and leave the rest to chance."""

    def appeal(action: Action) -> tuple[bool, int, float]:
        after = state.after(action)
        return not after.lost, -len(after.food), random.random()

    return max(state.actions(), key=appeal)


def planning_agent(state: GameState, random: Random) -> Action:
    """The first move of a shortest win, found by breadth-first search on the game's own model."""
    frontier, seen = deque([(state, "")]), {state}
    while frontier:
        here, first = frontier.popleft()
        for action in here.actions():
            after = here.after(action)
            if after.won:
                return first or action
            if not after.lost and after not in seen:
                seen.add(after)
                frontier.append((after, first or action))
    return min(state.actions(), key=lambda action: state.after(action).lost)
