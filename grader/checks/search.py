"""A search on a graph or a maze: its order, its plan and its work."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.checks import probes
from grader.checks.base import Check, Verdict
from grader.checks.inputs import graphs, smaller_graphs
from grader.course.errors import CourseError, Invalid
from grader.course.graph import Graph
from grader.course.layouts import read_layout
from grader.course.model import Count, Demand
from grader.record import Counterexample, Diagnosis, Key, Solution, Step, label
from grader.rules.plans import Breach
from grader.rules.search import Review, Run, expansion_budget, review
from grader.rules.space import Space, TooLarge, is_consistent, overestimated, tabulate, true_costs
from grader.rules.tours import Tour
from grader.runner.faults import Cause, Fault
from grader.runner.session import Session
from grader.worlds.spec import build

MAX_STEPS = 20_000
"""How much of a trace the result keeps."""


class GenerateGraphs(Struct, frozen=True):
    count: Count
    reopening: bool = False
    """For A*: heuristics that are admissible, but need not be consistent."""


class SearchCheck(Check, frozen=True, kw_only=True):
    algorithm: Literal["dfs", "bfs", "ucs", "greedy", "astar"]
    graph: Graph | None = None
    layout: str = ""
    generate: GenerateGraphs | None = None
    problem: Literal["position", "food"] = "position"
    goal: tuple[int, int] | None = None
    costs: Literal["unit", "stay_east", "stay_west"] = "unit"
    heuristic: Literal["zero", "manhattan", "euclidean"] = "zero"
    exact_order: bool = False
    max_expansions: Annotated[int, Meta(ge=1, le=10**8)] | None = None

    def prepared(self, layouts: Path) -> Check:
        if sum(map(bool, (self.graph, self.layout, self.generate))) != 1:
            raise Invalid("Give the case exactly one of `graph`, `layout` and `generate`.")
        self._refuse_idle_keys()
        if self.generate:
            return self
        if self.graph:
            graph = self.graph.completed()
            graph.check()
            case = replace(self, graph=graph)
        else:
            case = self._on_layout(layouts)
        for state in overestimated(case.space) if self.algorithm == "astar" else ():
            message = f"The heuristic overestimates at {label(state)}, so a correct A* could miss "
            place = ("graph", "heuristic", str(state)) if self.graph else ("heuristic",)
            raise Invalid(message + "the cheapest plan. Lower it.", *place)
        return case

    def _refuse_idle_keys(self) -> None:
        idle = {"goal", "costs", "heuristic"} if self.problem == "food" else set()
        if not self.layout:
            idle = {"problem", "goal", "costs", "heuristic"}
        if self.generate:
            idle.add("exact_order")
        for key in sorted(idle & self.as_data().keys()):
            raise Invalid(f"`{key}` has no effect on this kind of input. Remove it.", key)

    def _on_layout(self, layouts: Path) -> "SearchCheck":
        maze = read_layout(self.layout, layouts)
        if self.problem == "food":
            try:
                Tour(maze, maze.food).check_size(whole=True)
            except TooLarge as error:
                raise Invalid(str(error), "layout") from None
            return replace(self, layout=str(maze))
        if self.goal is None and len(maze.food) != 1:
            raise Invalid(
                "The goal is unclear. Draw exactly one dot, or add `goal: [x, y]`.", "layout"
            )
        goal = self.goal or min(maze.food)
        if goal not in maze.cells:
            message = f"The goal {goal} is not an open cell. Count from (0, 0) at the bottom left."
            raise Invalid(message, "goal")
        return replace(self, layout=str(maze), goal=goal)

    @cached_property
    def spec(self) -> dict[str, Any]:
        if self.graph:
            return {"graph": self.graph}
        return {
            key: getattr(self, key) for key in ("layout", "problem", "goal", "costs", "heuristic")
        }

    @cached_property
    def space(self) -> Space:
        return graphs.graph_space(self.graph) if self.graph else tabulate(build(self.spec))

    @cached_property
    def best(self) -> float:
        return true_costs(self.space, unit=self.algorithm == "bfs")[self.space.start]

    @cached_property
    def budget(self) -> int:
        # Under an inconsistent heuristic, a state may rightly be reopened many times.
        rounds = min(len(self.space.moves), 50) if self.reopens else 1
        return self.max_expansions or expansion_budget(self.space) * rounds

    @cached_property
    def reopens(self) -> bool:
        return self.algorithm == "astar" and not is_consistent(self.space)

    def opening(self) -> tuple[str, dict[str, Any]]:
        limits = {"budget": self.budget, "depth": len(self.space.moves)}
        return "search", {"algorithm": self.algorithm, "spec": self.spec, **limits}

    def run(self, session: Session) -> Run:
        task, arguments = self.opening()
        run = session.ask(task, Run, **arguments)
        if not self.space.moves.keys() >= set(run.trace):
            message = "The search expanded a state that cannot be reached."
            raise Fault("failed", "junk", message, cause=Cause.JUNK)
        return run

    def judge(self, session: Session) -> Verdict:
        best = self.best  # First, as a worker that runs ahead may still be busy.
        run = self.run(session)
        result = review(self.algorithm, self.space, run, self.budget, best)
        if result.breach:
            verdict = Verdict.failed(result.breach, self.example(run, result))
        else:
            verdict = Verdict(notes=self._notes(run))
        verdict.evidence = run, result
        cost = None if run.plan is None else sum(result.route.costs)
        verdict.measured = Solution(run.plan, cost, run.trace)
        return verdict

    def example(self, run: Run, result: Review) -> Counterexample:
        replay, route = result.replay, result.route
        opened = replay.opened + [[]] * (len(run.trace) - len(replay.opened))
        whole = run.plan is not None and route.bad_action is None
        return Counterexample(
            trace=[Step(*step) for step in zip(run.trace[:MAX_STEPS], opened, strict=False)],
            bad_step=None if replay.bad_state is None else len(replay.opened),
            allowed=[] if replay.bad_state is None else replay.frontier.allowed()[:20],
            plan=run.plan and [action[:60] for action in run.plan[:MAX_STEPS]],
            path=route.states[:MAX_STEPS] if run.plan is not None else [],
            bad_action=route.bad_action,
            cost=sum(route.costs) if whole else None,
            best_cost=self.best
            if self.algorithm in ("ucs", "astar") and self.best < math.inf
            else None,
        )

    def _notes(self, run: Run) -> list[str]:
        size = len(self.space.moves) + self.space.edge_count
        if len(self.space.moves) < 100 or run.comparisons < 12 * size:
            return []
        return [
            "The search compares states one by one, as `in` does on a list, so its time is "
            "quadratic. A set or a dict finds a state at once."
        ]

    def compared(self, verdict: Verdict, reference: Solution | None) -> Verdict:
        if self.exact_order and reference is None:
            raise CourseError(
                "`exact_order` needs the reference's order, and none is recorded for this input. "
                "Run `grader verify --record`."
            )
        if self.exact_order and reference and verdict.status == "passed":
            verdict = self._in_exact_order(verdict, reference.order)
        return Check.compared(self, verdict, reference)

    def _in_exact_order(self, verdict: Verdict, order: list[Key]) -> Verdict:
        run, result = verdict.evidence
        ours, theirs = (
            [state for state in dict.fromkeys(trace) if state not in self.space.goals]
            for trace in (run.trace, order)
        )
        if ours == theirs:
            return verdict
        n = next(n for n in range(len(ours) + 1) if ours[n : n + 1] != theirs[n : n + 1])
        did, due = (f"expands {label(t[n])}" if n < len(t) else "stops" for t in (ours, theirs))
        example = self.example(run, result)
        example.bad_step = run.trace.index(ours[n]) if n < len(ours) else len(run.trace)
        example.allowed = theirs[n : n + 1]
        message = f"This case prescribes the reference's exact order. At step {n + 1} the search "
        return Verdict.failed(
            Breach("exact_order", f"{message}{did}; the reference {due}."), example
        )

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        count, reopening = self.generate.count, self.generate.reopening
        kinds: dict[str, graphs.Estimates] = {"greedy": "arbitrary", "astar": "consistent"}
        estimates = kinds.get(self.algorithm, "none")
        if reopening and self.algorithm == "astar":
            made = [
                graphs.random_graph(random, 5 + 6 * n // count, "admissible") for n in range(count)
            ]
        else:
            made = [
                graphs.random_graph(random, 3 + 11 * n // count, estimates) for n in range(count)
            ]
            made += graphs.large_graphs(random, estimates)
        return [replace(self, graph=graph, generate=None) for graph in made]

    def smaller(self) -> Iterator[Check]:
        for graph in smaller_graphs.smaller(self.graph) if self.graph else ():
            case = replace(self, graph=graph)
            if case.complexity() < self.complexity() and case._keeps_promises(self.reopens):
                yield case

    def _keeps_promises(self, may_reopen: bool) -> bool:
        space = self.space
        if not space.goals or any(space.h[goal] for goal in space.goals):
            return False
        return not self.reopens or (may_reopen and not any(True for _ in overestimated(space)))

    def complexity(self) -> tuple[float, ...]:
        return self._complexity

    @cached_property
    def _complexity(self) -> tuple[float, ...]:
        return smaller_graphs.complexity(self.graph) if self.graph else (len(self.space.moves),)

    def demands(self) -> set[Demand]:
        found: dict[Demand, bool] = {
            "no_goal": self.best == math.inf,
            "reopening": self.reopens,
            "odd_states": self.graph is not None and self.graph.states != "names",
        }
        return {demand for demand, holds in found.items() if holds}

    def effortless(self) -> bool:
        return not self.generate and (self.best == math.inf or self.space.start in self.space.goals)

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        def on(graph: Graph) -> "SearchCheck":
            return SearchCheck(kind=self.kind, algorithm=self.algorithm, graph=graph)

        return probes.diagnose(self, verdict, session, on)
