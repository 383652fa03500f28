"""Hold the reference against published lengths: python benchmarks/movingai.py MAP SCEN

The files are in the format of Nathan Sturtevant's Moving AI benchmarks.
"""

import math
import sys
from pathlib import Path

from grader.api import Successor
from reference.search import astar_search, uniform_cost_search

STEPS = {f"{dx},{dy}": (dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy}


class OctileProblem:
    def __init__(self, cells, start, goal):
        self.cells, self.start, self.goal = cells, start, goal

    def start_state(self):
        return self.start

    def is_goal(self, state):
        return state == self.goal

    def successors(self, state):
        x, y = state
        return [
            Successor((x + dx, y + dy), action, math.hypot(dx, dy))
            for action, (dx, dy) in STEPS.items()
            if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= self.cells
        ]


def length(problem, plan):
    state, total = problem.start, 0
    for action in plan:
        [(state, _, cost)] = [s for s in problem.successors(state) if s.action == action]
        total += cost
    return total if problem.is_goal(state) else math.inf


def main(map_file, scenario_file):
    rows = Path(map_file).read_text().splitlines()[4:]
    cells = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in ".G"}
    lines = [line.split() for line in Path(scenario_file).read_text().splitlines()[1:] if line]
    searches = {
        "UCS": uniform_cost_search,
        "A*": lambda problem: astar_search(problem, lambda state, p: math.dist(state, p.goal)),
    }
    for name, search in searches.items():
        agreed = 0
        for *_, x, y, goal_x, goal_y, published in lines:
            problem = OctileProblem(cells, (int(x), int(y)), (int(goal_x), int(goal_y)))
            # The published lengths have six significant digits.
            agreed += math.isclose(length(problem, search(problem)), float(published), rel_tol=1e-5)
        print(f"{name}: {agreed} of {len(lines)} lengths agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
