"""The unusual inputs of a search, on which a course may charge less for a failure."""

import math
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.authoring import Check, Verdict
from grader.search.common.spaces import Space, fewest_actions
from grader.search.graph_search.graph import Graph

ORDER_RULES = ("order", "budget", "not_generated", "gave_up")
"""They show that the search itself is wrong, and not only what it does when it ends."""


class EdgeCaseCheck(Check, frozen=True, kw_only=True):
    """The edge cases on which graph search and tree search must agree."""

    if TYPE_CHECKING:  # Each kind has its own.

        @property
        def graph(self) -> Graph | None: ...

        @property
        def space(self) -> Space: ...

    def demands(self) -> set[str]:
        found = {
            "no_goal": fewest_actions(self.space) == math.inf,
            "start_is_goal": self.space.start in self.space.goals,
            "odd_states": self.graph is not None and self.graph.states != "names",
        }
        return {demand for demand, holds in found.items() if holds}

    def without(self, demand: str) -> Check | None:
        if demand != "odd_states" or not self.graph:
            return None
        return replace(self, graph=replace(self.graph, states="names"))

    def explains(self, demand: str, verdict: Verdict) -> bool:
        is_about_order = not verdict.cause and verdict.rule in ORDER_RULES
        return demand != "no_goal" or not is_about_order
