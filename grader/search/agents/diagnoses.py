"""Known misconceptions about agents."""

from grader.authoring import Diagnosis

NO_SCORE = Diagnosis(
    "no_score",
    "A GameState has no score. To compare two moves, look at the states after them: `lost` says "
    "whether Pacman was caught, and `len(state.food)` is the number of dots that are left.",
)

_NOT_SHORTEST = Diagnosis(
    "not_shortest",
    "Your agent also takes too many moves in a plain corridor, with no ghosts and no capsules. "
    "Check three things: it searches the states of the game breadth-first, it goes on until every "
    "dot is eaten (`won`), and it returns the first action of that plan.",
)
_NO_DETOUR = Diagnosis(
    "no_detour",
    "Your agent is right in a plain corridor, but not when it must walk round a ghost. "
    "`maze.distance` ignores ghosts. Use `state.after`, and do not go on from a state that is `lost`.",
)
_NO_CAPSULE = Diagnosis(
    "capsule_unused",
    "Your agent can walk round a ghost, but it does not fetch a capsule to get past one. A scared "
    "ghost does not block the way, and `state.after` knows that.",
)
STEPS = (
    (_NOT_SHORTEST, ("%. P.   .%", "%.   .P .%", "%P .%", "%. P%")),
    (_NO_DETOUR, ("% P G .%\n% %%%% %\n%      %", "%      %\n% %%%% %\n%. G P %")),
    (_NO_CAPSULE, ("%o P G .%", "%. G P o%")),
)
"""What a planner must be able to do, the simplest first, and the rows of mazes that need it."""


def walled(rows: str) -> str:
    wall = "%" * len(rows.partition("\n")[0])
    return f"{wall}\n{rows}\n{wall}\n"
