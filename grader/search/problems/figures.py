"""A walk through a submission's problem, as a counterexample."""

from grader.authoring import Facts, Scene, around, one_line
from grader.search.common.route_figures import RouteExample, cell_of, maze_scene
from grader.worlds.maze import DIRECTIONS
from grader.worlds.spec import Key


class MovesExample(RouteExample):
    """`plan` is the grader's walk to the state at fault."""

    fault: str = ""
    """Empty in a record of the first release, which is drawn as it was then."""
    bad_move: str | None = None
    """The move from that state which is illegal, missing or has the wrong cost."""

    PLAN = "The moves"

    def moves_name(self) -> str:
        return "the grader's moves" if self.fault else super().moves_name()

    def details(self) -> Facts:
        if not self.fault:
            return super().details()
        moves, marked = self.plan or [], self.bad_action
        if self.bad_move is not None:
            moves, marked = [*moves, self.bad_move], len(moves)
        return [("The grader's moves", around(moves, marked, 8))] if moves else []

    def page_details(self) -> Facts:
        return self.details()

    def scenes(self) -> list[Scene]:
        if not self.fault:
            return super().scenes()
        (x, y), (dx, dy) = cell_of(self.path[-1]), DIRECTIONS.get(self.bad_move or "", (0, 0))
        flag = {"cell": (x + dx, y + dy), "text": one_line(self.fault)}
        return [{**scene, "flag": flag} for scene in super().scenes()]


class CornersExample(MovesExample):
    PLAN = "Your moves"

    def world(self, numbers: dict[Key, int]) -> Scene:
        return {"maze": maze_scene({**self.input, "problem": "corners"})}
