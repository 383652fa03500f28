"""A walk through a submission's problem, as a counterexample."""

from grader.authoring import Scene
from grader.topics.common.route_figures import RouteExample, maze_scene
from grader.worlds.spec import Key


class MovesExample(RouteExample):
    PLAN = "The moves"


class CornersExample(RouteExample):
    PLAN = "Your moves"

    def world(self, numbers: dict[Key, int]) -> Scene:
        return {"maze": maze_scene({**self.input, "problem": "corners"})}
