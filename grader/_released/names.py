"""Released names that have no equal in today's code."""

import io
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from grader.counterexample import Counterexample as Example
from grader.counterexample import Facts, Scene
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import DATA
from grader.course.topics import Topics
from grader.demo import Input, Trial
from grader.figures import Figure, Tally
from grader.grading.check import STATE_KEPT, Check, Verdict, Violation
from grader.record import CaseResult, Diagnosis
from grader.reports.figures import draw_figure
from grader.runner.faults import Fault
from grader.runner.launch import Process, Spawned, fork
from grader.runner.session import Session
from grader.runner.worker.request import Request
from grader.runner.worker.submission import Submission
from grader.topics.common import runs, seeded
from grader.topics.common.route_figures import RouteExample
from grader.topics.common.run_figures import Board, Valued
from grader.topics.common.run_worker import Runs
from grader.topics.common.tours import Tour
from grader.topics.common.walk_worker import Walk
from grader.topics.common.walks import walk_of
from grader.worlds.maze import Maze

Kinds = Topics
KINDS = Kinds()
WAIVED = KINDS.waivers
Demand = Literal["no_goal", "start_on_corner", "reopening", "odd_states", "endless_states"]
REQUESTS = {
    "call": "runner.worker.request Call",
    "search": "topics.graph_search.worker Search",
    "tree_search": "topics.graph_search.tree_worker TreeSearch",
    "explore": "topics.graph_search.demo_worker Explore",
    "closest_dot": "topics.problems.worker ClosestDot",
    "count_states": "topics.problems.worker CountStates",
    "walk_corners": "topics.common.walk_worker WalkProblem",
    "revisit_corners": "topics.common.walk_worker Revisit",
    "open_food": "topics.heuristics.worker OpenFood",
    "estimate": "topics.heuristics.worker Estimates",
    "puzzle_values": "topics.heuristics.worker PuzzleValues",
    "maximum": "topics.heuristics.worker Maximum",
    "witnesses": "topics.heuristics.worker Witnesses",
    "act": "topics.agents.worker Act",
    "local_search": "topics.local_search.worker LocalSearch",
    "genetic": "topics.genetic.worker Breed",
    "fitness": "topics.genetic.worker Fitness",
}


def request_for(task: str, arguments: Mapping[str, object], *ordered: object) -> Any:
    module, name = REQUESTS[task].split()
    kind: type[Request] = getattr(import_module(f"grader.{module}"), name)
    fields = {**dict(zip(kind.__struct_fields__, ordered, strict=False)), **arguments}
    return msgspec.json.decode(msgspec.json.encode(fields), type=kind)


def _task(task: str, submission: Submission, /, *ordered: object, **arguments: object) -> object:
    return msgspec.to_builtins(request_for(task, arguments, *ordered).answer(submission))


TASKS: dict[str, Callable[..., object]] = {task: partial(_task, task) for task in REQUESTS}
globals().update(TASKS)


def ask_numbers(session: Session, task: str, count: int, /, **arguments: object) -> list[float]:
    return seeded.ask_numbers(session, request_for(task, arguments), count)


def ask_runs(session: Session, task: str, trials: int, budget: int, **arguments: object) -> Runs:
    request = request_for(task, {**arguments, "trials": trials, "budget": budget})
    return runs.checked_runs(session.ask(request), trials, budget)


def diagnose(case: Any, verdict: Verdict, session: Session, on: Any) -> Diagnosis | None:
    from grader.topics.graph_search import probes

    return probes.diagnose(case.algorithm, case.graph, case.space, verdict, session, on)


class Setting(NamedTuple):
    graph: Any = None
    layout: str = ""
    problem: str = ""
    goal: tuple[int, int] | None = None
    costs: str = ""
    heuristic: str = ""
    algorithm: str = ""
    agent: str = ""
    ghosts: str = ""

    def spec(self) -> object:
        from grader.topics.graph_search.worker import Spec

        return Spec(*self[:5])


def find(name: str, course: Course[Check]) -> Setting:
    from grader.topics.graph_search import setting

    case = import_module("grader.cli.run")._case(name, course)
    found = setting.find(Input(name, case, (DATA / "layouts", course.layouts), 1))
    if found is None:
        raise CourseError(f"{name} has no graph or layout of its own. Choose a case that has.")
    return Setting(*found[:7], getattr(case, "agent", ""), getattr(case, "ghosts", ""))


def try_agent(session: Session, setting: Setting, agent: str, seed: int, moves: int) -> Trial:
    from grader.topics.agents import demo

    maze = Maze(setting.layout)
    trial = demo.try_agent(maze, seed, setting.ghosts != "still", moves, agent, session)
    trial.outcome.output = session.output()
    return trial


def launch(files: list[int], adapter: str, scratch: str) -> Process:
    if hasattr(os, "fork"):
        return fork(files, adapter, KINDS.workers, scratch)
    return Spawned(files, scratch)


def filter_syscalls(may_fork: bool) -> bool:
    from grader.runner.worker.syscalls import filter_template, filter_worker

    return filter_template() and filter_worker(may_fork)


class Prints(io.RawIOBase):
    """Writes the first `room` bytes to standard error, and drops the rest."""

    room = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.room -= os.write(2, bytes(data[: self.room]))
        return len(data)


def walk(session: Session, tour: Tour) -> Walk:
    return session.ask(walk_of(tour))


class Counterexample(RouteExample):
    """It has the fields of all the built-in topics, and is drawn by the one whose fields it uses."""

    estimates: list[object] = []
    yields: list[list[Valued]] = []
    bad_yield: int | None = None
    landscape: list[float] = []
    boards: list[Board] = []
    game: list[object] = []
    tallies: list[Tally] = []

    def _today(self) -> Example:
        uses = {
            "agent": self.game,
            "heuristic": self.estimates,
            "genetic": self.yields or self.landscape or self.boards or self.tallies,
            "corners_problem": self.input.get("kind") == "corners_problem",
            "search": self.plan is not None or self.input.keys() & {"graph", "layout"},
        }
        kind = next((KINDS[kind] for kind in uses if uses[kind]), None)
        return msgspec.convert(msgspec.to_builtins(self), getattr(kind, "EXAMPLE", Example))

    def picture(self) -> list[str]:
        return self._today().picture()

    def details(self) -> Facts:
        return self._today().details()

    def page_details(self) -> Facts:
        return self._today().page_details()

    def scenes(self) -> list[Scene]:
        return self._today().scenes()

    def assets(self) -> Sequence[Path]:
        return self._today().assets()

    def all_figures(self) -> list[Figure]:
        return self._today().all_figures()


def scenes(example: Example) -> list[Scene]:
    return example.scenes()


def blocks(example: Example) -> list[list[str]]:
    return [
        block for block in (example.picture(), *map(draw_figure, example.all_figures())) if block
    ]


class Film:
    def __init__(self, trials: Sequence[Trial]) -> None:
        animations = (demo.animation(trials) for demo in KINDS.demos())
        self.reels = [animation for animation in animations if animation]
        self.steps, self.moves = [n for one in self.reels for _, n in one.phases][:2] or (0, 0)

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        return self.reels[0].frame(columns, rows, time)


def bad_state(example: RouteExample) -> object:
    return RouteExample.bad_state(example)


def __getattr__(name: str) -> dict[str, str]:
    if name != "HINTS":
        raise AttributeError(name)
    from grader.topics.graph_search.diagnoses import HINTS
    from grader.topics.heuristics.diagnoses import FALLS_TOO_FAST, OVERESTIMATES

    return HINTS | {one.id: one.hint for one in (STATE_KEPT, OVERESTIMATES, FALLS_TOO_FAST)}


def named(name: str) -> Diagnosis:
    return Diagnosis(name, __getattr__("HINTS")[name])


def ended(example: Example, breach: Violation | None, remark: str) -> CaseResult:
    rule, message = breach or (None, remark)
    return Trial.ended("", example, message, rule).outcome


def faulted(fault: Fault, output: str, example: Example | None = None) -> CaseResult:
    return msgspec.structs.replace(Trial.faulted("", fault, example).outcome, output=output)
