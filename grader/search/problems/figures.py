"""A walk through a submission's problem, as a counterexample."""

from grader.authoring import Facts, Scene, around, one_line
from grader.search.common.maze_figures import cell_of, maze_scene
from grader.search.common.route_figures import RouteExample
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
        if self.fault:
            return "the grader's moves"
        return super().moves_name()

    def details(self) -> Facts:
        if not self.fault:
            return super().details()
        moves = self.plan or []
        if self.bad_move is not None:
            return [("The grader's moves", around([*moves, self.bad_move], len(moves), 8))]
        return self.page_details()

    def page_details(self) -> Facts:
        if not self.fault:
            return super().details()
        if not self.plan:
            return []
        return [("The grader's moves", around(self.plan, self.bad_action, 8))]

    def scenes(self) -> list[Scene]:
        if not self.fault:
            return super().scenes()
        flag = self._flag()
        return [{**scene, "flag": flag} for scene in super().scenes()]

    def _flag(self) -> Scene:
        """Say which cell to mark, and in words what the problem did and what was expected."""
        x, y = cell_of(self.path[-1])
        dx, dy = DIRECTIONS.get(self.bad_move or "", (0, 0))
        cell = [(x + dx, y + dy)]
        did = one_line(self.fault)
        move = one_line(self.bad_move or "")
        if self.fault.startswith("The successors lack"):
            expected = f"a successor for the move {move}."
            return {"wrong": [], "right": cell, "did": did, "expected": expected}
        if self.fault.startswith("The successors include"):
            expected = f"no successor for {move}."
        elif self.bad_move is not None:
            expected = f"the cost that the question gives to the move {move}."
        elif "goal test says yes" in self.fault:
            expected = "the goal test says no here."
        elif "goal test says no" in self.fault:
            expected = "the goal test says yes here."
        else:
            expected = "equal states, whenever the rest of the task is the same."
        return {"wrong": cell, "right": [], "did": did, "expected": expected}


class CornersExample(MovesExample):
    PLAN = "Your moves"

    def world(self, numbers: dict[Key, int]) -> Scene:
        return {"maze": maze_scene({**self.input, "problem": "corners"})}
