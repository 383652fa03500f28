"""Released names that have no equal in today's code."""

import os
from importlib import import_module
from typing import Any, Literal, NamedTuple

import msgspec

from grader._released.tasks import request_for
from grader.counterexample import Counterexample as Example
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import DATA
from grader.course.topics import Topics
from grader.demo import Input, Trial
from grader.grading.check import STATE_KEPT, Check, Verdict, Violation
from grader.record import CaseResult, Diagnosis
from grader.runner.faults import Fault
from grader.runner.launch import Process, Spawned, fork
from grader.runner.session import Session
from grader.topics.common import runs, seeded
from grader.topics.common.run_worker import Runs
from grader.topics.common.tours import Table, Tour
from grader.topics.common.walk_worker import Walk
from grader.topics.common.walks import walk_of
from grader.worlds.maze import Maze

Kinds = Topics
KINDS = Kinds()
WAIVED = KINDS.waivers
Demand = Literal["no_goal", "start_on_corner", "reopening", "odd_states", "endless_states"]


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


class Subject(NamedTuple):
    table: Table
    true_costs: dict[int, int]
    stride: int | None = None

    def true_state(self, state: int) -> int:
        return state // self.stride if self.stride else state

    def their_state(self, state: int) -> int:
        return state % self.stride if self.stride else state


def walk(session: Session, tour: Tour) -> Walk:
    return session.ask(walk_of(tour))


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
