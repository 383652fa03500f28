"""Heuristics: admissibility, consistency, strength and dominance."""

from grader.authoring import Topic

TOPIC = Topic(
    kinds={
        "heuristic": f"{__name__}.checks:HeuristicCheck",
        "heuristic_strength": f"{__name__}.strength_checks:StrengthCheck",
        "puzzle": f"{__name__}.puzzle_checks:PuzzleCheck",
        "dominance": f"{__name__}.dominance_checks:DominanceCheck",
    },
)
