"""Known misconceptions about heuristics in a maze."""

from collections.abc import Callable, Sequence

from grader.api import Position
from grader.authoring import Diagnosis
from grader.worlds.maze import Maze

Distance = Callable[[Position, Position], float]

OVERESTIMATES = Diagnosis(
    "overestimates",
    "Your heuristic overestimates: at this state it is higher than the true cost. Work out each "
    "term of it by hand here. To be safe, make it the exact cost of an easier problem.",
)
FALLS_TOO_FAST = Diagnosis(
    "falls_too_fast",
    "Your heuristic falls by more than the cost of the move. Work out each term of it by hand at "
    "both states, and find the term that jumps.",
)
NOT_ZERO = Diagnosis(
    "not_zero_at_goal",
    "This state is a goal, so nothing is left to do and the heuristic must be 0. Count only what "
    "is still left to do in the state that you are given.",
)
SUMMED = Diagnosis(
    "distances_summed",
    "Your heuristic adds up the distances from Pacman to all the targets. One move can bring him "
    "closer to several targets at once, so the sum counts that move more than once.",
)
CHAINED = Diagnosis(
    "nearest_chain",
    "Your heuristic is the length of the route that always goes to the nearest target next. "
    "Another order can be shorter, so this is not a lower bound.",
)
DIAGNOSES = {"inadmissible": OVERESTIMATES, "inconsistent": FALLS_TOO_FAST}
"""By the rule that a heuristic breaks, if no more is known."""

PROBES = {
    "food": "%%%%%%%%%\n%.  % . %\n% %   % %\n%  .P  .%\n%%%%%%%%%\n",
    "corners": "%%%%%%%%%\n%.  %  .%\n% %   % %\n% % P % %\n%.     .%\n%%%%%%%%%\n",
}
"""Layouts on which the models below differ from each other and from the true cost."""


def maze_mistake(
    maze: Maze, states: Sequence[tuple[Position, list[Position]]], values: Sequence[float]
) -> Diagnosis | None:
    """The mistake that gives these values. A state is a position and the targets that are left."""
    for distance in (_manhattan, maze.distance):
        for said, model in ((SUMMED, _sums), (CHAINED, _chains)):
            if all(h in model(distance, *state) for state, h in zip(states, values, strict=True)):
                return said
    return None


def _manhattan(a: Position, b: Position) -> float:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _sums(distance: Distance, here: Position, left: list[Position]) -> set[float]:
    return {sum(distance(here, target) for target in left)}


def _chains(distance: Distance, here: Position, left: list[Position]) -> set[float]:
    """Under every tie-break."""
    least = min((distance(here, target) for target in left), default=0)
    return {
        least + rest
        for target in left
        if distance(here, target) == least
        for rest in _chains(distance, target, [other for other in left if other != target])
    } or {0}
