"""What the grader can ask of a worker. A task takes the submission and plain data."""

from collections.abc import Callable
from typing import Any

from grader.runner.worker import estimating, searching
from grader.runner.worker.submission import Submission


def call(submission: Submission, module: str, function: str, arguments: list[Any]) -> object:
    """Call any function on plain data. A new kind of case may need no other task."""
    return submission.find(module, function)(*arguments)


TASKS: dict[str, Callable[..., object]] = {
    "call": call,
    "search": searching.search,
    "closest_dot": searching.closest_dot,
    "open_food": estimating.open_food,
    "walk_corners": estimating.walk_corners,
    "estimate": estimating.estimate,
}
