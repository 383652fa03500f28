"""A search or a walk in a maze, as a counterexample and as its drawings."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from grader.api import Position
from grader.authoring import (
    CaseKeys,
    Counterexample,
    Facts,
    Scene,
    Verdict,
    around,
    count,
    number,
    one_line,
    window,
)
from grader.search.common.plans import Route
from grader.search.common.spaces import dots_left, label
from grader.worlds.maze import Maze
from grader.worlds.spec import Key

MAX_WIDTH, MAX_HEIGHT = 76, 41
MAX_STEPS = 20_000
"""How much of a trace or a plan is kept and drawn."""
MAX_MASKS = 2000
"""With more states, the dots that each has left are not drawn."""
HERE = Path(__file__).parent
MAZE_ASSETS = (HERE / "maze.js", HERE / "maze.css")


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


class RouteExample(Counterexample):
    """What a program expanded and the plan that it returned, on `input["layout"]`."""

    trace: list[Step] = []
    bad_step: int | None = None
    """An index into `trace`. One past its end is the removal of the goal."""
    allowed: list[Key] = []
    plan: list[str] | None = None
    path: list[Key] = []
    """The states that the plan visits, as far as it is legal."""
    bad_action: int | None = None
    cost: float | None = None
    best_cost: float | None = None
    reference: Solution | None = None

    SUBJECT = "Search"
    PLAN: ClassVar[str] = "Your plan"

    def moves_name(self) -> str:
        return "your moves"

    def show_trace(
        self, trace: Sequence[Key], opened: Sequence[list[tuple[Key, float | None]]]
    ) -> None:
        """`opened` ends early if the order breaks."""
        self.trace = [Step(s, opened[n] if n < len(opened) else []) for n, s in enumerate(trace)]

    def show_plan(self, plan: list[str] | None, route: Route, most: int | None = MAX_STEPS) -> None:
        if plan is not None:
            self.plan, self.path = [action[:60] for action in plan[:most]], route.states[:most]
            self.bad_action, self.cost = route.bad_action, route.cost

    def bad_state(self) -> Key | None:
        """Where the order breaks or, if it does not, where the plan stops."""
        if self.bad_step is not None and self.bad_step < len(self.trace):
            return self.trace[self.bad_step].state
        return self.path[-1] if self.path else None

    def picture(self) -> list[str]:
        if "layout" not in self.input:
            return []
        maze, focus = Maze(self.input["layout"]), self.bad_state()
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
        facts, reference = [], self.reference
        room = 6 if "layout" in self.input else 14
        if self.trace or self.bad_step is not None:
            order = [label(step.state) for step in self.trace]
            if self.bad_step == len(order):
                order.append("stop")
            facts.append(("Your order", around(order, self.bad_step, room)))
        if self.allowed:
            facts.append(("Allowed there", around([*map(label, self.allowed)], room=6)))
        if reference and reference.order:
            near = None if self.bad_step is None else min(self.bad_step, len(reference.order) - 1)
            order_text = around([label(state) for state in reference.order], near, room)
            facts.append(("Reference order", order_text.replace(">>", "").replace("<<", "")))
        if self.plan is not None:
            facts.append((self.PLAN, _plan(self.plan, self.cost, self.bad_action)))
        if reference:
            facts.append(("Reference plan", _plan(reference.plan, reference.cost)))
        elif self.best_cost is not None:
            facts.append(("Least cost", number(self.best_cost)))
        return facts

    def page_details(self) -> Facts:
        costs = {"Your plan's cost": self.cost, "Least cost": self.best_cost}
        facts = [(name, number(cost)) for name, cost in costs.items() if cost is not None]
        if self.plan:
            facts.insert(0, ("Your actions", around(self.plan, self.bad_action, 8)))
        if self.reference and self.reference.plan:
            facts.append(("Reference plan", around(self.reference.plan, room=8)))
        return facts

    def measures(self) -> Facts:
        return [
            ("Actions", "none" if self.plan is None else f"{len(self.plan):,}"),
            ("Cost", "none" if self.cost is None else number(self.cost)),
            ("Expansions", f"{len(self.trace):,}"),
        ]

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
        cut = len(steps) < len(self.trace)
        last_step = len(steps) - 1 if cut else len(steps)
        shown = self.bad_step is not None and self.bad_step <= last_step
        last = self.bad_state() if shown and self.bad_step == len(steps) else None
        scene = {
            "type": "search",
            "title": f"(the first {MAX_STEPS:,} expansions)" if cut else "",
            "measure": "priority",
            **world,
            "steps": steps,
            "bad": self.bad_step if shown else None,
            "stop": None if last is None else index(last),
            "allowed": [*map(index, self.allowed)],
            "path": [*map(index, self.path)],
            "plan": [one_line(action) for action in (self.plan or [])[: len(self.path)]],
            "badAction": self.bad_action,
            "states": [*map(_state, numbers)],
        }
        masks = [state[2] for state in numbers if not isinstance(state, str) and len(state) > 2]
        if 0 < len(masks) <= MAX_MASKS:  # For each state, a 1 for each dot that is left.
            scene["left"] = [f"{mask:b}"[::-1] for mask in masks]
        return [scene]


def quoting(verdict: Verdict, reference: object) -> Verdict:
    """The verdict, with the reference's recorded result beside its counterexample."""
    if isinstance(verdict.example, RouteExample) and isinstance(reference, Solution):
        verdict.example.reference = reference
    return verdict


def cell_of(state: Key) -> Position:
    return int(state[0]), int(state[1])


def maze_picture(
    rows: Sequence[str], marks: Mapping[Position, str], focus: Position, meanings: Mapping[str, str]
) -> list[str]:
    """The rows around `focus`, with their coordinates and a legend of the marks that are used."""
    xs, ys = window(focus[0], len(rows[0]), MAX_WIDTH), window(focus[1], len(rows), MAX_HEIGHT)
    lines = [
        f"{y:>3} " + "".join(marks.get((x, y), rows[-1 - y][x]) for x in xs) for y in reversed(ys)
    ]
    lines.append("    " + "".join(str(x % 10) for x in xs))
    legend = [f"{mark} {text}" for mark, text in meanings.items() if mark in marks.values()]
    return [*lines, f"({'; '.join(legend)})"] if legend else lines


def maze_scene(given: CaseKeys) -> Scene:
    maze, goal = Maze(given["layout"]), given.get("goal")
    dots = [] if goal else sorted(maze.corners if given.get("problem") == "corners" else maze.food)
    scene = {"rows": maze.rows, "start": maze.start, "goal": goal, "dots": dots}
    if given.get("kind") == "problem" or "." in given.get("problem", ""):  # They may matter there.
        return {**scene, "capsules": sorted(maze.capsules), "ghosts": maze.ghosts}
    return scene


def short(value: float | None) -> float | str | None:
    """Short, and as text where JSON has no such number."""
    if value is None or not math.isfinite(value):
        return value and number(value)
    return int(value) if value == int(value) and abs(value) < 1e12 else float(number(value))


def _state(state: Key) -> str | list[int | str]:
    if isinstance(state, str):
        return one_line(state)
    return [*state[:2], *map(dots_left, state[2:3])]


def _plan(plan: list[str] | None, cost: float | None, marked: int | None = None) -> str:
    if plan is None:
        return "None"
    price = "" if cost is None else f", cost {number(cost)}"
    return f"[{around(plan, marked, room=8)}] ({count(len(plan), 'action')}{price})"
