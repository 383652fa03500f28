"""Stating a search problem: the corners or any other, the closest dot, and counting states."""

from grader.authoring import Check, Topic


def _problem() -> type[Check]:
    from grader.search.problems.checks import ClassCheck

    return ClassCheck


def _corners_problem() -> type[Check]:
    from grader.search.problems.checks import CornersCheck

    return CornersCheck


def _closest_dot() -> type[Check]:
    from grader.search.problems.checks import ClosestDotCheck

    return ClosestDotCheck


def _state_space() -> type[Check]:
    from grader.search.problems.counting_checks import StateSpaceCheck

    return StateSpaceCheck


TOPIC = Topic(
    kinds={
        "problem": _problem,
        "corners_problem": _corners_problem,
        "closest_dot": _closest_dot,
        "state_space": _state_space,
    },
    waivers={"endless_states": "a search goes on past the nearest goal"},
)
