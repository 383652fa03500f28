"""The size of a state space."""

import math
from collections.abc import Collection

from grader.search.problems.worker import World

KEPT = {
    "count_world_states": ("positions", "headings", "ghosts", "dots", "capsules"),
    "count_pathing_states": ("positions",),
    "count_eating_states": ("positions", "dots"),
}
"""The parts of a world that each function counts."""


def count_states(world: World, parts: Collection[str]) -> int:
    """Count the combinations of these parts of a world."""
    values = {
        "positions": world.positions,
        "headings": world.headings,
        "ghosts": math.prod(world.ghosts),
        "dots": 2**world.dots,
        "capsules": 2**world.capsules,
    }
    return math.prod(values[part] for part in parts)
