"""Layouts that random ones are too seldom like."""

from collections.abc import Iterator

from grader.search.agents.rules import CALM

DOTS = 18
"""An agent that walks at random eats them all in a row less than once in 100,000 games."""


def calm_corridors() -> Iterator[str]:
    """Rows of dots on which a reflex agent must eat, though a ghost is always almost near.

    In one the ghosts are behind a wall. In the other they are just too far away, down side
    passages. Each comes facing east and facing west, so that no favourite direction passes.
    """
    width = DOTS + 2
    dots = " P" + "." * DOTS
    wall = "%" * width
    behind_a_wall = [dots, wall, "G" * width]
    passages = ("%G" * width)[:width]
    too_far = [dots, *[passages.replace("G", " ")] * CALM, passages]
    for rows in (behind_a_wall, too_far):
        for step in (1, -1):
            yield "".join(f"%{row[::step]}%\n" for row in (wall, *rows, wall))
