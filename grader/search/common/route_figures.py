"""A search or a walk in a maze, as a counterexample and as its drawings."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from grader.authoring import (
    Counterexample,
    Facts,
    Scene,
    Verdict,
    Violation,
    around,
    count,
    number,
    one_line,
)
from grader.search.common.maze_figures import MAZE_ASSETS, cell_of, maze_picture, maze_scene
from grader.search.common.plans import Route, best_plan_like, follow
from grader.search.common.scenes import HERE, short
from grader.search.common.spaces import Space, dots_left, exceeds, label
from grader.worlds.maze import Maze
from grader.worlds.spec import Key

MAX_STEPS = 20_000
"""How much of a trace or a plan is kept and drawn."""
MAX_MASKS = 2000
"""With more states, the dots that each has left are not drawn."""
PLAN_RULES = ("not_optimal", "too_costly", "missed_goal", "misses_goal", "illegal_action")
"""A run that breaks one of these rules is drawn beside a best plan."""


class Step(Struct, frozen=True):
    """One expansion, and the (state, priority) pairs that it put on the frontier."""

    state: Key
    opened: list[tuple[Key, float | None]]


class Solution(Struct, frozen=True, omit_defaults=True):
    """What a program did on one input."""

    plan: list[str] | None = None
    cost: float | None = None
    order: list[Key] = []
    strength: int | None = None


def solution_of(plan: list[str] | None, route: Route, order: Sequence[Key] = ()) -> Solution:
    if plan is None:
        return Solution(order=list(order))
    return Solution(plan, route.cost, list(order))


class BestPlan(Struct, frozen=True):
    """A plan that would have been right, and the states that it visits."""

    plan: list[str]
    path: list[Key]
    cost: float
    by_actions: bool
    """Whether it is best because it has the fewest actions, whatever they cost."""


class RouteExample(Counterexample):
    """What a program expanded and the plan that it returned, on `input["layout"]`."""

    trace: list[Step] = []
    bad_step: int | None = None
    """An index into `trace`. One past its end is the removal of the goal."""
    bad_priority: float | None = None
    """In a tree search, the priority of the node that was taken out of turn."""
    allowed: list[Key] = []
    plan: list[str] | None = None
    path: list[Key] = []
    """The states that the plan visits, as far as it is legal."""
    bad_action: int | None = None
    cost: float | None = None
    best_cost: float | None = None
    best: BestPlan | None = None
    reference: Solution | None = None

    SUBJECT = "Search"
    PLAN: ClassVar[str] = "Your plan"

    def moves_name(self) -> str:
        return "your moves"

    def show_trace(
        self, trace: Sequence[Key], opened: Sequence[list[tuple[Key, float | None]]]
    ) -> None:
        """Keep the expansions. `opened` ends early if the order breaks."""
        pairs = zip_longest(trace, opened[: len(trace)])
        self.trace = [Step(state, children or []) for state, children in pairs]

    def show_plan(self, plan: list[str] | None, route: Route, most: int | None = MAX_STEPS) -> None:
        if plan is None:
            return
        self.plan = [action[:60] for action in plan[:most]]
        self.path = route.states[:most]
        self.bad_action = route.bad_action
        self.cost = route.cost

    def show_best(self, space: Space, violation: Violation | None, by_actions: bool) -> None:
        """Add a best plan, if the fault lies in the plan. Call it after `show_plan`."""
        if not violation or violation.rule not in PLAN_RULES:
            return
        plan = best_plan_like(space, self.plan or [], by_actions)
        if plan is not None and len(plan) <= MAX_STEPS:
            route = follow(space, plan)
            self.best = BestPlan(plan, route.states, sum(route.costs), by_actions)

    def bad_state(self) -> Key | None:
        """Give the state at which the order breaks or, if it does not, the plan stops."""
        if self.bad_step is not None and self.bad_step < len(self.trace):
            return self.trace[self.bad_step].state
        if self.path:
            return self.path[-1]
        return None

    def picture(self) -> list[str]:
        if "layout" not in self.input:
            return []
        maze = Maze(self.input["layout"])
        focus = self.bad_state()
        marks = {cell_of(step.state): "-" for step in self.trace[: self.bad_step]}
        marks |= {cell_of(state): "*" for state in self.path}
        marks = {(x, y): mark for (x, y), mark in marks.items() if maze.rows[-1 - y][x] == " "}
        marks |= {cell_of(state): "?" for state in self.allowed}
        if focus is not None:
            marks[cell_of(focus)] = "X"
        meanings = {"*": self.moves_name(), "-": "expanded", "?": "allowed next"}
        meanings["X"] = "where it goes wrong"
        return maze_picture(maze.rows, marks, cell_of(focus or (0, 0)), meanings)

    def details(self) -> Facts:
        facts = self._orders()
        if self.plan is not None:
            facts.append((self.PLAN, _plan(self.plan, self.cost, self.bad_action)))
        if self.reference:
            facts.append(("Reference plan", _plan(self.reference.plan, self.reference.cost)))
        elif self.best_cost is not None:
            facts.append(("Least cost", number(self.best_cost)))
        return facts

    def _orders(self) -> Facts:
        facts = []
        room = 14
        if "layout" in self.input:
            room = 6
        if self.trace or self.bad_step is not None:
            order = [label(step.state) for step in self.trace]
            if self.bad_step == len(order):
                order.append("stop")
            facts.append(("Your order", around(order, self.bad_step, room)))
        if self.allowed:
            facts.append(("Allowed there", around([*map(label, self.allowed)], room=6)))
        if self.reference and self.reference.order:
            order = [label(state) for state in self.reference.order]
            near = None
            if self.bad_step is not None:
                near = min(self.bad_step, len(order) - 1)
            text = around(order, near, room)
            facts.append(("Reference order", text.replace(">>", "").replace("<<", "")))
        return facts

    def page_details(self) -> Facts:
        if not self.best:
            if self.plan is None:
                return []
            return [(self.PLAN, _plan(self.plan, self.cost, self.bad_action))]
        fork = _shared_length(self.plan or [], self.best.plan)
        expected = _plan(self.best.plan, self.best.cost, fork)
        return [
            (self.PLAN, _plan(self.plan, self.cost, fork)),
            ("One right plan", expected.replace(">>", "").replace("<<", "")),
        ]

    def measures(self) -> Facts:
        actions = "none"
        if self.plan is not None:
            actions = f"{len(self.plan):,}"
        cost = "none"
        if self.cost is not None:
            cost = number(self.cost)
        return [("Actions", actions), ("Cost", cost), ("Expansions", f"{len(self.trace):,}")]

    def assets(self) -> Sequence[Path]:
        return (*MAZE_ASSETS, HERE / "search.js")

    def world(self, numbers: dict[Key, int]) -> Scene:
        """The part of the scene that says where the search runs. It may number states."""
        return {"maze": maze_scene(self.input)}

    def scenes(self) -> list[Scene]:
        """States are numbered. A step is its state, then each opened state and its priority."""
        numbers: dict[Key, int] = {}

        def index(state: Key) -> int:
            return numbers.setdefault(state, len(numbers))

        world = self.world(numbers)
        steps = [
            [index(step.state), *(x for to, rank in step.opened for x in (index(to), short(rank)))]
            for step in self.trace[:MAX_STEPS]
        ]
        scene: Scene = {
            "type": "search",
            "title": "",
            "measure": "priority",
            **world,
            "steps": steps,
            "bad": self.bad_step,
            "badPriority": short(self.bad_priority),
            "stop": None,
            "allowed": [*map(index, self.allowed)],
            "path": [*map(index, self.path)],
            "plan": [one_line(action) for action in (self.plan or [])[: len(self.path)]],
            "badAction": self.bad_action,
            "cost": short(self.cost),
        }
        if len(steps) < len(self.trace):
            scene["title"] = f"(the first {MAX_STEPS:,} expansions)"
            if self.bad_step is not None and self.bad_step >= len(steps):
                scene["bad"] = None
        elif self.bad_step == len(steps) and self.path:
            scene["stop"] = index(self.path[-1])
        if self.best:
            scene["best"] = {
                "plan": [*map(one_line, self.best.plan)],
                "path": [*map(index, self.best.path)],
                "fork": _shared_length(self.plan or [], self.best.plan),
                "cost": short(self.best.cost),
                "byActions": self.best.by_actions,
            }
        elif self.best_cost is not None and exceeds(self.cost or 0, self.best_cost):
            scene["leastCost"] = short(self.best_cost)
        scene["states"] = [*map(_state, numbers)]
        masks = [state[2] for state in numbers if not isinstance(state, str) and len(state) > 2]
        if 0 < len(masks) <= MAX_MASKS:  # For each state, a 1 for each dot that is left.
            scene["left"] = [f"{mask:b}"[::-1] for mask in masks]
        return [scene]


def _shared_length(plan: Sequence[str], other: Sequence[str]) -> int:
    """Count the actions with which both plans begin."""
    for n, (one, another) in enumerate(zip(plan, other, strict=False)):
        if one != another:
            return n
    return min(len(plan), len(other))


def quoting(verdict: Verdict, reference: object) -> Verdict:
    """The verdict, with the reference's recorded result beside its counterexample."""
    if isinstance(verdict.example, RouteExample) and isinstance(reference, Solution):
        verdict.example.reference = reference
    return verdict


def _state(state: Key) -> str | list[int | str]:
    if isinstance(state, str):
        return one_line(state)
    return [*state[:2], *map(dots_left, state[2:3])]


def _plan(plan: list[str] | None, cost: float | None, marked: int | None = None) -> str:
    if plan is None:
        return "None"
    price = ""
    if cost is not None:
        price = f", cost {number(cost)}"
    return f"[{around(plan, marked, room=8)}] ({count(len(plan), 'action')}{price})"
