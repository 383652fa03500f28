"""What the grader can ask of a worker. A task takes the submission and plain data."""

from collections.abc import Callable
from typing import Any

from grader.runner.worker import chapter, climbing, estimating, exploring, searching
from grader.runner.worker.submission import Submission


def call(submission: Submission, module: str, function: str, arguments: list[Any]) -> object:
    """Call any function on plain data. A new kind of case may need no other task."""
    return submission.find(module, function)(*arguments)


TASKS: dict[str, Callable[..., object]] = {
    "call": call,
    "search": searching.search,
    "closest_dot": searching.closest_dot,
    "explore": exploring.explore,
    "open_food": estimating.open_food,
    "walk_corners": estimating.walk_corners,
    "revisit_corners": estimating.revisit_corners,
    "estimate": estimating.estimate,
    "tree_search": chapter.tree_search,
    "count_states": chapter.count_states,
    "puzzle_values": chapter.puzzle_values,
    "maximum": chapter.maximum,
    "witnesses": chapter.witnesses,
    "act": chapter.act,
    "local_search": climbing.local_search,
    "genetic": climbing.genetic,
    "fitness": climbing.fitness,
}
