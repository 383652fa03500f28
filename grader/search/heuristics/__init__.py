"""Heuristics: admissibility, consistency, strength and dominance."""

from grader.authoring import Check, Topic


def _heuristic() -> type[Check]:
    from grader.search.heuristics.checks import HeuristicCheck

    return HeuristicCheck


def _heuristic_strength() -> type[Check]:
    from grader.search.heuristics.strength_checks import StrengthCheck

    return StrengthCheck


def _puzzle() -> type[Check]:
    from grader.search.heuristics.puzzle_checks import PuzzleCheck

    return PuzzleCheck


def _dominance() -> type[Check]:
    from grader.search.heuristics.dominance_checks import DominanceCheck

    return DominanceCheck


TOPIC = Topic(
    kinds={
        "heuristic": _heuristic,
        "heuristic_strength": _heuristic_strength,
        "puzzle": _puzzle,
        "dominance": _dominance,
    }
)
