"""The kinds of case, by the name that a case file gives under `kind`."""

from grader.checks.base import Check
from grader.checks.closest_dot import ClosestDotCheck
from grader.checks.corners import CornersCheck
from grader.checks.heuristic import HeuristicCheck
from grader.checks.search import SearchCheck
from grader.checks.strength import StrengthCheck

KINDS: dict[str, type[Check]] = {
    "search": SearchCheck,
    "corners_problem": CornersCheck,
    "closest_dot": ClosestDotCheck,
    "heuristic": HeuristicCheck,
    "heuristic_strength": StrengthCheck,
}
