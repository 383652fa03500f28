"""Run a tree search, and check what it tells its priority function."""

from grader.api import State
from grader.authoring import (
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    named,
)
from grader.search.common.worker import Watched, as_plan
from grader.search.graph_search.worker import GraphData, Run, Spec, within_budget
from grader.worlds.spec import Key, World

MAX_DEPTH = 10_000
Layer = dict[State, tuple[float, float]]
"""The states at one depth, each with the least and the greatest cost of such a path to it."""


class TreeSearch(Request, frozen=True):
    graph: GraphData
    weights: tuple[int, ...]
    """A node's priority is its g, depth and h, each times its weight."""
    budget: int

    def answer(self, submission: Submission) -> Run:
        search = submission.find("search", "tree_search")
        world = Spec(self.graph).build()
        trace: list[Key] = []
        weights = self.weights
        layers: list[Layer] = [{world.problem.start_state(): (0, 0)}]

        @named
        def priority(state: State, g: float, depth: int) -> float:
            # The order cannot show this: to shift every depth alike changes no comparison.
            if depth not in range(MAX_DEPTH) or state not in _layer(world, layers, int(depth)):
                raise WrongResult(
                    f"priority was given {depth!r:.40} as the depth of {state!r:.40}, but "
                    "no node has that state and depth. The start has depth 0, and a child one more "
                    "than its parent."
                )
            least, most = layers[int(depth)][state]
            if not least * (1 - 1e-9) <= g <= most * (1 + 1e-9):
                if least == most:
                    due = f"{least:.12g}"
                else:
                    due = f"from {least:.12g} to {most:.12g}"
                raise WrongResult(
                    f"priority was given {g!r:.40} as the g of {state!r:.40} at depth {depth}, but "
                    f"the path to such a node costs {due}. The start has g = 0. A child has the g "
                    "of its parent plus the cost of the action."
                )
            return weights[0] * g + weights[1] * depth + weights[2] * world.heuristic(state, None)

        allow_recursion(self.budget)
        result = within_budget(search, Watched(world, trace, self.budget), priority)
        return Run(trace, as_plan(result, lambda item: False))


def _layer(world: World, layers: list[Layer], depth: int) -> Layer:
    """Find the states at this depth. `layers` keeps those found so far."""
    while len(layers) <= depth:
        layer: Layer = {}
        for state, (least, most) in layers[-1].items():
            for to, _, cost in world.problem.successors(state):
                low, high = layer.get(to, (least + cost, most + cost))
                layer[to] = min(low, least + cost), max(high, most + cost)
        layers.append(layer)
    return layers[depth]
