"""A request was once the name of a task, and its arguments."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import Any

import msgspec

from grader.runner.worker.request import Request
from grader.runner.worker.submission import Submission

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


def _task(task: str, /, submission: Submission, *ordered: object, **arguments: object) -> object:
    return msgspec.to_builtins(request_for(task, arguments, *ordered).answer(submission))


TASKS: dict[str, Callable[..., object]] = {task: partial(_task, task) for task in REQUESTS}
globals().update(TASKS)
