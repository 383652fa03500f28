"""The size of a state space, from a table of its variables."""

import math
from collections.abc import Collection

from grader.authoring import CaseKeys

KEPT = {
    "count_world_states": ("positions", "headings", "ghosts", "dots", "capsules"),
    "count_pathing_states": ("positions",),
    "count_eating_states": ("positions", "dots"),
}
"""The parts of a world that each function counts."""

Variables = list[tuple[str, range]]
"""The part of the world that each variable belongs to, and its values."""


def ranges(world: CaseKeys) -> Variables:
    variables = [(part, range(world[part])) for part in ("positions", "headings")]
    variables += [("ghosts", range(cells)) for cells in world["ghosts"]]
    return variables + [(p, range(2)) for p in ("dots", "capsules") for _ in range(world[p])]


def count_combinations(variables: Variables, parts: Collection[str]) -> int:
    return math.prod(len(values) for part, values in variables if part in parts)
